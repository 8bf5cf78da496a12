"""One stored value: what was read, what has happened to it since, and the status that follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self

import sqlalchemy as sa

from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding, Status
from shopcrawl.store import models
from shopcrawl.store.columns import storable_number
from shopcrawl.store.database import upsert

NO_LONGER_YIELDED = "The page no longer yields this value."
OUT_OF_RANGE = "The numbers cannot be stored: one is too large or too small, or there are more than three."
SUSPECT = "Suspect: "


class Presence(StrEnum):
    PRESENT = "present"
    MISSING = "missing"
    EXCUSED = "excused"
    """Missing, and a person has decided on it since."""


@dataclass
class Value:
    page_id: int
    parameter: str
    text: str
    label: str | None
    language: str | None
    read_type: str | None
    """The parameter's type when the text was read."""
    read_unit: str | None
    """Its unit then, which is what a bare number means."""
    relevance: float
    method: str
    rule: str | None
    note: str | None
    alternatives: list[dict[str, Any]]
    snapshot_id: int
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
    reopened: str | None = None
    """Why it waits for a person whatever later crawls find. A suspicion is a first line of its own."""
    misfit: str | None = None
    """Why it is not a sure value of the parameter as that is defined now."""

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        return cls(*(row[name] for name in _FIELDS))

    def row(self) -> dict[str, Any]:
        status = self.status
        return vars(self) | {"status": status, "review_note": self._hold if status is Status.REVIEW else None}

    @property
    def status(self) -> Status:
        if self.decision == Status.REJECTED:
            return Status.REJECTED
        if self.relevance < ANSWERED and not self.decision and not self.besides_suspicion:
            return Status.SUGGESTED
        if self._hold:
            return Status.REVIEW
        if self.decision:
            return Status.CONFIRMED
        return Status.ACCEPTED if self.relevance >= TRUSTED else Status.REVIEW

    @property
    def _hold(self) -> str | None:
        return self.misfit or (NO_LONGER_YIELDED if self.presence == Presence.MISSING else self._reason)

    @property
    def _reason(self) -> str | None:
        return self.reopened and self.reopened.replace("\n", " ").strip()

    @property
    def suspicion(self) -> str | None:
        """What speaks against its numbers."""
        if not self.reopened or not self.reopened.startswith(SUSPECT):
            return None
        return self.reopened.partition("\n")[0].removeprefix(SUSPECT).removesuffix(".")

    @property
    def besides_suspicion(self) -> str | None:
        """The rest of `reopened`."""
        return (self.reopened.partition("\n")[2] or None) if self.reopened and self.suspicion else self.reopened

    def suspect(self, cause: str | None) -> None:
        """None clears it."""
        rest = self.besides_suspicion
        self.reopened = f"{SUSPECT}{' '.join(cause.split())}.\n{rest or ''}" if cause else rest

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
        self.decision, self.decided_at, self.reopened = decision, at, None
        if decision is Status.CONFIRMED:
            self.misfit = None
        if self.presence == Presence.MISSING:
            self.presence = Presence.EXCUSED


_FIELDS = [field.name for field in fields(Value)]


def write_values(connection: sa.Connection, values: Iterable[Value]) -> None:
    upsert(connection, models.values, ["page_id", "parameter"], [value.row() for value in values])
