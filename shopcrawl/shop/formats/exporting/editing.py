"""Edits to the bytes of one feed item, in its own encoding, prefix and indentation."""

import re

from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.texts import escaped

_START_TAG = re.compile(r"""<([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""")


class ItemEditor:
    def __init__(self, item: Node, content: bytes, encoding: str) -> None:
        """`content` runs from the item's start tag up to its end tag."""
        self._item, self._content, self._encoding = item, content, encoding
        self._edits: list[tuple[int, int, str]] = []
        name = self._start_tag(item)[1]
        self._prefix, self._lower = name[: name.rfind(":") + 1], name[-1].islower()

    def result(self) -> bytes:
        return self._edited(self._item.start, self._item.close, self._edits)

    def element(self, tag: str, children: list[tuple[str, str]]) -> str:
        return self._wrapped(tag, "".join([self._wrapped(child, escaped(text)) for child, text in children]))

    def container(self, tag: str, members: list[str]) -> str:
        gap = self._gap(self._item.children[-1])
        inner = gap + "  " if "\n" in gap else gap
        return self._wrapped(tag, "".join(inner + member for member in members) + gap)

    def with_text(self, node: Node, text: str) -> str:
        """An element's tags around another text, in CDATA if the old one was."""
        tag = self._start_tag(node)
        content = escaped(text)
        if "<![CDATA[" in tag.string and "]]>" not in text and self._can_hold(text):
            content = f"<![CDATA[{text}]]>"
        return f"{tag[0][:-1].removesuffix('/')}>{content}</{tag[1]}>"

    def replace(self, node: Node, elements: list[str]) -> None:
        self._edits.append((node.start, self._end(node), self._gap(node).join(elements)))

    def remove(self, node: Node) -> None:
        self._edits.append((node.start - len(self._encoded(self._gap(node))), self._end(node), ""))

    def repeat(self, node: Node, child: Node, texts: list[str]) -> None:
        """Replaces an element by a copy for each text of its child. The copies take the edits inside it."""
        end = self._end(node)
        inner = [edit for edit in self._edits if node.start < edit[0] < end]
        self._edits = [edit for edit in self._edits if edit not in inner]
        edits = ([*inner, (child.start, self._end(child), self.with_text(child, text))] for text in texts)
        self.replace(node, [self._edited(node.start, end, each).decode(self._encoding) for each in edits])

    def append(self, parent: Node, elements: list[str], after: str = "") -> None:
        """After the last child with that tag, else after the last child."""
        if not parent.children:
            tag = self._start_tag(parent)
            opening = tag.string.removesuffix("/>") + ">" if tag[0].endswith("/>") else tag.string
            self.replace(parent, [f"{opening}{''.join(elements)}</{tag[1]}>"])
            return
        last = (parent.all(after) or parent.children)[-1]
        gap, end = self._gap(last), self._end(last)
        self._edits.append((end, end, "".join(gap + element for element in elements)))

    def _edited(self, start: int, end: int, edits: list[tuple[int, int, str]]) -> bytes:
        pieces = []
        for first, last, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._bytes(start, first), self._encoded(text)]
            start = last
        return b"".join([*pieces, self._bytes(start, end)])

    def _wrapped(self, tag: str, content: str) -> str:
        name = self._prefix + (tag.lower() if self._lower else tag)
        return f"<{name}>{content}</{name}>"

    def _start_tag(self, node: Node) -> re.Match[str]:
        """Its string is the element without its end tag."""
        tag = _START_TAG.match(self._bytes(node.start, node.close).decode(self._encoding))
        assert tag
        return tag

    def _end(self, node: Node) -> int:
        if self._start_tag(node)[0].endswith("/>"):
            return node.close
        mark = self._encoded(">")
        return self._item.start + self._content.index(mark, node.close - self._item.start) + len(mark)

    def _gap(self, node: Node) -> str:
        """The line break and indentation before an element."""
        before = self._bytes(max(self._item.start, node.start - 200), node.start).decode(self._encoding, "replace")
        space = before[len(before.rstrip(" \t\r\n")) :]
        return space[max(space.rfind("\r\n"), 0) :] if "\r\n" in space else space[max(space.rfind("\n"), 0) :]

    def _bytes(self, start: int, end: int) -> bytes:
        return self._content[start - self._item.start : end - self._item.start]

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, "xmlcharrefreplace")

    def _can_hold(self, text: str) -> bool:
        return self._encoded(text).decode(self._encoding) == text
