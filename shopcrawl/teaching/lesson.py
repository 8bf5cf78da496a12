"""One example, and what on its page it means."""

from dataclasses import dataclass, replace

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.rules import LearnError, Place, find_places
from shopcrawl.extraction.rules.cues import is_in_sentence
from shopcrawl.extraction.rules.learn import LONGEST_EXAMPLE, NO_PICTURE_RULE
from shopcrawl.extraction.rules.occurrences import Span, occurrences, printed_price
from shopcrawl.extraction.rules.picture_drafts import is_image
from shopcrawl.extraction.rules.places import place_at, place_of_picture
from shopcrawl.extraction.rules.sides import printed_side
from shopcrawl.extraction.values import ValueType, find_quantities


@dataclass(frozen=True)
class Lesson:
    """One example: a parameter's value on one page."""

    page: Page
    parameter: str
    value: str
    label: str | None = None
    category: str | None = None
    span: Span | None = None
    """Where in the visible text the value was pointed at."""
    picture: Node | None = None
    """The picture or icon that was pointed at."""


def as_printed(lesson: Lesson, parameter: Parameter) -> Lesson:
    """The lesson with its value as a rule finds it."""
    page, value = lesson.page, squeeze(lesson.value)
    if is_image(parameter) and not lesson.picture:
        return replace(lesson, value=find_places(page, value, None, parameter)[0].spec.example or value)
    if parameter.type is ValueType.PRICE and not lesson.span:
        return replace(lesson, value=printed_price(page, value))
    if parameter.type not in MEASURED or lesson.picture or not 0 < len(value) <= LONGEST_EXAMPLE:
        return lesson
    # Taken with the words that follow it in a sentence, an amount would be found on no other page.
    found = find_quantities(value, page.language)
    if len(found) == 1 and not found[0].start and found[0].dimension and value[found[0].end :][:1] == " ":
        spans = [lesson.span] if lesson.span else occurrences(page.visible, value)
        if spans and all(is_in_sentence(page.visible, *span) for span in spans):
            span = lesson.span and (lesson.span[0], lesson.span[0] + found[0].end)
            return replace(lesson, value=value[: found[0].end], span=span)
    return lesson if lesson.span else replace(lesson, value=printed_side(page, value))


def pointed_place(lesson: Lesson, parameter: Parameter) -> Place | None:
    if not lesson.picture:
        return place_at(lesson.page, lesson.span, lesson.label, parameter) if lesson.span else None
    if not (place := place_of_picture(lesson.page, lesson.picture, parameter)):
        raise LearnError(NO_PICTURE_RULE)
    return place
