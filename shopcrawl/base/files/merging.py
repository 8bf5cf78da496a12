"""Joins two people's changes to what both began from, so that the later to save does not undo the earlier."""

from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

Fields = dict[str, str]


def merge_fields(
    base: Mapping[str, str], mine: Mapping[str, str], theirs: Mapping[str, str], lists: Collection[str] = ()
) -> tuple[Fields, list[str]]:
    """The merged fields, and the names of those that both people have changed, where `mine` wins.

    The fields named in `lists` hold an entry on each line, and are merged entry by entry.
    """
    merged, disputed = dict(theirs), []
    for name, own in mine.items():
        old = base.get(name, "")
        if own == old:
            continue
        merged[name] = own
        if theirs[name] in (old, own):
            continue
        if name in lists:
            merged[name] = _merge_entries(*(text.splitlines() for text in (old, own, theirs[name])))
        else:
            disputed.append(name)
    return merged, disputed


def merge_text(base: str, mine: str, theirs: str) -> str | None:
    """The text with both people's changes; None where they overlap or touch."""
    lines = base.split("\n")
    merged: list[str] = []
    done = -1
    for start, end, new in sorted({*_changes(lines, mine), *_changes(lines, theirs)}):
        if start <= done:
            return None
        merged += [*lines[max(done, 0) : start], *new]
        done = end
    return "\n".join([*merged, *lines[max(done, 0) :]])


def _merge_entries(base: list[str], mine: list[str], theirs: list[str]) -> str:
    removed = set(base) - (set(mine) & set(theirs))
    return "\n".join(entry for entry in dict.fromkeys([*theirs, *mine]) if entry not in removed)


def _changes(lines: list[str], text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    new = text.split("\n")
    for kind, start, end, new_start, new_end in SequenceMatcher(None, lines, new).get_opcodes():
        if kind != "equal":
            yield start, end, tuple(new[new_start:new_end])
