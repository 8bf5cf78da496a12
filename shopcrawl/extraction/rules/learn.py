"""Learns a rule from one value on one page."""

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import bare_label, label_stem
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules.chain import parse_chain
from shopcrawl.extraction.rules.cues import among, telling_words
from shopcrawl.extraction.rules.occurrences import MOST_OCCURRENCES, Span, nearest_texts, occurrences
from shopcrawl.extraction.rules.picture_drafts import is_image, pictures_of
from shopcrawl.extraction.rules.places import ELEMENT, NAMED, Place, place_at, place_of_picture
from shopcrawl.extraction.rules.ranking import text_key
from shopcrawl.extraction.rules.rule import Rule
from shopcrawl.extraction.rules.sides import sides_typed
from shopcrawl.extraction.rules.spec import Cut, RuleSpec
from shopcrawl.extraction.values import type_name
from shopcrawl.extraction.values.wording import read_boolean

LONGEST_EXAMPLE = 5000
_MOST_PLACES, _MOST_OF_COUNTLESS = 25, 4
_MOST_WITNESSES = 2
_LONGEST_CAPTION = 30

NO_PICTURE_RULE = message(
    "learn.no_picture_rule", "no rule can single out this picture; in a gallery, take the first large one"
)


class LearnError(InputError):
    """No rule can be made from this example."""


def learn_rule(page: Page, value: str, label: str | None = None, *, parameter: Parameter | None = None) -> Rule:
    """A rule that finds, on the site's other pages, what `value` is on this one."""
    places = find_places(page, value, label, parameter)
    return Rule(spec_for(places, places[0], unsure=len(contenders(places)) > 1), parameter)


def find_places(page: Page, value: str, label: str | None, parameter: Parameter | None) -> list[Place]:
    """The places that print the value, best first. Raises LearnError where there is none."""
    value = squeeze(value)
    label = bare_label(label) if label else None
    if is_image(parameter):
        return _of_image(page, value, parameter)
    try:
        printed = _printed_places(page, value, label, parameter)
    except LearnError:
        if pictured := _pictured_places(page, value, label, parameter):
            return pictured
        raise
    # A caption often repeats a name or a brand, so it goes first only beside the parameter's own label.
    pictured = _pictured_places(page, value, label, parameter) if parameter and printed[0].worth < NAMED else []
    return [*(each for each in pictured if each.worth >= NAMED), *printed]


def _pictured_places(page: Page, value: str, label: str | None, parameter: Parameter | None) -> list[Place]:
    shown = pictures_of(page, value, parameter) if len(value) <= _LONGEST_CAPTION else []
    places = [place for node in shown if (place := place_of_picture(page, node, parameter))]
    if label:
        places = [each for each in places if label_stem(each.spec.label or "") == label_stem(label)]
    if read_boolean(value) and len(value) > 1:
        places = [each for each in places if each.spec.label]  # Any page has a tick somewhere.
    return sorted(places, key=lambda each: -each.worth)


def _printed_places(page: Page, value: str, label: str | None, parameter: Parameter | None) -> list[Place]:
    spans = _spans(page, value)
    found = (place_at(page, span, label, parameter) for span in _likeliest(page, spans, label, parameter))
    places = {str(place.spec): place for place in sorted(filter(None, found), key=lambda each: each.worth)}
    if places:
        return sorted(places.values(), key=lambda each: -each.worth)
    raise LearnError(_why_no_rule(page, value, spans, label, parameter))


def _of_image(page: Page, address: str, parameter: Parameter | None) -> list[Place]:
    if not (nodes := pictures_of(page, address, parameter)):
        raise LearnError(message("learn.no_picture", "no picture on the page has the address '{value}'", value=address))
    if not (places := [place for node in nodes if (place := place_of_picture(page, node, parameter))]):
        raise LearnError(NO_PICTURE_RULE)
    return [max(places, key=lambda each: each.worth)]


def contenders(places: list[Place]) -> list[Place]:
    """The best place, and the rows with other labels that are as good."""
    best = places[0]
    rivals = (each for each in places if (each.spec.label and best.spec.label) or (each.spec.side and best.spec.side))
    rows = [place for place in rivals if best.worth - place.worth < 0.5]
    distinct = {
        (text_key(place.spec.label or ""), place.spec.section, place.spec.side): place for place in reversed(rows)
    }
    return sorted(distinct.values(), key=places.index) or [best]


def spec_for(places: list[Place], chosen: Place, *, unsure: bool) -> RuleSpec:
    """The chosen place's rule. Good rules for the other places go under `also`, to confirm it."""
    good = (each for each in places if each.worth > ELEMENT - 0.5 or (unsure and each.spec.side))
    others = [place.spec for place in good if place is not chosen]
    # Once a row is known to be the right one, a row with another label merely happened to print the same.
    others = others if unsure or not chosen.spec.label else [other for other in others if not other.label]
    spares = [place.spec for place in places if place is not chosen and _is_spare(place.spec, chosen.spec)]
    others = list(dict.fromkeys([*others[:_MOST_WITNESSES], *spares[:_MOST_WITNESSES]]))
    also = tuple(other.model_copy(update={"example": None, "agrees": None}) for other in others)
    return chosen.spec.model_copy(update={"also": also, "unsure": unsure})


def _is_spare(spec: RuleSpec, row: RuleSpec) -> bool:
    """Whether a sentence tells what a row does, and may stand in for it: by the label's words, or in the headline."""
    if not row.label or row.is_in_text or not spec.is_in_text or spec.cut is not Cut.QUANTITY:
        return False
    cues = telling_words(" ".join((spec.label or "", *spec.before, *spec.of)))
    in_headline = any(step.tag == "h1" for step in parse_chain(spec.element)) if spec.element else False
    return among(cues, telling_words(row.label)) or (in_headline and bool(spec.of))


def _spans(page: Page, value: str) -> list[Span]:
    if not 0 < len(value) <= LONGEST_EXAMPLE:
        raise LearnError(
            message("learn.length", "an example is from 1 to {most} characters long", most=LONGEST_EXAMPLE)
        )
    spans = occurrences(page.visible, value)
    starts = {start for start, _ in spans}
    if spans := spans + [span for span in sides_typed(page, value) if span[0] not in starts]:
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

    return sorted(spans, key=promise)[: _MOST_PLACES if len(spans) < MOST_OCCURRENCES else _MOST_OF_COUNTLESS]


def _with_next_word(page: Page, span: Span) -> str:
    """The unit may have been left out of the example."""
    return page.visible.text[span[0] : min(page.visible.line(span[1] - 1)[1], span[1] + 12)]
