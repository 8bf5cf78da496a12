"""The best rule for one place on a page, and how likely it is to hold on other pages."""

from collections.abc import Iterator
from dataclasses import dataclass

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.labels import bare_label, find_labels, label_stem
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import is_struck
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import drafts
from shopcrawl.extraction.rules.chain import parse_chain
from shopcrawl.extraction.rules.corroboration import offer_field
from shopcrawl.extraction.rules.cues import is_in_sentence
from shopcrawl.extraction.rules.occurrences import Span, label_guesses
from shopcrawl.extraction.rules.path import parse_path
from shopcrawl.extraction.rules.picture_drafts import picture_drafts, value_of
from shopcrawl.extraction.rules.ranking import text_key
from shopcrawl.extraction.rules.rule import Rule
from shopcrawl.extraction.rules.spec import TAG_EDGE, Cut, RuleSpec

_CONTEXT_CHARS = 45
_LONGEST_LEAD = 12
# How well each kind of place is likely to hold on other pages.
NAMED, HEADLINE, PRICE_TAG, ROW, ELEMENT, PART_OF_ROW, TEXT, GUESS = 10.0, 6.0, 5.5, 5.0, 4.0, 3.0, 2.0, 1.0
CAPTION = 2.05
_EMPHASES = ("b", "strong", "em", "i", "u", "mark", "span")
_CAPTIONED = ("price", "name", "sku")


@dataclass(frozen=True)
class Place:
    """One occurrence of the example, with the best rule for it."""

    spec: RuleSpec
    worth: float
    """How likely the rule is to hold on other pages."""
    context: str
    """The text around the occurrence, to show a person."""


def place_of_picture(page: Page, node: Node, parameter: Parameter | None) -> Place | None:
    """The best rule for a picture's address, or for the value that it shows."""
    example = value_of(page, node, parameter)
    names = {label_stem(name) for name in parameter.labels} if parameter else set()
    places = []
    for draft in picture_drafts(page, node, parameter) if example else ():
        spec = RuleSpec.model_validate(draft | {"example": example})
        best = next(iter(page.once(_tried, spec, parameter)), None)
        if best and best.relevance >= ANSWERED and best.text == example:
            named = any(label_stem(each) in names for each in (spec.label or "", *spec.before))
            worth = NAMED * named + (ROW if spec.label else ELEMENT) - (best.relevance < TRUSTED) - 4 * spec.aside
            places.append(Place(spec, worth, f"{spec.label or ''} [{example}]"))
    return max(places, key=lambda each: each.worth, default=None)


def _tried(page: Page, spec: RuleSpec, parameter: Parameter | None) -> list[Finding]:
    """Like places give the same draft, so it is kept with `page.once`."""
    return Rule(spec, parameter).apply(page)


def place_at(page: Page, span: Span, label: str | None, parameter: Parameter | None) -> Place | None:
    """The best rule for one occurrence of the example."""
    label = bare_label(label) if label else None
    visible, places = page.visible, []
    example = visible.between(*span)
    for draft, worth in (
        _drafts_with_label(page, span, label) if label else _drafts_without_label(page, span, parameter)
    ):
        agrees = page.once(offer_field, example) if "label" not in draft or draft["cut"] is Cut.PRICE else None
        spec = RuleSpec.model_validate(draft | {"example": example})
        found = page.once(_tried, spec, parameter)
        if agrees and any(
            each.relevance >= ANSWERED and text_key(each.text) == text_key(example) for each in found[1:]
        ):
            found = page.once(_tried, spec.model_copy(update={"agrees": agrees}), parameter)  # It settles a tie.
        best = next(iter(found), None)
        if best and best.relevance >= ANSWERED and text_key(best.text) == text_key(example):
            spec = spec.model_copy(update={"agrees": agrees})
            lead = visible.text[max(span[0] - _CONTEXT_CHARS, 0) : span[0]]
            context = f"{lead}[{example}]{visible.text[span[1] : span[1] + 15]}"
            places.append(
                Place(
                    spec, worth - (best.relevance < TRUSTED) * 0.9 - _penalty(page, span), context.replace("\n", " | ")
                )
            )
    return max(places, key=lambda each: each.worth, default=None)


