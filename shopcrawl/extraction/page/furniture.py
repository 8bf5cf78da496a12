"""Page furniture: menus, footers, comments and other boxes that are not about the page's own subject."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.extraction.page.marks import Names, class_names, leads_away
from shopcrawl.extraction.page.text import Node, VisibleText

BREADCRUMBS = class_names("bread[-_]?crumb", "breadcrumbs")
_OTHER_PRODUCTS = class_names(
    r"related|similar|recommend|up-?sell|cross-?sell|accessories|also[-_]?(?:bought|like|viewed)|recently"
    r"|last[-_]?(?:visited|viewed)|products?-alternative|mini-?cart",
    "other_products",
)
_FRAME = Names(
    r"(?:^|[ _-])(?:cookies?|navbar|tagcloud|copyright)(?:$|[ _-])|nav-(?:previous|next)|post-navigation"
    rf"|(?:^| )(?:(?:site|page|main)[_-])?(?:footer|menu|nav|{any_of(folded_words('classes', 'footer'))})(?:$| )"
)
_COMMENTS = Names(r"(?:^|[ _-])(?:comments?|commentlist|reviews?)(?:$|[ _-])|twitter-tweet")
_STRUCK_OR_CODE = Names(r"line-through|(?:^| )highlight(?:er)?-|codehilite")
_HINTS = Names(
    r"(?<!p)review|(?<![a-z])rating|comment|discuss|menu|navig|cookie|consent|footer|newsletter|login|breadcrumb"
    r"|product[-_]?(?:card|tile)s?(?![-_\w])|carousel|related|similar|recommend|accessor"
)
_CARD_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "summary", "legend", "caption"})
_LONGEST_CARD = 600
_LONGEST_CARD_LEAD = 80
_WHOLE_PAGE = 0.9


class Piece(Enum):
    """The kinds of furniture. What is furniture to one reader is content to another: events come in cards."""

    NAVIGATION = auto()
    """A `nav`, or breadcrumbs."""
    HEADER = auto()
    """A `header` above the headline."""
    FOOTER = auto()
    """Any `footer`, even a card's."""
    FRAME = auto()
    """The page's own footer, and what is named as a menu, a cookie bar or a link to the next page."""
    COMMENTS = auto()
    OTHER_PRODUCTS = auto()
    """A box that is named so, or one of several like cards."""
    NOT_PROSE = auto()
    """Struck-out text, listings of code, and pickers."""


class Furniture:
    """Finds some kinds of furniture on one page. A box that holds the headline is never furniture."""

    def __init__(self, visible: VisibleText, headline: Node | None, pieces: Iterable[Piece]) -> None:
        self._visible, self._headline = visible, headline
        self._tests = [_TESTS[piece] for piece in pieces]
        self._inside: dict[Node, bool] = {}
        self._cards: dict[Node, bool] = {}

    def holds(self, node: Node) -> bool:
        """Whether the node is furniture, or is inside some."""
        inside, unknown = self._inside, []
        known: Node | None = node
        while known not in inside and known:
            unknown.append(known)
            known = known.parent
        verdict = inside[known] if known else False
        for each in reversed(unknown):
            verdict = inside[each] = verdict or self._is_piece(each)
        return verdict

    def _is_piece(self, node: Node) -> bool:
        if not is_page_wide(node, self._headline):
            for test in self._tests:
                if test(self, node):
                    return True
        return False

    def _is_named(self, node: Node, names: Names) -> bool:
        # Wrappers of a whole page carry classes such as "has-comments".
        return bool(names.search(_names(node))) and node.end - node.start <= _WHOLE_PAGE * len(self._visible.text)

    def _is_navigation(self, node: Node) -> bool:
        return node.tag == "nav" or self._is_named(node, BREADCRUMBS)

    def _is_header(self, node: Node) -> bool:
        return node.tag == "header" and node.end <= (self._headline.start if self._headline else 0)

    def _is_footer(self, node: Node) -> bool:
        return node.tag == "footer"

    def _is_frame(self, node: Node) -> bool:
        if node.tag == "footer":
            footers = self._visible.tagged("footer")
            of_card = any(each.tag in ("article", "li") for each in node.lineage())
            return not of_card and (node is footers[-1] or len(footers) < 3)
        return node.get("rel") in ("prev", "next") or self._is_named(node, _FRAME)

    def _is_comments(self, node: Node) -> bool:
        return self._is_named(node, _COMMENTS)

    def _is_not_prose(self, node: Node) -> bool:
        # Coloured spans mark a listing of code; a plain pre may hold a tour.
        return (
            node.tag in ("select", "del", "s", "strike", "code")
            or (node.tag == "pre" and any(each.tag == "span" for each in node.children))
            or "line-through" in node.get("style").lower()
            or self._is_named(node, _STRUCK_OR_CODE)
        )

    def _is_other_products(self, node: Node) -> bool:
        if _OTHER_PRODUCTS.search(_names(node)):
            return True
        if not self._is_card(node):
            return False
        # The column with the price may be built like the one with the headline.
        return any(self._is_card(each) for each in _twins(node) if not is_page_wide(each, self._headline))

    def _is_card(self, node: Node) -> bool:
        if node not in self._cards:
            self._cards[node] = self._looks_like_card(node)
        return self._cards[node]

    def _looks_like_card(self, node: Node) -> bool:
        """A small box of several lines that opens with a linked picture or heading."""
        if node.end - node.start > _LONGEST_CARD:
            return False
        if (first_line_end := self._visible.text.find("\n", node.start, node.end)) < 0:
            return False
        for link in filter(leads_away, self._visible.inside("a", node)):
            if any(each.tag == "img" or each.tag in _CARD_HEADINGS for each in (link.parent or link, *link.subtree())):
                return link.start <= first_line_end + _LONGEST_CARD_LEAD
        return False


_TESTS: dict[Piece, Callable[[Furniture, Node], bool]] = {
    Piece.NAVIGATION: Furniture._is_navigation,
    Piece.HEADER: Furniture._is_header,
    Piece.FOOTER: Furniture._is_footer,
    Piece.FRAME: Furniture._is_frame,
    Piece.COMMENTS: Furniture._is_comments,
    Piece.OTHER_PRODUCTS: Furniture._is_other_products,
    Piece.NOT_PROSE: Furniture._is_not_prose,
}


def is_page_wide(node: Node, headline: Node | None) -> bool:
    """The body, or a box that holds the headline. Its names are about the whole page, and not about a part."""
    return node.depth < 2 or (headline is not None and node.start <= headline.start < node.end)


def hints_at_furniture(node: Node) -> bool:
    """By any part of its names. That is too loose to decide alone, so a nearer heading may overrule it."""
    return bool(_HINTS.search(_names(node)))


def _names(node: Node) -> str:
    return f"{node.get('class')} {node.get('id')}"


def _twins(node: Node) -> list[Node]:
    """The neighbours that have the node's tag and first class."""
    beside = node.parent.children[max(node.index - 1, 0) : node.index + 2] if node.parent else []
    kind = node.get("class").split()[:1]
    return [
        each for each in beside if each is not node and each.tag == node.tag and each.get("class").split()[:1] == kind
    ]
