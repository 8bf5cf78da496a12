"""Tips: other products that a page offers, each with a link and a price. Unlike a tile, a tip needs no twin.

On any page, a box is a tip if it is built like a product's card. Where the page's own product is gone, a link with
another name beside the price is enough.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from urllib.parse import urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.names import likeness, words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import Furniture, Piece
from shopcrawl.extraction.page.links import canonical, resolved
from shopcrawl.extraction.page.marks import Names, class_names, leads_away, marks
from shopcrawl.extraction.page.markup import Markup, Thing, text_of
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.amounts import printed_amounts
from shopcrawl.extraction.products.declared_offers import offers_of
from shopcrawl.extraction.products.notices import (
    GONE,
    LONGEST_NOTICE,
    has_model_number,
    has_notice,
    is_address_of,
    is_in_address,
    is_sentence,
    prints_address,
    spells_a_name,
)
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.values import Price

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_NAME_CLASS = Names("name|title")
_TIP_CLASS = class_names(r"(?<![a-z])tips?(?![a-z])|suggest|alternative|replacement|successor|teaser", "tip")
# A product's own buy box has links too. These words, in their classes or addresses, say where they lead.
_NO_PRODUCT = class_names(
    r"brand|vendor|manufactur|author|publisher|seller|merchant|review|rating|swatch|variant|(?<![a-z])(?:prev|next)",
    "no_product",
)
_NO_PAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|pdf)\Z", re.IGNORECASE)
_PRODUCT_ID = re.compile(r"\b(?=[A-Z]*[0-9])[0-9A-Z]{7,}\b")
_ABOUT_THE_SALE = "<<buy|notify|service_pages|price_labels|specs.sale_words|specs.foreign_headings>>"
_LONGEST_BOX = 600
_LONGEST_NAME = 150
_NEAR, _ADJACENT = 200, 60
_MOST_LINKS, _MOST_TARGETS, _MOST_NODES = 12, 5, 150


@dataclass(frozen=True)
class Tip:
    start: int
    end: int
    name: str
    url: str


def find_tips(page: Page) -> list[Tip]:
    """Get them with `page.once(find_tips)`."""
    finder = _Finder(page)
    tips: list[Tip] = []
    for price in page.once(printed_amounts):
        if not any(tip.start <= price.start < tip.end for tip in tips[-1:]) and (tip := finder.tip_with(price)):
            tips.append(tip)
    return tips


def is_aside(page: Page, node: Node) -> bool:
    """Whether a node is in a menu, a footer, a box of other products or a tip."""
    return page.once(Outline).is_aside(node) or is_in_tip(page, node)


def is_in_tip(page: Page, node: Node) -> bool:
    return any(tip.start <= node.start and node.end <= tip.end for tip in page.once(find_tips))


@dataclass(frozen=True)
class _Link:
    node: Node
    name: str
    url: str


class _Finder:
    def __init__(self, page: Page) -> None:
        self._page, self._visible, self._subject = page, page.visible, page.once(Subject)
        self._frame = Furniture(page.visible, page.headline, (Piece.NAVIGATION, Piece.HEADER, Piece.FOOTER))
        self._prices = [price.start for price in page.once(printed_amounts)]
        # Boxes nest and prices share them, so each link is met many times.
        self._targets: dict[tuple[Node, str], str | None] = {}
        self._texts: dict[tuple[Node, int], tuple[str, bool]] = {}
        self._titles: dict[Node, list[Node]] = {}

    def tip_with(self, price: Price) -> Tip | None:
        """The tip that this price belongs to, if any."""
        node = self._visible.holder(price.start, price.end)
        if self._frame.holds(node):
            return None
        tip = self._boxed(price, node) or self._loose(price)
        return tip if tip and not self._is_declared(price) else None

    def _boxed(self, price: Price, node: Node) -> Tip | None:
        """In the smallest box that holds the price and a link to another product."""
        for box in takewhile(self._is_small, node.lineage()):
            nodes = list(filter(leads_away, self._visible.inside("a", box, _MOST_NODES)))
            if not nodes:
                continue
            if len({node.get("href") for node in nodes}) > _MOST_TARGETS:
                return None  # A menu.
            if links := self._named_links(nodes, price, box):
                link = links[0]
                one_target = len({each.url for each in links}) == 1
                if self._replaces_product(link, price) or (one_target and self._is_card(box, link, price)):
                    return Tip(box.start, self._end_of(box), link.name, link.url)
                return None
        return None

    def _loose(self, price: Price) -> Tip | None:
        """With no box of its own: a link, then the price, both after the heading."""
        first = max(price.start - _NEAR, self._page.headline.end if self._page.headline else 0)
        before = list(filter(leads_away, self._visible.starting("a", first, price.start)))
        if len({node.get("href") for node in before}) > _MOST_TARGETS:
            return None
        link = next(iter(self._named_links(before[::-1], price, None)), None)
        if link is None or not self._replaces_product(link, price):
            return None
        return Tip(link.node.start, price.end + _NEAR, link.name, link.url)

    def _is_small(self, box: Node) -> bool:
        return box.end - box.start <= _LONGEST_BOX and box.depth > 1 and not self._subject.holds_name(box)

    def _end_of(self, box: Node) -> int:
        """A tip's stock and button may stand right after its box."""
        end = box.end
        for _ in range(2):
            start, stop = self._visible.line(min(end + 1, len(self._visible.text)))
            if stop - start > _ADJACENT or not pattern("<<buy|values.InStock>>").search(
                self._visible.folded, end, stop
            ):
                break
            end = stop
        return end

    def _named_links(self, nodes: Iterable[Node], price: Price, box: Node | None) -> list[_Link]:
        """Those that may lead to another product."""
        links = []
        for node in islice(nodes, _MOST_LINKS):
            name = self._name(node, price, box)
            if name and (url := self._target(node, name)):
                links.append(_Link(node, name, url))
        return links

    def _target(self, link: Node, name: str) -> str | None:
        """The link's address, if it may be that of another product of this name."""
        if (link, name) not in self._targets:
            url = next(resolved(self._page, [link.get("href")]), None) if self._is_other_name(name) else None
            fits = url and self._is_other_page(url) and not _is_no_product(link, url)
            self._targets[link, name] = url if fits else None
        return self._targets[link, name]

    def _name(self, link: Node, price: Price, box: Node | None) -> str:
        """The link's words; for a picture or a mere "more", the heading of its box or the picture's caption."""
        end = price.start if link.start <= price.start < link.end else link.end
        if (link, end) not in self._texts:
            text = self._visible.between(link.start, end).strip()
            captions = (picture.get("alt") or "" for picture in link.element.iter("img"))
            self._texts[link, end] = text or next(captions, ""), len(words_of(text)) > 1
        text, is_name = self._texts[link, end]
        if is_name or box is None:
            return text
        if box not in self._titles:
            self._titles[box] = list(filter(_is_title, islice(box.subtree(), _MOST_NODES)))
        return next((self._visible.of(each) for each in self._titles[box] if each.end <= price.start), text)

    def _is_other_name(self, name: str) -> bool:
        """A brand or a category is mostly one word, or a part of the page's own name."""
        return _may_name_product(name) and not words_of(name) <= self._own_words

    def _is_other_page(self, url: str) -> bool:
        """Of the same site, and not its home page. Beside a name in the path, a query only picks a variant."""
        there, here = urlsplit(url), urlsplit(self._page.url)
        if there.netloc.removeprefix("www.") != here.netloc.removeprefix("www.") or url == self._page.once(canonical):
            return False
        if not set(_PRODUCT_ID.findall(here.path.rstrip("/").rpartition("/")[2])).isdisjoint(_PRODUCT_ID.findall(url)):
            return False  # Other sellers or reviews of this very product.
        if there.path == here.path:
            return bool(there.query and here.query) and there.query != here.query and not spells_a_name(url)
        return there.path != "/" or bool(there.query)

    def _is_card(self, box: Node, link: _Link, price: Price) -> bool:
        """Whether a box below the heading shows a product as cards do, whatever the page is about."""
        node, gap = link.node, price.start - link.node.end
        if box.start < self._subject.offset or node.start > price.start or gap > _NEAR:
            return False
        is_sibling, is_announced = _are_siblings(link.url, self._page.url), self._is_announced(box)
        if not (is_announced or self._leads_to_product(link)) or link.name not in self._visible.of(box):
            return False
        if prints_address(self._visible.between(node.end, price.start), self._page.url):
            return False  # The link is a category, and the page's own product follows it.
        same = (each for each in self._visible.inside("a", box, _MOST_NODES) if each.get("href") == node.get("href"))
        return (
            any(each.element.find(".//img") is not None for each in same)
            or any(map(_is_title, (*islice(node.lineage(), 2), *node.children)))
            or node.end >= price.end
            or (gap < _ADJACENT and (is_announced or is_sibling))
        )

    def _is_announced(self, box: Node) -> bool:
        named = any(_TIP_CLASS.search(marks(each)) for each in box.lineage() if self._is_small(each))
        start = max(box.start - _ADJACENT, self._subject.offset + len(self._subject.name))
        return named or bool(pattern("<<tips>>").search(self._visible.folded, start, box.end))

    def _replaces_product(self, link: _Link, price: Price) -> bool:
        """Whether the page has no product of its own on offer, so that a price by a link must be the linked one's."""
        name, url = self._page.name, self._page.url
        if self._page.once(has_notice) or (is_sentence(name) and not is_in_address(name, url)):
            return True
        if self._says_gone(link.node.start):
            return self._leads_to_product(link)
        if has_model_number(name) or not 0 <= link.node.start - self._subject.offset <= LONGEST_NOTICE:
            return False
        # The link shows that this site's addresses spell their products' names, and the page's is printed nowhere.
        opening = " ".join([*self._page.titles, self._visible.between(self._subject.offset, price.start)])
        is_printed = is_in_address(name, url) or prints_address(opening, url)
        return spells_a_name(url) and not is_printed and is_address_of(link.name, link.url)

    def _leads_to_product(self, link: _Link) -> bool:
        """As opposed to "Email a friend": it is a heading, or its address is like a product's."""
        is_heading = any(each.tag in _HEADINGS for each in (*islice(link.node.lineage(), 2), *link.node.children))
        return is_heading or _are_siblings(link.url, self._page.url) or is_address_of(link.name, link.url)

    def _says_gone(self, end: int) -> bool:
        """Whether the page says so by its heading, before this offset and before any price."""
        start = max(self._subject.offset - _NEAR, 0)
        end = min([end, *(each for each in self._prices if each > self._subject.offset)])
        nodes = (
            self._visible.holder(*each.span()) for each in pattern(GONE).finditer(self._visible.folded, start, end)
        )
        return any(not self._subject.is_hidden(node) and not self._subject.is_aside(node) for node in nodes)

    def _is_declared(self, price: Price) -> bool:
        """Whether the markup gives this amount to the product that the heading names."""
        return any(price.amount in offer.amounts for thing in self._named_things for offer in offers_of(thing))

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return words_of(self._page.name)

    @cached_property
    def _named_things(self) -> list[Thing]:
        name, things = self._own_words, self._page.once(Markup).things("Product", "ProductGroup")
        return [thing for thing in things[:50] if likeness(words_of(text_of(thing.get("name"))), name) > 0.9][:3]


@remembered
def _may_name_product(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and len(words_of(name)) > 1 and not pattern(_ABOUT_THE_SALE).search(fold(name))


def _is_title(node: Node) -> bool:
    return node.start < node.end and (node.tag in _HEADINGS or bool(_NAME_CLASS.search(node.get("class"))))


def _is_no_product(link: Node, url: str) -> bool:
    path = urlsplit(url).path
    names = (path.rstrip("/").rpartition("/")[0], link.get("rel"), *map(marks, islice(link.lineage(), 2)))
    return bool(_NO_PAGE.search(path) or _NO_PRODUCT.search(" ".join(names)))


def _are_siblings(one: str, other: str) -> bool:
    """Whether two addresses are in one folder, or differ only in their numbers."""
    folders = {urlsplit(url).path.rstrip("/").rpartition("/")[0] for url in (one, other)}
    return (len(folders) == 1 and folders != {""}) or re.sub("[0-9]+", "0", one) == re.sub("[0-9]+", "0", other)
