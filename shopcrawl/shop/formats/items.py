"""The items of an XML feed, one at a time, with the byte positions that let a feed be edited in place."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar
from xml.parsers import expat

from shopcrawl.base.errors import FileError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.texts import clean

MAX_ITEM_BYTES = 10_000_000
MAX_DEPTH = 100
_CHUNK = 1 << 16
_BOM = b"\xef\xbb\xbf"
_ENDS_EARLY = message("feed.ends_early", "the file ends too early")
_NO_DTD = message("feed.doctype", "a DTD and its entities are not read; remove the DOCTYPE")
_HINTS = {
    expat.errors.XML_ERROR_INVALID_TOKEN: message(
        "feed.bad_token", "look for a bare & or <, or for an encoding other than the declared one"
    ),
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: message("feed.entity", "XML has no entities such as &nbsp;"),
    expat.errors.XML_ERROR_NO_ELEMENTS: _ENDS_EARLY,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: _ENDS_EARLY,
}


class Node:
    """An element. `start` and `close` are the offsets of its two tags; `<A/>` closes where it ends."""

    __slots__ = ("_content", "attributes", "children", "close", "is_read", "line", "start", "tag")

    def __init__(self, tag: str, start: int, line: int, content: str = "") -> None:
        self.tag, self.start, self.close, self.line = tag, start, start, line
        self._content, self.is_read = content, False
        self.attributes: dict[str, str] = {}
        self.children: list[Node] = []

    @property
    def content(self) -> str:
        """All the text inside. Taking it sets `is_read`, by which an import tells what it has left out."""
        self.is_read = True
        return self._content

    @content.setter
    def content(self, text: str) -> None:
        self._content = text

    @property
    def has_text(self) -> bool:
        return bool(self._content.strip()) or any(child.has_text for child in self.children)

    @property
    def has_own_text(self) -> bool:
        """Besides that of its children."""
        return "".join(self._content.split()) != "".join("".join(each._content for each in self.children).split())

    def all(self, *tags: str) -> list["Node"]:
        return [child for child in self.children if child.tag in tags]

    def text(self, *tags: str) -> str | None:
        """The text of the first child that has one of these tags and is not empty."""
        for tag in tags:
            for child in self.children:
                if child.tag == tag and (text := clean(child.content)):
                    return text
        return None


class _Tags(dict[str, str]):
    """Tag names in capitals and without their prefix, each worked out once."""

    def __missing__(self, name: str) -> str:
        self[name] = name.rpartition(":")[2].upper()
        return self[name]


class FeedReader:
    items: ClassVar[Mapping[str, tuple[str, ...]]] = {"SHOP": ("SHOPITEM",)}
    """The tags of the items, by the root's."""

    def __init__(self, path: Path) -> None:
        self.encoding = "utf-8"
        """Known once the first item has been read."""
        self.root = ""
        self.namespaces: list[str] = []
        """Those that the root declares."""
        self.around: set[str] = set()
        """The tags met so far outside the items."""
        self._path, self._tags = path, _Tags()
        self._open: list[tuple[Node, int]] = []
        self._texts: list[str] = []
        self._done: list[Node] = []
        self._skipped = self._skipped_lines = 0
        parser = self._parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._texts.append
        parser.XmlDeclHandler, parser.StartDoctypeDeclHandler = self._declaration, self._doctype
        parser.EntityDeclHandler, parser.SkippedEntityHandler = self._entity, self._entity

    def __iter__(self) -> Iterator[Node]:
        with self._path.open("rb") as file:
            chunk, last = self._opening(file.read(_CHUNK)), 0
            while chunk:
                self._parse(chunk)
                last = file.tell() if self._done else last
                if file.tell() - last > MAX_ITEM_BYTES:
                    raise self._fault(
                        message(
                            "feed.long_item", "no SHOPITEM ends within {limit} MB", limit=MAX_ITEM_BYTES // 1_000_000
                        )
                    )
                yield from self._done
                self._done.clear()
                chunk = file.read(_CHUNK)
            self._parse(b"")
            yield from self._done

    def _opening(self, chunk: bytes) -> bytes:
        """Shops' scripts often print a blank line before the declaration."""
        if chunk[:2] in (b"\xff\xfe", b"<\0", b"\xfe\xff", b"\0<"):
            self.encoding = "utf-16-le" if chunk[0] in b"\xff<" else "utf-16-be"
            return chunk
        rest = chunk.removeprefix(_BOM).lstrip()
        self._skipped = len(chunk) - len(rest)
        self._skipped_lines = chunk.count(b"\n", 0, self._skipped)
        return rest

    def _parse(self, chunk: bytes) -> None:
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            cause = expat.errors.messages[error.code]
            hint = _HINTS.get(cause) or message("feed.syntax", "{cause}", cause=cause)
            raise self._fault(message("feed.invalid", "not valid XML: {hint}", hint=hint)) from None
        except FileError:
            raise
        except (LookupError, ValueError):
            raise self._fault(
                message("feed.encoding", "the encoding '{encoding}' cannot be read; use UTF-8", encoding=self.encoding)
            ) from None

    def _declaration(self, _version: str, encoding: str | None, _standalone: int) -> None:
        if encoding and not self.encoding.startswith("utf-16"):
            self.encoding = encoding

    def _doctype(self, name: str, system: str | None, _public: str | None, internal: int) -> None:
        self.check_doctype(name, has_dtd=bool(system or internal))

    def check_doctype(self, name: str, *, has_dtd: bool) -> None:
        if has_dtd:
            raise self._fault(_NO_DTD)

    def _entity(self, _name: str, is_parameter: int, *_: object) -> None:
        """A parameter entity is only a part of the DTD, and the parser expands none."""
        if not is_parameter:
            raise self._fault(_NO_DTD)

    def unknown_root(self, name: str) -> Message:
        return message(
            "feed.root", "the root is <{name}>, but Heureka, Zboží.cz and Shoptet feeds have <SHOP>", name=name
        )

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, stack = self._tags[name], self._open
        if not self.root:
            self.root = tag
            self.namespaces = [each for key, each in attributes.items() if key.startswith("xmlns")]
            if tag not in self.items:
                raise self._fault(self.unknown_root(name))
        if not stack:
            if tag not in self.items[self.root]:
                self.around.add(tag)
                return
            self._texts.clear()
        elif len(stack) > MAX_DEPTH:
            raise self._fault(message("feed.too_deep", "elements are nested more than {limit} deep", limit=MAX_DEPTH))
        parser = self._parser
        node = Node(tag, parser.CurrentByteIndex + self._skipped, parser.CurrentLineNumber + self._skipped_lines)
        node.attributes = attributes
        if stack:
            stack[-1][0].children.append(node)
        stack.append((node, len(self._texts)))

    def _end(self, _name: str) -> None:
        if self._open:
            node, first = self._open.pop()
            node.close = self._parser.CurrentByteIndex + self._skipped
            if self._open:
                node.content = "".join(self._texts[first:])
            else:
                self._done.append(node)

    def _fault(self, cause: Message) -> FileError:
        return FileError(self._path, self._parser.CurrentLineNumber + self._skipped_lines, cause)


