"""Values that are no text: a picture's address, and what a picture or an icon says."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.names import likeness, words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.labels import Label, find_labels
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.marks import marks
from shopcrawl.extraction.page.sources import sources_of
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products.specs.icons import icon_text
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.chain import match_chain, parse_chain
from shopcrawl.extraction.rules.context import in_context
from shopcrawl.extraction.rules.cues import inflected
from shopcrawl.extraction.rules.path import TEXT, parse_path
from shopcrawl.extraction.rules.spec import Cut, RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.values import ValueType

_STAND_IN = re.compile(r"placeholder|no[-_]?(?:image|photo|pic)|blank\.|spacer|lazy\.|loading\.|loader\.", re.I)
_BADGE = re.compile(r"(?<![a-z])(?:badge|flag|label|ribbon|sticker|icon|logo)s?(?![a-z])", re.I)
_LARGEST_BADGE = 64
_LIKE_NAME = 0.6
_MOST_ELEMENTS = 16
_MOST_PICTURES = 200
_LONGEST_CAPTION = 100
_LONGEST_CODE = 5


def addresses_of(page: Page, image: Node) -> list[str]:
    """Whole addresses, the largest first, without the stand-ins for a picture that is missing or yet to load."""
    sources = (each for each in sources_of(image.element) if not _STAND_IN.search(each.rpartition("/")[2]))
    return list(resolved(page, sources))


def caption_of(page: Page, node: Node, parameter: Parameter | None) -> str:
    """What a picture says. Only a yes or no is also read from an icon's class or file name."""
    if parameter and parameter.type is ValueType.BOOLEAN:
        return icon_text(page, node)
    captions = (
        each.get(name) for each in islice(node.subtree(), _MOST_ELEMENTS) for name in ("alt", "aria-label", "title")
    )
    return next(filter(None, map(squeeze, captions)), "")[:_LONGEST_CAPTION] or icon_text(page, node)


def picture_findings(page: Page, spec: RuleSpec, parameter: Parameter | None) -> Iterator[Finding]:
    if spec.cut is Cut.ADDRESS:
        # A gallery's first photo is the product's. Where that is a stand-in, the next one is no better guess.
        for node, spot in _photos(page, spec)[:1]:
            yield from (_finding(spec, address, spot) for address in addresses_of(page, node)[:1])
        return
    for node, spot in matching(page, spec):
        yield _read(page, spec, parameter, caption_of(page, node, parameter), spot)


def _photos(page: Page, spec: RuleSpec) -> list[tuple[Node, Spot]]:
    """The best fits first. A gallery's "Sale" or "New" is left out, and a picture that may be one is doubted."""
    reached = sorted(matching(page, spec), key=lambda pair: -pair[1].relevance)
    best = [(node, spot) for node, spot in reached if spot.relevance == reached[0][1].relevance]
    if not (photos := [(node, spot) for node, spot in best if not _is_badge(node, spec)]):
        return [(node, spot.weighed(1 if page.url in spec.taught_on else 0.4, notes.BADGE)) for node, spot in best]
    first, spot = photos[0]
    is_named = [likeness(words_of(node.get("alt")), words_of(page.name)) >= _LIKE_NAME for node, _ in photos]
    if first.get("alt") and not is_named[0] and any(is_named) and page.url not in spec.taught_on:
        return [(first, spot.weighed(DOUBTFUL, notes.BADGE))]
    return photos


def _is_badge(image: Node, spec: RuleSpec) -> bool:
    """By its size, or by what it or a box with nothing else in it is called, unless the rule has that name too."""
    if any(size.isdecimal() and 1 < int(size[:9]) <= _LARGEST_BADGE for size in map(image.get, ("width", "height"))):
        return True
    own = [image, *takewhile(lambda box: len(box.children) == 1, islice(image.lineage(), 1, 3))]
    return any(_BADGE.search(marks(each)) for each in own) and not _BADGE.search(spec.element or "")


def matching(page: Page, spec: RuleSpec) -> Iterator[tuple[Node, Spot]]:
    """The pictures that a rule reaches, in page order, each with how well it fits."""
    if spec.label:
        for label in islice(find_labels(page, spec.label), _MOST_PICTURES):
            spot = in_context(page, spec, Spot(label.start, label.end, label=label.text), label.start)
            yield from ((node, spot) for node in _beside(label, spec.path))
        return
    chain = parse_chain(spec.element or "")
    fits = match_chain(page, chain, empty=True)
    nodes = (node for node in page.visible.tagged(chain[-1].tag) if node in fits)
    for node in islice(nodes, _MOST_PICTURES):
        spot = Spot(node.start, node.end).weighed(fits[node], notes.ELEMENT_DIFFERS)
        if not any(step.tokens for step in chain):
            spot = spot.weighed(0.8, notes.PICTURE_UNNAMED)
        yield node, spot.weighed(0.3 if not spec.aside and is_aside(page, node) else 1, notes.ASIDE)


def _beside(label: Label, notation: str | None) -> list[Node]:
    """The elements with no text that touch the label, under the ancestor that the path names."""
    path = parse_path(notation or "td < tr +1 > td")
    top = next(islice(label.node.lineage(), 0 if path.up == (TEXT,) else len(path.up), None), None)
    start, end = (label.end, label.after) if path.distance > 0 else (label.start - 1, label.start)
    empty = (each for each in (top.children if top else ()) if each.is_empty and start <= each.start <= end)
    return [each for each in empty if each.tag != "br" and (not each.is_block or each.tag in path.down[:1])]


def _read(page: Page, spec: RuleSpec, parameter: Parameter | None, caption: str, spot: Spot) -> Finding:
    """`before` holds the words that lead to the value in the caption, as in `Energy class B`."""
    found = _finding(spec, caption, spot)
    leads = (inflected(words).match(fold(caption)) for words in spec.before)
    if lead := next(filter(None, leads), None):
        return replace(found, text=caption[lead.end() :].strip(" :-–"))
    if spec.label or (parameter and parameter.type is not ValueType.TEXT and not spec.before):
        return found
    # With no label, a badge such as "Sale" may stand in the same place.
    if spec.before or len(spec.example or caption) <= _LONGEST_CODE < len(caption):
        return found.at_most(0.4, notes.UNLIKE_EXAMPLE)
    is_named = parse_chain(spec.element or "")[-1].tokens or len(caption) <= _LONGEST_CODE or caption == spec.example
    return found if is_named else found.at_most(DOUBTFUL, notes.PICTURE_UNNAMED)


def _finding(spec: RuleSpec, text: str, spot: Spot) -> Finding:
    return Finding(text, spot.relevance, rule=str(spec), label=spot.label, note=spot.note)
