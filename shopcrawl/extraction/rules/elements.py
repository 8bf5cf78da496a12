"""Finds a value that has no label: by its element's attributes, its neighbours and its shape."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page, VisibleText
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.chain import Chain, match_chain
from shopcrawl.extraction.rules.spec import RuleSpec
from shopcrawl.extraction.rules.spot import Spot

T = TypeVar("T")
_NEIGHBOUR_CHARS = 30
_MOST_ALIKE = 200


def find_elements(page: Page, spec: RuleSpec, chain: Chain) -> Iterator[Spot]:
    fits = match_chain(page, chain)
    headline = page.headline
    if headline and headline.tag == "h1" and any(step.tag == "h1" for step in chain):
        fits = _in_headline(page, headline, chain, fits)
    visible = page.visible

    def look(node: Node) -> Hashable:
        return visible.of(node), fits[node], bool(spec.near) and is_near(visible, spec, node.start)

    for node in thinned(sorted(fits, key=lambda node: node.start), look):
        spot = Spot(node.start, node.end).weighed(fits[node], notes.ELEMENT_DIFFERS)
        if not spec.aside and is_aside(page, node):
            spot = spot.weighed(0.3, notes.ASIDE)
        yield spot


def thinned(places: Iterable[T], look: Callable[[T], Hashable]) -> Iterator[T]:
    """Leaves out the places that look like hundreds before them: they could only give the same value again."""
    seen = Counter[Hashable]()
    for place in places:
        seen[key := look(place)] += 1
        if seen[key] <= _MOST_ALIKE:
            yield place


def _in_headline(page: Page, headline: Node, chain: Chain, fits: dict[Node, float]) -> dict[Node, float]:
    """For a rule that names an h1: prefers the page's headline, whatever its classes, to other h1 elements."""
    inside = {node: fit for node, fit in fits.items() if headline.start <= node.start < headline.end}
    if inside:
        return inside | {node: fit * 0.9 for node, fit in fits.items() if node not in inside}
    if chain[-1].tag == "h1":
        return fits | {headline: 0.95}
    parts = [node for node in headline.subtree() if node.tag == chain[-1].tag and not node.is_empty]
    innermost = [node for node in parts if page.visible.holder(node.start, node.end) is node]
    return fits | {next(iter(innermost or parts), headline): 0.8}


def neighbour(visible: VisibleText, start: int) -> str:
    """The words before an offset, on its line or else on the line above, with numbers blanked out."""
    lead = visible.text[max(0, start - 2 * _NEIGHBOUR_CHARS) : start].rstrip().rpartition("\n")[2]
    words = re.sub(r"\d[\d .,]*", "0 ", lead).split()[-3:]
    return " ".join(words)[-_NEIGHBOUR_CHARS:].strip(" :")


def is_near(visible: VisibleText, spec: RuleSpec, start: int) -> bool:
    return fold(neighbour(visible, start)) in map(fold, spec.near)
