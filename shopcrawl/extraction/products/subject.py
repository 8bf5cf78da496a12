"""What a page is about: the element that names it, and which other elements belong to it."""

import re
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.phrases import likeness, words_of

# The offer stands near the name. Reading no further keeps huge pages cheap.
_REACH_BEFORE, _REACH_AFTER = 1_000, 8_000
_LONGEST_NAME = 250
_MOST_NAMES = 60
_TITLE_PARTS = re.compile(r" [-–—|·•:»/]+ |\||: ")
_LOGO = re.compile(r"logo|site-?(?:title|name)|branding", re.IGNORECASE)
_HIDDEN_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "no-display", "noDisplay", "none", "ng-hide"})
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|inline|grid|table)")
_DIALOG = re.compile(r"(?:^|\s)(?:modal|popup)(?:\s|$)")
_PRODUCT_NAME = re.compile(r"(?:product|item)[-_]*(?:name|title)|page-?heading", re.IGNORECASE)
_TAG_WEIGHTS = {"h1": 0.35, "h2": 0.1, "h3": 0.05}


class Subject:
    """Get it with `page.once(Subject)`."""

    def __init__(self, page: Page) -> None:
        self._page, self._visible = page, page.visible
        self._hiding: dict[Node, bool] = {}
        self.titles = [title for title in (page.once(Markup).meta.get("og:title"), page.title) if title]
        self.node = self._name_node()
        self.name = self._visible.of(self.node) if self.node else ""
        self.offset = self.node.start if self.node else 0
        self.start = self._visible.line(max(self.offset - _REACH_BEFORE, 0))[0]
        self.end = min(self.offset + _REACH_AFTER * (1 if self.node else 3), len(self._visible.text))

    def distance(self, offset: int) -> int:
        """From the name, in characters. What stands above the name is seldom about it, so it counts as further."""
        return (
            max(offset - (self.node.end if self.node else 0), 0)
            if offset >= self.offset
            else 4 * (self.offset - offset)
        )

    def holds_name(self, node: Node) -> bool:
        return self.node is not None and node.start <= self.node.start and self.node.end <= node.end

    def opens_title(self, text: str) -> bool:
        """A title goes on to the author or the category, which have headings too; but it starts with the name."""
        return any(fold(main_part(title)).split()[:1] == fold(text).split()[:1] for title in self.titles)

    def is_aside(self, node: Node) -> bool:
        """Whether a node is about other products, or is part of the frame that every page has."""
        if self._page.once(Outline).is_aside(node):
            return True
        return any(
            each.tag == "header" and not self.holds_name(each) and each.end <= self.offset for each in node.lineage()
        )

    def is_hidden(self, node: Node) -> bool:
        return any(map(self._is_hiding, node.lineage()))

    def _is_hiding(self, node: Node) -> bool:
        if node not in self._hiding:
            self._hiding[node] = not self.holds_name(node) and _hides(node)
        return self._hiding[node]

    def _name_node(self) -> Node | None:
        """Mostly the h1; but that may be the logo or a category, and old shops have none."""
        declared = [text_of(thing.get("name")) for thing in self._page.once(Markup).things("Product", "ProductGroup")]
        titles = [words_of(title) for title in self.titles]
        names = [*titles, *(words_of(main_part(title)) for title in self.titles)]
        names += [words_of(name) for name in declared[:1] if any(likeness(words_of(name), t) > 0.3 for t in titles)]

        headlines = [node for node in self._headings("h1") if not _is_logo(node)]

        def fitness(node: Node) -> float:
            words = words_of(self._visible.of(node))
            match = max((likeness(words, name) for name in names), default=0)
            match += 0.6 * (not headlines and match > 0.25 and self.opens_title(self._visible.of(node)))
            return match + _TAG_WEIGHTS.get(node.tag, 0) - _is_logo(node) - 0.3 * _is_link(node)

        best = max(headlines, key=fitness, default=None)
        if best is None or fitness(best) < 0.9:
            others = [*self._headings("h2"), *self._headings("h3"), *self._printed_titles()]
            rivals = [node for node in others if fitness(node) >= 0.65 and not self._is_signpost(node)]
            best = max([*filter(None, [best]), *rivals], key=fitness, default=None)
        return best if best and fitness(best) > 0 else self._named_as_name()

    def _named_as_name(self) -> Node | None:
        nodes = (node for node in self._visible.nodes if 0 < node.end - node.start <= _LONGEST_NAME)
        named = (node for node in nodes if _PRODUCT_NAME.search(node.get("class")) and not _is_link(node))
        return next((node for node in named if not self._is_signpost(node)), None)

    def _is_signpost(self, node: Node) -> bool:
        return self._page.once(Outline).is_aside(node) or any(
            "crumb" in each.get("class").lower() for each in node.lineage() if each.end - each.start < 500
        )

    def _headings(self, tag: str) -> list[Node]:
        return [node for node in self._visible.tagged(tag) if 0 < node.end - node.start <= _LONGEST_NAME][:_MOST_NAMES]

    def _printed_titles(self) -> list[Node]:
        """The elements that print the main part of a title and little else."""
        nodes = []
        for part in {main_part(title) for title in self.titles} - {""}:
            for found in islice(re.finditer(re.escape(part[:_LONGEST_NAME]), self._visible.text), 5):
                node = self._visible.holder(*found.span())
                if node.end - node.start <= len(found[0]) + 10 and not _is_link(node):
                    nodes.append(node)
        return sorted(nodes, key=lambda node: node.start)


def main_part(title: str) -> str:
    """Without the shop's name, which is mostly the shorter part."""
    return max(_TITLE_PARTS.split(title), key=len).strip()


def marks(node: Node) -> str:
    """The names that a template gives an element."""
    get = node.element.get
    return " ".join(filter(None, (get("class"), get("id"), get("itemprop"), get("data-testid"), get("name"))))


def leads_away(link: Node) -> bool:
    return link.tag == "a" and link.get("href")[:1] not in ("", "#") and not link.get("href").startswith("javascript")


def _hides(node: Node) -> bool:
    classes = node.get("class")
    if node.tag == "dialog" or _DIALOG.search(classes):
        return True
    return node.hides_itself or not (_HIDDEN_CLASSES.isdisjoint(classes.split()) or _SHOWN_WHEN_WIDE.search(classes))


def _around(node: Node) -> list[Node]:
    return [*islice(node.lineage(), 3), *node.children[:1]]


def _is_link(node: Node) -> bool:
    return any(leads_away(each) and each.end - each.start >= node.end - node.start for each in _around(node))


def _is_logo(node: Node) -> bool:
    tight = (each for each in _around(node) if 0 < each.end - each.start <= node.end - node.start + 40)
    return any(_LOGO.search(marks(each)) or (each.tag == "a" and each.get("href") == "/") for each in tight)
