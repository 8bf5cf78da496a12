"""Answers to many values at once. Each lies over the values that it covers, so that it can be lifted again."""

from collections import defaultdict
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import UNSPELLED, Finding, Status
from shopcrawl.store.causes import ANY_SITE, ONCE, RIVALS, Likeness, dropped
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.models import answers
from shopcrawl.store.reasons import note_in, storable_reason, with_reasons
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.value import Presence, Value

_NOTES = ("reopened", "misfit", "suspicion")
_NUMBERS = ("number", "number2", "number3")
_CHANGED = (*_NOTES, *_NUMBERS, "unit", "value", "read_type", "read_unit", "presence", "decision", "decided_at")


@dataclass
class Answer:
    kind: str
    """That of its question: `page`, or one of the doubts about a product's value."""
    sites: str
    parameter: str | None
    cause: str
    forms: list[str]
    """Those that the person saw. With none it covers any, as for a spelling that is no choice."""
    note: Message | None
    action: str
    decided_by: str
    picked: int = 1
    text: str | None = None
    """The typed value. It holds only where `printed` stands."""
    printed: str | None = None
    taught: list[dict[str, Any]] = field(default_factory=list)
    """What it has added to the catalog; see `shop.review.spellings`."""
    decided_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: int = 0

    @property
    def stands(self) -> bool:
        """Whether it also holds for what later crawls bring."""
        return not self.cause.startswith(ONCE)

    @property
    def is_spelling(self) -> bool:
        """Whether it is about an unknown spelling. Which choice that is, the catalog remembers."""
        return self.cause.startswith(ANY_SITE)

    @property
    def only_parameter(self) -> str | None:
        """That which its values have, if they have one."""
        return None if self.cause.startswith(RIVALS) else self.parameter

    def rejects(self, value: Value) -> bool:
        """Giving a label to one parameter takes it from its rivals."""
        return self.action == Action.REJECTED or self.parameter not in (None, value.parameter)

    def covers(self, value: Value, likeness: Likeness) -> bool:
        if likeness.cause != self.cause or (self.forms and likeness.form not in self.forms):
            return False
        if self.action == Action.CORRECTED:
            return not self.is_spelling and fold(value.text) == fold(self.printed or "")
        return self.rejects(value) or str(self.picked) in (likeness.takeable or "")


def add_answer(connection: sa.Connection, answer: Answer) -> None:
    """Stores it, and sets its id."""
    row = with_reasons({name: cell for name, cell in vars(answer).items() if name != "id"})
    answer.id = (connection.execute(sa.insert(answers), row).inserted_primary_key or [0])[0]


def load_answers(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Answer]:
    """Those that have not been taken back, the latest first."""
    query = sa.select(answers).where(answers.c.withdrawn_at.is_(None), *conditions).order_by(answers.c.id.desc())
    rows: list[dict[str, Any]] = [{**row, "note": note_in(row, "note")} for row in connection.execute(query).mappings()]
    return [Answer(*(row[each.name] for each in fields(Answer))) for row in rows]


def withdraw_answer(connection: sa.Connection, answer: Answer, by: str) -> None:
    own = sa.update(answers).where(answers.c.id == answer.id)
    connection.execute(own.values(withdrawn_by=by, withdrawn_at=datetime.now(UTC)))


class StandingAnswers:
    """Answers pages' values as they are saved."""

    def __init__(self, connection: sa.Connection) -> None:
        self._answers: dict[str | None, list[Answer]] = defaultdict(list)
        for answer in load_answers(connection, answers.c.kind == "page", ~answers.c.cause.startswith(ONCE)):
            self._answers[answer.only_parameter].append(answer)

    def apply(self, value: Value, domain: str, parameter: Parameter | None) -> None:
        possible = self._answers[value.parameter] + self._answers[None]
        if not possible or not (likeness := value.likeness).cause:
            return
        for answer in possible:
            is_here = answer.sites == domain or answer.is_spelling
            if is_here and answer.covers(value, likeness) and lay_over(value, answer, parameter):
                return


def lay_over(value: Value, answer: Answer, parameter: Parameter | None) -> bool:
    """Decides the value as the answer says. False where it turns out not to fit."""
    before, meaning, is_kept = lifted(value), None, not answer.rejects(value)
    if answer.action == Action.CORRECTED:
        meaning = parameter.read(Finding(answer.text or "", 1), None, typed=True) if parameter else None
        if not meaning or meaning.note:
            return False
    elif answer.action == Action.ACCEPTED and answer.picked > 1:
        other = value.alternatives[answer.picked - 2]
        numbers = tuple(map(Decimal, other.get("numbers", ())))
        meaning = Finding(other["text"], 1, numbers=numbers, unit=other.get("unit"), value=other.get("value"))
    elif answer.is_spelling and value.value:
        # Of a list, only the word that is no choice goes. Any other doubt about it still waits.
        if value.relevance < UNSPELLED or dropped(value.text, value.value) > 1:
            return False
        is_kept = True
    value.decide(Status.CONFIRMED if is_kept else Status.REJECTED, answer.decided_at)
    if meaning:
        value.read_type, value.read_unit = CORRECTED, meaning.unit
        value.take_meaning(meaning)
    changed = [name for name in _CHANGED if getattr(value, name) != getattr(before, name)]
    if meaning or "read_type" in changed:
        # All of it, since a new unit in the catalog would convert the rest.
        changed += [*_NUMBERS, "unit", "value", "read_unit"]
    value.answer_id = answer.id
    value.unanswered = {name: _packed(getattr(before, name)) for name in changed}
    return True


def lifted(value: Value) -> Value:
    """The value as it would be without its answer."""
    before = {name: _unpacked(name, cell) for name, cell in (value.unanswered or {}).items()}
    if value.presence != Presence.EXCUSED:
        before.pop("presence", None)
    return replace(value, **before, answer_id=None, unanswered=None)


def to_read_again(value: Value) -> Value:
    """A page that yields a value is judged afresh, and a standing answer then applies again if it still fits.

    An answer about a suspect or reopened value does not stand, so it stays as a decision on this text.
    """
    if value.unanswered is None:
        return value
    is_single = value.presence == Presence.PRESENT and value.unanswered.keys() & {"reopened", "suspicion"}
    return value if is_single else lifted(value)


def _packed(cell: object) -> Any:
    if isinstance(cell, Message):
        return [str(cell), storable_reason(cell)]
    return str(cell) if isinstance(cell, Decimal | datetime) else cell


def _unpacked(name: str, cell: Any) -> Any:
    if isinstance(cell, list):
        return Message.restore(*cell)
    if cell is not None and name == "decided_at":
        return datetime.fromisoformat(cell)
    return Decimal(cell) if cell is not None and name in _NUMBERS else cell
