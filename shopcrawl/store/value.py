"""One stored value: what was read, what has happened to it since, and the status that follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self

import sqlalchemy as sa

from shopcrawl.base.messages import Message, as_message, joined, message
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding, Status
from shopcrawl.store import models
from shopcrawl.store.causes import Likeness, Said, cause_of, form_of, whole_options
from shopcrawl.store.columns import storable_number, storable_text
from shopcrawl.store.database import upsert
from shopcrawl.store.prices.points import note_verdicts, note_visits
from shopcrawl.store.reasons import note_in, storable_reason, with_reasons

NO_LONGER_YIELDED = message("value.no_longer_yielded", "The page no longer yields this value.")
OUT_OF_RANGE = message(
    "value.unstorable", "The numbers cannot be stored: one is too large or too small, or there are more than three."
)
NO_PARAMETER = message("value.no_parameter", "Its parameter is no longer in the catalog.")
_UNCONVERTED = (None, "catalog.misfit", OUT_OF_RANGE.code)
_NOTES = ("note", "reopened", "misfit", "suspicion")


class Presence(StrEnum):
    PRESENT = "present"
    MISSING = "missing"
    EXCUSED = "excused"
    """Missing, and a person has decided on it since."""


@dataclass
class Value:
    page_id: int
    """The row of its page, or of its item where the page has several."""
    parameter: str
    text: str
    label: str | None
    language: str | None
    read_type: str | None
    """The parameter's type when the text was read."""
    read_unit: str | None
    """The parameter's unit when the text was read. A number printed with no unit stays in this one."""
    relevance: float
    method: str
    rule: str | None
    note: str | None
    """The reader's doubt about the text."""
    alternatives: list[dict[str, Any]]
    """The page's other candidates, as `alternative` gives them."""
    snapshot_id: int
    """The page as it was when it last yielded the value, or when a person decided on it."""
    run_id: int
    found_at: datetime
    seen_at: datetime
    number: Decimal | None = None
    number2: Decimal | None = None
    number3: Decimal | None = None
    unit: str | None = None
    value: str | None = None
    presence: str = Presence.PRESENT
    decision: str | None = None
    decided_at: datetime | None = None
    reopened: Message | None = None
    """Why it waits for a person whatever later crawls find."""
    misfit: str | None = None
    """Why it is not a sure value of the parameter as that is defined now."""
    suspicion: Message | None = None
    """How it is out of line with the page's earlier values, or with other pages."""
    pdf_page: int | None = None
    answer_id: int | None = None
    """The answer to many values that gave it its `decision`."""
    unanswered: dict[str, Any] | None = None
    """What that answer has changed, as it was before; see `store.answers`."""

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        cells: list[Any] = [note_in(row, name) if name in _NOTES else row[name] for name in _FIELDS]
        return cls(*cells)

    def row(self) -> dict[str, Any]:
        status = self.status
        review_note = self._review_note if status is Status.REVIEW else None
        return with_reasons(vars(self) | {"status": status, "review_note": review_note} | self.likeness._asdict())

    @property
    def likeness(self) -> Likeness:
        """What it has in common with other values that wait for review."""
        if self.status is not Status.REVIEW:
            return Likeness()
        note = self._review_note or self.note
        if self.presence == Presence.MISSING and not self.misfit:
            # Keeping a value that has left its page must not vouch for one that was never sure.
            was_sure = (self.relevance >= TRUSTED or self.decision) and not self.suspicion and not self.reopened
            return Likeness(cause_of(note, once=True), "sure" if was_sure else "unsure", "1" if was_sure else "")
        readings = [Said(self.text, self.label, list(map(float, self.numbers)), self.unit, self.value)]
        readings += map(_said, self.alternatives)
        takeable = whole_options(readings[:2], self.read_type, self.language, readings[2:])
        if self.misfit and as_message(self.misfit).code in _UNCONVERTED:
            takeable = ""
        form = form_of(joined([note, self.note]), self.read_type, readings[:2], self.method, takeable)
        return Likeness(cause_of(note, once=bool(self.suspicion or self.reopened)), form, takeable)

    @property
    def status(self) -> Status:
        if self.decision == Status.REJECTED:
            return Status.REJECTED
        if self.relevance < ANSWERED and not self.decision and not self.reopened:
            return Status.SUGGESTED
        if self.misfit and as_message(self.misfit).code == NO_PARAMETER.code:
            return Status.SUGGESTED
        if self._review_note:
            return Status.REVIEW
        if self.decision:
            return Status.CONFIRMED
        return Status.ACCEPTED if self.relevance >= TRUSTED else Status.REVIEW

    @property
    def _review_note(self) -> Message | None:
        """Why it waits for review however surely it was read."""
        if self.misfit:
            return as_message(self.misfit)
        if self.presence == Presence.MISSING:
            return NO_LONGER_YIELDED
        if self.suspicion:
            return joined([message("value.suspect", "Suspect: {cause}.", cause=self.suspicion), self.reopened])
        return self.reopened

    @property
    def is_sound(self) -> bool:
        """Whether later numbers may be measured against its own, even if the page has stopped yielding it."""
        trusted = self.decision == Status.CONFIRMED if self.decision else self.relevance >= TRUSTED
        return trusted and self.number is not None and not self.misfit and not self.suspicion

    @property
    def numbers(self) -> list[Decimal]:
        return [number for number in (self.number, self.number2, self.number3) if number is not None]

    @property
    def meaning(self) -> tuple[object, ...]:
        return self.number, self.number2, self.number3, self.unit, self.value

    def take_meaning(self, finding: Finding) -> None:
        numbers = [storable_number(number) for number in finding.numbers]
        if None in numbers or len(numbers) > 3:
            self.misfit = OUT_OF_RANGE
            return
        self.number, self.number2, self.number3 = [*numbers, None, None, None][:3]
        self.unit, self.value, self.misfit = finding.unit, finding.value, None

    def decide(self, decision: Status, at: datetime) -> None:
        self.decision, self.decided_at = decision, at
        self.reopened = self.suspicion = self.answer_id = self.unanswered = None
        if decision is Status.CONFIRMED:
            self.misfit = None
        if self.presence == Presence.MISSING:
            self.presence = Presence.EXCUSED


_FIELDS = [field.name for field in fields(Value)]


def alternative(finding: Finding) -> dict[str, Any]:
    """A finding as JSON data, without its empty fields. `reason` has the code of its `note`."""
    data = vars(finding) | {"numbers": list(map(str, finding.numbers)), "reason": storable_reason(finding.note)}
    return {
        name: storable_text(field) if isinstance(field, str) else field
        for name, field in data.items()
        if field not in (None, [])
    }


def _said(found: dict[str, Any]) -> Said:
    numbers = list(map(float, found.get("numbers", ())))
    return Said(found["text"], found.get("label"), numbers, found.get("unit"), found.get("value"))


def write_values(
    connection: sa.Connection, values: Iterable[Value], visited: Mapping[int, datetime | None] | None = None
) -> None:
    """A crawl names the items that it has `visited`, and gives all their values; see `note_visits`."""
    rows = [value.row() for value in values]
    upsert(connection, models.values, ["page_id", "parameter"], rows)
    if visited is None:
        note_verdicts(connection, rows)
    else:
        note_visits(connection, rows, visited)
