"""What an operator has done and not yet saved, and the lesson that each step stands for."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.rules.learn import LONGEST_EXAMPLE
from shopcrawl.extraction.rules.occurrences import occurrences
from shopcrawl.extraction.rules.picture_drafts import is_image, value_of
from shopcrawl.studio.embedding import Point, Span, offset_of
from shopcrawl.studio.embedding.places import numbered
from shopcrawl.studio.words import RefusalError
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.pointing import clicked_label, clicked_picture, clicked_value, selected

Url = Annotated[str, Field(max_length=4000), AfterValidator(clean_url)]
Name = Annotated[str, Field(max_length=64)]
_LONGEST_LABEL = 200


class Gesture(BaseModel):
    """A click at `start`, or a selection from there to `end`."""

    model_config = ConfigDict(frozen=True)
    start: Point
    end: Point | None = None


class Step(BaseModel):
    model_config = ConfigDict(frozen=True)
    action: Literal["teach", "absent", "narrow", "forget"] = "teach"
    url: Url
    digest: Name
    parameter: Name
    value: Gesture | str = ""
    label: Gesture | str = ""
    category: Name | None = None


def lesson_of(step: Step, page: Page, parameter: Parameter) -> Lesson:
    if isinstance(step.value, Gesture) and (pictured := _picture_lesson(step, step.value, page, parameter)):
        return pictured
    span = _value_span(step, step.value, page, parameter) if isinstance(step.value, Gesture) else None
    value = page.visible.between(*span) if span else squeeze(str(step.value))
    if not value:
        raise RefusalError("teach.errors.no_text")
    if len(value) > LONGEST_EXAMPLE:
        raise RefusalError("teach.errors.long", most=LONGEST_EXAMPLE)
    return Lesson(page, step.parameter, value, _label(step.label, page), step.category, span)


def _picture_lesson(step: Step, gesture: Gesture, page: Page, parameter: Parameter) -> Lesson | None:
    """None where the gesture means a text."""
    picture = None if gesture.end else clicked_picture(page, numbered(page, gesture.start.node), parameter)
    if picture and (value := value_of(page, picture, parameter)):
        return Lesson(page, step.parameter, value, category=step.category, picture=picture)
    if is_image(parameter):
        raise RefusalError("teach.pictures.none")
    if picture and picture.tag in ("img", "svg", "i"):
        raise RefusalError("teach.pictures.mute")
    return None


def _value_span(step: Step, gesture: Gesture, page: Page, parameter: Parameter) -> Span:
    offset = offset_of(page, gesture.start)
    if gesture.end:
        return selected(page, offset, offset_of(page, gesture.end))
    return clicked_value(page, numbered(page, gesture.start.node), offset, step.parameter, parameter)


def _label(given: Gesture | str, page: Page) -> str | None:
    if not given:
        return None
    if isinstance(given, str):
        label = squeeze(given)
    elif given.end:
        label = page.visible.between(*selected(page, offset_of(page, given.start), offset_of(page, given.end)))
    else:
        node = numbered(page, given.start.node)
        label = page.visible.between(*clicked_label(page, node, offset_of(page, given.start)))
    if len(label) > _LONGEST_LABEL or not any(map(str.isalpha, label)):
        raise RefusalError("teach.errors.no_label")
    if isinstance(given, str) and not occurrences(page.visible, label):
        raise RefusalError("teach.errors.absent", text=label)
    return label
