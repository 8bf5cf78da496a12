"""What the routes share. The names of fields are those of the command line's --json."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema

from shopcrawl.base.messages import reason_of
from shopcrawl.extraction.reports import plain_number

Number = Annotated[Decimal, PlainSerializer(plain_number), WithJsonSchema({"type": "number"})]
Hour = Annotated[dt.time, PlainSerializer(lambda time: f"{time:%H:%M}", str), WithJsonSchema({"type": "string"})]
Text = Annotated[str, Field(min_length=1, max_length=2000, pattern=r"^[^\x00]*$")]


def _reason(given: object) -> object:
    """A row has no `reason` of its own: its note carries the code."""
    return reason_of(given) if isinstance(given, str) else given


class Question(BaseModel):
    """A mistyped key is refused, for a filter that is passed over would give a wrong answer."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Failure(Answer):
    detail: str
    """The cause, in English unless the request names another `language`."""
    reason: str | None = None
    """A key for why a page was not fetched, such as `private`, `robots`, `status` or `slow`."""


class Reason(Answer):
    code: str
    """Names the note whatever its wording, such as `rule.other_model`."""
    arguments: dict[str, Any]
    """What the note's text is filled in with."""


class Noted(Answer):
    note: str | None
    """Why the relevance is not higher, or why it waits for review."""
    reason: Annotated[Reason | None, BeforeValidator(_reason)] = Field(validation_alias=AliasChoices("reason", "note"))
    """The note for programs. Null for one that an earlier release stored."""


class Converted(Answer):
    text: str
    """As printed."""
    numbers: list[Number]
    """In `unit`: one, the two ends of a range, or one for each side."""
    unit: str | None
    """The catalog's; a price's currency."""
    value: str | None
    """A text, the catalog's spelling of a choice, or `yes` or `no`."""


class Event(Noted):
    name: str
    type: str | None
    start: dt.date
    end: dt.date | None
    time: Hour | None
    """By the local clock, such as `19:30`."""
    end_time: Hour | None
    doors: Hour | None
    repeats: str | None
    """The RRULE of a series, whose first day is `start`."""
    city: str | None
    venue: str | None
    price: Number | None
    currency: str | None
    text: str
    url: str | None
    relevance: float
    status: Literal["accepted", "review", "confirmed"]
    method: str
