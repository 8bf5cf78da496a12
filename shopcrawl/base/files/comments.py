"""Keeps a YAML file's comments with the entries that they speak of.

ruamel.yaml ties a comment to the entry before it. So it goes when that entry does, and an entry that is added to the
end of a mapping lands under the heading of whatever follows.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

Keys = tuple[str, ...]


@dataclass
class _Line:
    code: str = ""
    comment: str = ""
    """The comment that ends the line, with the spaces before it."""
    above: list[str] = field(default_factory=list)
    """Comments and blank lines."""
    entries: list[Keys] = field(default_factory=list)
    """The entries that begin on this line, the outermost first."""

    @property
    def margin(self) -> str:
        return self.code.removesuffix(self.code.lstrip())


def with_comments(old: str, new: str) -> str:
    """`new`, with the comments of `old`. Those of a deleted entry stay where it was."""
    before = _lines(old)
    after = [_Line(line.code, entries=line.entries) for line in _lines(new)]
    places = {keys: line for line in after for keys in line.entries}
    known = {keys for line in before for keys in line.entries}
    arrived = [keys for keys in places if keys not in known]
    left: list[str] = []
    for line in before[:-1]:
        keys = line.entries[0] if line.entries else ()
        if place := places.get(keys):
            place.above += _joined(left, line.above)
            left = []
        elif (line.above or line.comment) and (place := places.get(_moved(keys, arrived))):
            place.above += [place.margin + comment.lstrip() for comment in line.above if comment.strip()]
        else:
            left = _joined(
                left, line.above + [f"{line.margin}# {line.code.strip()}{line.comment}"] * bool(line.comment)
            )
            continue
        if place.comment and line.comment:
            place.above.append(place.margin + line.comment.lstrip())
        place.comment = place.comment or line.comment
    after[-1].above = _joined(left, before[-1].above)
    return "\n".join(text for line in after for text in (*line.above, line.code + line.comment))


def _joined(first: list[str], second: list[str]) -> list[str]:
    """A blank line that stood above a deleted entry is not doubled."""
    return first[:-1] + second if first[-1:] == second[:1] == [""] else first + second


def _moved(keys: Keys, arrived: list[Keys]) -> Keys:
    """Where an entry that has gone may have moved: to the only new entry whose last keys are the same."""
    for length in range(2, len(keys) + 1):
        arrived = [each for each in arrived if each[-length:] == keys[-length:]]
        if len(arrived) == 1:
            return arrived[0]
    return ()


def _lines(text: str) -> list[_Line]:
    """The lines with content, then an empty one that holds the comments at the end of the file."""
    hidden, entries = list(text), [list[Keys]() for _ in text.split("\n")]
    for keys, node in _nodes(YAML(typ="safe", pure=True).compose(text), (), set()):
        start, end = node.start_mark.index, node.end_mark.index
        if keys:
            entries[node.start_mark.line].append(keys)
        if isinstance(node, ScalarNode):
            hidden[start:end] = re.sub(r"[^\n]", "x", text[start:end])
    lines = [_Line()]
    for line, shape, own in zip(text.split("\n"), "".join(hidden).split("\n"), entries, strict=True):
        if width := len(shape.partition("#")[0].rstrip()):
            lines[-1].code, lines[-1].comment, lines[-1].entries = line[:width], line[width:].rstrip(), own
            lines.append(_Line())
        else:
            lines[-1].above.append(line)
    if lines[-1].above[-1:] == [""]:
        lines[-1].above.pop()
    return lines


def _nodes(node: Node | None, keys: Keys, seen: set[int]) -> Iterator[tuple[Keys, Node]]:
    """Every node of the document. Mapping keys and list items come with their path of keys, the rest with `()`."""
    if node is None or id(node) in seen:
        return
    seen.add(id(node))
    yield (), node
    if isinstance(node, MappingNode):
        for key, value in node.value:
            yield (*keys, str(key.value)), key
            yield from _nodes(value, (*keys, str(key.value)), seen)
    elif isinstance(node, SequenceNode):
        for number, item in enumerate(node.value):
            own = (*keys, item.value if isinstance(item, ScalarNode) else str(number))
            yield own, item
            yield from _nodes(item, own, seen)
