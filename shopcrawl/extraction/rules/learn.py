"""Learns a rule from one value on one page."""

from collections.abc import Iterator
from dataclasses import dataclass

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import bare_label, find_labels, label_stem
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import is_struck
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import drafts
from shopcrawl.extraction.rules.chain import parse_chain
from shopcrawl.extraction.rules.corroboration import offer_field
from shopcrawl.extraction.rules.occurrences import Span, label_guesses, nearest_texts, occurrences
from shopcrawl.extraction.rules.path import parse_path
from shopcrawl.extraction.rules.ranking import text_key
from shopcrawl.extraction.rules.rule import Rule
from shopcrawl.extraction.rules.spec import TAG_EDGE, Cut, RuleSpec
from shopcrawl.extraction.values import type_name

LONGEST_EXAMPLE = 5000
_MOST_PLACES = 25
_MOST_WITNESSES = 2
_CONTEXT_CHARS = 45
_LONGEST_LEAD = 12

# How well each kind of place is likely to hold on other pages.
NAMED, HEADLINE, PRICE_TAG, ROW, ELEMENT, PART_OF_ROW, TEXT, GUESS = 10.0, 6.0, 5.5, 5.0, 4.0, 3.0, 2.0, 1.0
CAPTION = 2.05
_CAPTIONED = ("price", "name", "sku")


class LearnError(InputError):
    """No rule can be made from this example."""


@dataclass(frozen=True)
class Place:
    """One occurrence of the example, with the best rule for it."""

    spec: RuleSpec
    worth: float
    """How likely the rule is to hold on other pages."""
    context: str
    """The text around the occurrence, to show a person."""


def learn_rule(page: Page, value: str, label: str | None = None, *, parameter: Parameter | None = None) -> Rule:
    """A rule that finds, on the site's other pages, what `value` is on this one."""
    places = find_places(page, value, label, parameter)
    return Rule(spec_for(places, places[0], unsure=len(contenders(places)) > 1), parameter)


def find_places(page: Page, value: str, label: str | None, parameter: Parameter | None) -> list[Place]:
    """The places that print the value, best first. Raises LearnError where there is none."""
    value = squeeze(value)
    spans = _spans(page, value)
    label = bare_label(label) if label else None
    found = (_best_place(page, span, label, parameter) for span in _likeliest(page, spans, label, parameter))
    places = {str(place.spec): place for place in sorted(filter(None, found), key=lambda each: each.worth)}
    if places:
        return sorted(places.values(), key=lambda each: -each.worth)
    raise LearnError(_why_no_rule(page, value, spans, label, parameter))


def place_at(page: Page, span: Span, label: str | None, parameter: Parameter | None) -> Place | None:
    """The best rule for the one occurrence that someone has pointed at."""
    return _best_place(page, span, bare_label(label) if label else None, parameter)


def contenders(places: list[Place]) -> list[Place]:
    """The best place, and the rows with other labels that are as good."""
    best = places[0]
    rows = [place for place in places if place.spec.label and best.spec.label and best.worth - place.worth < 0.5]
    distinct = {(text_key(place.spec.label or ""), place.spec.section): place for place in reversed(rows)}
    return sorted(distinct.values(), key=places.index) or [best]


def spec_for(places: list[Place], chosen: Place, *, unsure: bool) -> RuleSpec:
    """The chosen place's rule. Good rules for the other places go under `also`, to confirm it."""
    others = [place.spec for place in places if place is not chosen and place.worth > ELEMENT - 0.5]
    # Once a row is known to be the right one, a row with another label merely happened to print the same.
    others = others if unsure or not chosen.spec.label else [other for other in others if not other.label]
    also = tuple(other.model_copy(update={"example": None, "agrees": None}) for other in others[:_MOST_WITNESSES])
    return chosen.spec.model_copy(update={"also": also, "unsure": unsure})


def _spans(page: Page, value: str) -> list[Span]:
    if not 0 < len(value) <= LONGEST_EXAMPLE:
        raise LearnError(
            message("learn.length", "an example is from 1 to {most} characters long", most=LONGEST_EXAMPLE)
        )
    if spans := occurrences(page.visible, value):
        return spans
    nearest = ", ".join(f"'{text}'" for text in nearest_texts(page.visible, value[:200]))
    hint = message("learn.nearest_texts", "; the nearest texts are {texts}", texts=nearest) if nearest else ""
    raise LearnError(message("learn.absent", "'{value}' is not on the page{hint}", value=value, hint=hint))


def _why_no_rule(page: Page, value: str, spans: list[Span], label: str | None, parameter: Parameter | None) -> Message:
    printed = (Finding(_with_next_word(page, span), 1, label=label) for span in spans)
    if parameter and not any(parameter.read(each, page.language) for each in printed):
        kind = type_name(parameter.type, parameter.unit)
        return message(
            "learn.unfit", "'{value}' is no value of this parameter, which is of type {type}", value=value, type=kind
        )
    if all(is_aside(page, page.visible.holder(*span)) for span in spans):
        return message(
            "learn.only_aside",
            "'{value}' stands only in a menu or among other products; give this product's own value",
            value=value,
        )
    return message(
        "learn.no_rule",
        "'{value}' is on the page, but no rule can single it out{beside}; try another page or a 'css' rule",
        value=value,
        beside=message("learn.beside_label", " beside the label '{label}'", label=label) if label else "",
    )


def _likeliest(page: Page, spans: list[Span], label: str | None, parameter: Parameter | None) -> list[Span]:
    """The few occurrences worth trying: drafting is slow, and 'Ano' may be printed a hundred times."""
    names = [text_key(name) for name in ([label] if label else parameter.labels if parameter else ())]

    def promise(span: Span) -> tuple[bool, bool]:
        lead = text_key(page.visible.text[max(span[0] - 150, 0) : span[0]])
        return not any(name in lead for name in names), page.visible.line(span[0])[1] != span[1]

    return sorted(spans, key=promise)[:_MOST_PLACES]


def _best_place(page: Page, span: Span, label: str | None, parameter: Parameter | None) -> Place | None:
    visible, places = page.visible, []
    example = visible.between(*span)
    for draft, worth in (
        _drafts_with_label(page, span, label) if label else _drafts_without_label(page, span, parameter)
    ):
        agrees = page.once(offer_field, example) if "label" not in draft or draft["cut"] is Cut.PRICE else None
        spec = RuleSpec.model_validate(draft | {"example": example})
        found = Rule(spec, parameter).apply(page)
        if agrees and any(
            each.relevance >= ANSWERED and text_key(each.text) == text_key(example) for each in found[1:]
        ):
            found = Rule(spec.model_copy(update={"agrees": agrees}), parameter).apply(page)  # It settles a tie.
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


def _with_next_word(page: Page, span: Span) -> str:
    """The unit may have been left out of the example."""
    return page.visible.text[span[0] : min(page.visible.line(span[1] - 1)[1], span[1] + 12)]