def code_of(item: Node) -> str | None:
    return item.text("ITEM_ID", "CODE")


def variants_of(item: Node) -> list[Node]:
    return [variant for group in item.all("VARIANTS") for variant in group.all("VARIANT")]


def is_shoptet(item: Node) -> bool:
    return bool(variants_of(item)) or (bool(item.all("CODE")) and not item.all("ITEM_ID", "PARAM", "PRODUCTNAME"))


def parameters_of(item: Node) -> list[Node]:
    """Heureka's PARAM and Shoptet's three kinds, in the feed's order."""
    found = []
    for child in item.children:
        if child.tag == "PARAM":
            found.append(child)
        elif child.tag in ("PARAMS", "TEXT_PROPERTIES", "INFORMATION_PARAMETERS", "PARAMETERS"):
            found += child.all("PARAM", "TEXT_PROPERTY", "INFORMATION_PARAMETER", "PARAMETER")
    return found


def name_of(parameter: Node) -> str | None:
    return parameter.text("PARAM_NAME", "NAME")


def values_of(parameter: Node) -> tuple[str, ...]:
    unit = parameter.text("UNIT")
    texts = [clean(value.content) for value in parameter.all("VAL", "VALUE")]
    return tuple([f"{text} {unit}" if unit and not text.endswith(unit) else text for text in texts if text])
