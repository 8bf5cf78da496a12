"""What a feed holds that its export will not, so that nothing is dropped in silence."""

from collections.abc import Collection, Iterable

from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.notices import listed
from shopcrawl.shop.formats.product import Warn

_MOST_NAMES = 150
_NO_DATA = ("xml", "language", "href")
"""How the names of attributes begin that are read, or that hold no data."""
# These platforms' exports only add to what the shop has. Their other elements are imported for the other formats.
_WRITTEN_BACK = {
    "Shoptet": "NAME MANUFACTURER CODE EAN VISIBILITY WEIGHT LOGISTIC WARRANTY TEXT_PROPERTIES INFORMATION_PARAMETERS"
    " PARAMETERS",
    "Upgates": "CODE EAN MANUFACTURER WEIGHT PARAMETERS",
    "Google": "ID PRODUCT_DETAIL COLOR MATERIAL SIZE PRODUCT_WEIGHT PRODUCT_LENGTH PRODUCT_WIDTH PRODUCT_HEIGHT"
    " SHIPPING_WEIGHT",
}
_WRITTEN = {platform: frozenset(tags.split()) for platform, tags in _WRITTEN_BACK.items()}


class Unread:
    """Goes by which texts the import has taken from the nodes, so it cannot fall out of step with the readers."""

    def __init__(self) -> None:
        self._unread: dict[str, None] = {}
        self._read: set[str] = set()
        self._flattened: dict[str, None] = {}
        self._one_way: dict[str, dict[str, None]] = {}

    def note(self, item: Node, platform: str) -> None:
        """Call it once the item has been imported."""
        self._note_attributes(item, item.tag)
        for child in item.children:
            if child.tag == "VARIANTS":
                for variant in child.children:
                    self.note(variant, platform)
                continue
            self._walk(child, child.tag)
            if platform in _WRITTEN and child.tag not in _WRITTEN[platform] and _has_given(child):
                self._one_way.setdefault(platform, {})[child.tag] = None

    def note_outside(self, tags: Iterable[str]) -> None:
        self._unread |= dict.fromkeys(sorted(tags))

    def report(self, warn: Warn) -> None:
        if never := [path for path in self._unread if path not in self._read]:
            warn(message("import.unread_elements", "not imported, and so in no export: {names}", names=_all(never)))
        if partly := [path for path in self._unread if path in self._read]:
            cause = message(
                "import.partly_read",
                "imported only in part, such as in one language or one of several: {names}",
                names=_all(partly),
            )
            warn(cause)
        if self._flattened:
            names = _all(self._flattened)
            warn(message("import.flattened", "imported as plain text, without the tags inside: {names}", names=names))
        for platform, tags in self._one_way.items():
            cause = message(
                "import.one_way",
                "imported, but the export for {platform} leaves these to your shop: {names}",
                platform=platform,
                names=_all(tags),
            )
            warn(cause)

    def _walk(self, node: Node, path: str) -> None:
        if not node.is_read and not _is_partly_read(node) and node.has_text:
            self._unread[path] = None
            return
        if node.has_text:
            self._read.add(path)
        self._note_attributes(node, path)
        if node.is_read and node.children:
            self._flattened[path] = None
            return
        for child in node.children:
            self._walk(child, f"{path}/{child.tag}")

    def _note_attributes(self, node: Node, path: str) -> None:
        for name, text in node.attributes.items():
            if text and not name.startswith(_NO_DATA):
                self._unread[f"{path}/@{name}"] = None


def _is_partly_read(node: Node) -> bool:
    return any(child.is_read or _is_partly_read(child) for child in node.children)


def _has_given(node: Node) -> bool:
    """Whether any text was taken from it, besides the flags that say which one to take."""
    return (node.is_read and node.has_text and node.tag[-3:] != "_YN") or any(map(_has_given, node.children))


def _all(names: Collection[str]) -> Message:
    return listed([name[:80] for name in list(names)[:_MOST_NAMES]], len(names))
