"""The stored lessons. A change to them marks their site's values as due, in the same transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.lessons import Lesson, Lessons
from shopcrawl.extraction.lessons.reading import plain
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.learning.tables import due_lessons, lessons
from shopcrawl.store.snapshots import digest

_ID_LENGTH = 10


class State(StrEnum):
    LEARNED = "learned"
    REFUSED = "refused"
    PINNED = "pinned"
    """It stands in the site file, and this is a copy."""


@dataclass(frozen=True)
class StoredLesson:
    domain: str
    parameter: str
    lesson: Lesson
    place: int = 0
    """Among the site's lessons of this parameter."""
    state: str = State.LEARNED
    evidence: dict[str, Any] | None = None
    decided_by: str | None = None

    @property
    def id(self) -> str:
        """The same for every reading of the label, so that a refused one does not come back in another form."""
        return digest(repr((self.domain, self.parameter, self.lesson.category, plain(self.lesson.label))))[:_ID_LENGTH]


def load_lessons(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredLesson]:
    query = sa.select(lessons).where(*conditions).order_by(*lessons.c["domain", "parameter", "place", "id"])
    return [
        StoredLesson(row.domain, row.parameter, Lesson.model_validate(row.lesson), *row[-4:])
        for row in connection.execute(query)
    ]


def in_force(stored: Iterable[StoredLesson]) -> Lessons:
    """One site's lessons. Beside a pinned one, those that are only learned fill its gaps."""
    found, active = defaultdict(list), [each for each in stored if each.state != State.REFUSED]
    pinned = {each.parameter for each in active if each.state == State.PINNED and each.lesson.take != "nothing"}
    for each in sorted(active, key=lambda each: (each.state != State.PINNED, each.place)):
        gives_way = each.parameter in pinned and each.state != State.PINNED
        found[each.parameter].append(each.lesson.but(fallback=True) if gives_way else each.lesson)
    return found


def site_lessons(connection: sa.Connection, domain: str) -> Lessons:
    return in_force(load_lessons(connection, lessons.c.domain == domain))


def with_pins(stored: Sequence[StoredLesson], domain: str, pins: Lessons) -> list[StoredLesson]:
    """A site's lessons as they are once its file pins these. One that loses its pin has to be learned again."""
    evidence = {each.id: each.evidence for each in stored}
    listed = (
        StoredLesson(domain, key, each, place, State.PINNED) for key in pins for place, each in enumerate(pins[key])
    )
    pinned = {each.id: replace(each, evidence=evidence.get(each.id)) for each in listed}
    return [*pinned.values(), *(each for each in stored if each.state != State.PINNED and each.id not in pinned)]


def sync_pins(connection: sa.Connection, domain: str, pins: Lessons) -> None:
    stored = load_lessons(connection, lessons.c.domain == domain)
    replace_lessons(connection, stored, with_pins(stored, domain, pins))


def replace_lessons(connection: sa.Connection, old: Iterable[StoredLesson], new: Iterable[StoredLesson]) -> None:
    before, after = ({each.id: each for each in some} for some in (old, new))
    if gone := before.keys() - after.keys():
        connection.execute(sa.delete(lessons).where(lessons.c.id.in_(gone)))
    changed = [each for key, each in after.items() if each != before.get(key)]
    rows = [
        vars(each) | {"id": each.id, "lesson": each.lesson.to_mapping(), "state": str(each.state)} for each in changed
    ]
    upsert(connection, lessons, ["id"], rows)
    # New figures of the evidence change no value.
    effects = [
        {(each.domain, each.parameter, each.lesson, each.state) for each in some.values()} for some in (before, after)
    ]
    mark_due(connection, {(domain, key) for domain, key, _, _ in effects[0] ^ effects[1]})


def mark_due(connection: sa.Connection, due: Iterable[tuple[str, str]]) -> None:
    rows = [{"domain": domain, "parameter": key, "done": 0} for domain, key in sorted(due)]
    upsert(connection, due_lessons, ["domain", "parameter"], rows)


def has_due(database: Database) -> bool:
    with database.reading() as connection:
        return connection.execute(sa.select(due_lessons).limit(1)).first() is not None
