"""Finds the element that names a page. It is mostly the h1; but that may be a logo, and old shops have none."""

import re
from functools import cached_property
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.names import likeness, words_of
from shopcrawl.extraction.page.marks import Names, leads_away, marks
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.page.text import Node, VisibleText

_LONGEST_NAME = 250
_MOST_NAMES = 60
_TITLE_PARTS = re.compile(r" [-–—|·•:»/]+ |\||: ")
_LOGO = Names(r"logo|site-?(?:title|name)|branding")
PRODUCT_NAME = Names(r"(?:product|item)[-_]*(?:name|title)|page-?heading")
_TAG_WEIGHTS = {"h1": 0.35, "h2": 0.1, "h3": 0.05}
_UNRIVALLED, _LEAST_FOR_RIVAL = 0.9, 0.65
_FOOT = 0.7
"""The share of a page's text after which its foot may begin."""


def find_headline(visible: VisibleText, titles: list[str], declared_name: str, url: str) -> Node | None:
    """The heading that is most like the page's titles, or like the name of the product in its markup."""
    return _Search(visible, [_without_site(title, url) for title in titles], declared_name).best()


def main_part(title: str) -> str:
    """A title without the site's name, which is mostly the shorter part."""
    return max(title_parts(title), key=len).strip()


def title_parts(title: str) -> list[str]:
    return _TITLE_PARTS.split(title)


def opens_title(text: str, titles: list[str]) -> bool:
    """A title goes on to the author or the category, which have headings too; but it starts with the name."""
    return any(fold(main_part(title)).split()[:1] == fold(text).split()[:1] for title in titles)


def _without_site(title: str, url: str) -> str:
    """Without a part that spells the site's host, where that part would be taken for the main one."""
    labels = "".join(url.split("/")[2:3]).replace("-", "").lower().split(".")
    main = main_part(title)
    others = [part for part in title_parts(title) if part.strip() != main]
    is_site = re.sub(r"[\s-]", "", fold(main)).removeprefix("www.").partition(".")[0] in labels
    return " | ".join(others) if is_site and others else title


class _Search:
    def __init__(self, visible: VisibleText, titles: list[str], declared_name: str) -> None:
        self.visible, self._titles = visible, titles
        self._names = [words_of(title) for title in titles]
        if any(likeness(words_of(declared_name), title) > 0.3 for title in self._names):
            self._names.append(words_of(declared_name))
        self._names += [words_of(main_part(title)) for title in titles]
        self._h1s = [node for node in self._headings("h1") if not is_logo(node)]
        self.headline = max(self._h1s, key=self._fitness, default=None)
        """The best h1. It stands in for the headline while the outline tells which rivals are in furniture."""

    def best(self) -> Node | None:
        best = self.headline
        if best is None or self._fitness(best) < _UNRIVALLED:
            others = [*self._headings("h2"), *self._headings("h3"), *self._printed_titles()]
            fitting = (node for node in others if self._fitness(node) >= _LEAST_FOR_RIVAL)
            rivals = [node for node in fitting if not self._is_signature(node) and not self._is_aside(node)]
            best = max([*filter(None, [best]), *rivals], key=self._fitness, default=None)
        return best if best and self._fitness(best) > 0 else self._by_class()

    def _fitness(self, node: Node) -> float:
        text = self.visible.of(node)
        words = words_of(text)
        match = max((likeness(words, name) for name in self._names), default=0)
        match += 0.6 * (not self._h1s and match > 0.25 and opens_title(text, self._titles))
        return match + _TAG_WEIGHTS.get(node.tag, 0) - is_logo(node) - 0.3 * _is_link(node)

    def _is_signature(self, node: Node) -> bool:
        """Whether it is the site's name at the foot of a page with an h1. That name may be most of the title."""
        if not self.headline or node.start < max(self.headline.end, _FOOT * len(self.visible.text)):
            return False
        words = words_of(self.visible.of(node))
        return all(words.isdisjoint(words_of(title_parts(title)[0])) for title in self._titles)

    def _by_class(self) -> Node | None:
        nodes = (node for node in self.visible.nodes if 0 < node.end - node.start <= _LONGEST_NAME)
        named = (node for node in nodes if PRODUCT_NAME.search(node.get("class")) and not _is_link(node))
        return next((node for node in named if not self._is_aside(node)), None)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self)

    def _is_aside(self, node: Node) -> bool:
        return self._outline.is_aside(node) or any(
            "crumb" in each.get("class").lower() for each in node.lineage() if each.end - each.start < 500
        )

    def _headings(self, tag: str) -> list[Node]:
        return [node for node in self.visible.tagged(tag) if 0 < node.end - node.start <= _LONGEST_NAME][:_MOST_NAMES]

    def _printed_titles(self) -> list[Node]:
        """The elements that print the main part of a title and little else."""
        nodes = []
        for part in {main_part(title) for title in self._titles} - {""}:
            for found in islice(re.finditer(re.escape(part[:_LONGEST_NAME]), self.visible.text), 5):
                node = self.visible.holder(*found.span())
                if node.end - node.start <= len(found[0]) + 10 and not _is_link(node):
                    nodes.append(node)
        return sorted(nodes, key=lambda node: node.start)


def _around(node: Node) -> list[Node]:
    return [*islice(node.lineage(), 3), *node.children[:1]]


def _is_link(node: Node) -> bool:
    return any(leads_away(each) and each.end - each.start >= node.end - node.start for each in _around(node))


def is_logo(node: Node) -> bool:
    tight = (each for each in _around(node) if 0 < each.end - each.start <= node.end - node.start + 40)
    return any(_LOGO.search(marks(each)) or (each.tag == "a" and each.get("href") == "/") for each in tight)