def _drafts_with_label(page: Page, span: Span, label: str) -> Iterator[tuple[drafts.RuleKeys, float]]:
    if draft := drafts.from_label(page, span, label):
        yield draft, NAMED + _row_worth(draft)
    elif draft := drafts.from_label_in_prose(page, span, label):
        yield draft, NAMED + TEXT


def _drafts_without_label(
    page: Page, span: Span, parameter: Parameter | None
) -> Iterator[tuple[drafts.RuleKeys, float]]:
    names = {label_stem(name) for name in parameter.labels} if parameter else set()
    node = page.visible.holder(*span)
    in_headline = any(each is page.headline for each in node.lineage())
    for label, marked in dict.fromkeys(label_guesses(page, span)):
        named = label_stem(label) in names
        if (named or (marked and not in_headline)) and (draft := drafts.from_label(page, span, label)):
            if named or not _is_caption(page, span, draft, parameter):
                yield draft, NAMED * named + _row_worth(draft) - _remoteness(draft)
            else:
                yield draft, CAPTION
    draft = drafts.from_element(page, span)
    if draft["cut"] is not Cut.QUANTITY:
        yield draft, _element_worth(page, span, draft, in_headline)
    if draft["cut"] is not Cut.PRICE:
        text = drafts.from_text(page, span)
        cues = {label_stem(cue) for cue in (*text["before"], *text["after"])}
        yield text, TEXT + 0.5 * in_headline + (text["cut"] is Cut.QUANTITY) * 0.3 + 2 * bool(cues & names)


def _is_caption(page: Page, span: Span, draft: drafts.RuleKeys, parameter: Parameter | None) -> bool:
    """Whether the label is no real one: beside a name, a price or a code there is mostly a slogan or a discount."""
    label = draft["label"]
    field = parameter.name if parameter else page.once(offer_field, page.visible.between(*span))
    if draft["cut"] is not Cut.PRICE and field not in _CAPTIONED:
        return False
    if any(map(str.isdigit, label)) or ":" in label:
        return True
    in_cells = not {"td", "th", "dt"}.isdisjoint(parse_path(draft["path"]).up)
    colon = any(":" in page.visible.text[each.end : each.after] for each in find_labels(page, label))
    return not (in_cells or colon or pattern("<<price_labels|current|sku_labels|gtin_labels>>").search(fold(label)))


def _row_worth(draft: drafts.RuleKeys) -> float:
    return ROW if draft["cut"] in (Cut.WHOLE, Cut.PRICE) else PART_OF_ROW


def _remoteness(draft: drafts.RuleKeys) -> float:
    """A penalty for a label above or after the value; one right before it is likelier."""
    return 0.6 * ("[=]" in draft["path"] or " -" in draft["path"])


def _element_worth(page: Page, span: Span, draft: drafts.RuleKeys, in_headline: bool) -> float:
    node = page.visible.holder(*span)
    chain = parse_chain(draft["element"])
    fills = 2 * (span[1] - span[0]) > node.end - node.start or (
        span[0] == node.start and (draft["cut"] is not Cut.PART or draft["after"] == [TAG_EDGE])
    )
    # A short word may lead to the value, as in "by Jo Nesbø".
    fills = fills or (span[1] == node.end and span[0] - node.start <= _LONGEST_LEAD and not in_headline)
    if in_headline and fills:
        return HEADLINE
    if (
        not chain[-1].tokens
        and node.tag in _EMPHASES
        and draft["cut"] is not Cut.PRICE
        and is_in_sentence(page.visible, node.start, node.end)
    ):
        return GUESS  # On the next page, other words are in bold.
    if not drafts.is_only_match(page, node, chain):
        return TEXT + 0.1 if draft["cut"] is Cut.PRICE else GUESS
    if draft["cut"] is Cut.PRICE:
        return PRICE_TAG if chain[-1].tokens else ELEMENT
    return (ELEMENT if chain[-1].tokens or len(chain) > 1 else TEXT) if fills else GUESS


def _penalty(page: Page, span: Span) -> float:
    node = page.visible.holder(*span)
    hidden = any(each.hides_itself for each in node.lineage())
    after_headline = span[0] - (page.headline.start if page.headline else 0)
    distance = (after_headline if after_headline >= 0 else -3 * after_headline) / (len(page.visible.text) * 3 + 1)
    return 4 * is_aside(page, node) + 2 * is_struck(node) + 0.4 * hidden + 0.3 * distance
