"""Writes and reads the entries. Each is added in the transaction of its decision."""

from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.files.recording import FileChange, made_entries, remarks, take_changes
from shopcrawl.store.ledger.tables import ledger

_LONGEST_TEXT = 1000


class Kind(StrEnum):
    VALUE = "value"
    """On a product's value. This and the next three are also the subjects of the table of decisions."""
    PAGE = "page"
    MATCH = "match"
    PUSH = "push"
    ANSWER = "answer"
    LESSON = "lesson"
    COLUMN = "column"
    CHANGE = "change"
    """A site's change is accepted."""
    EDIT = "edit"
    """Of the workspace's files."""
    EVENT = "event"
    EVENT_ANSWER = "event_answer"


@dataclass
class Entry:
    kind: str
    action: str
    made_by: str
    domain: str | None = None
    product_id: int | None = None
    url: str | None = None
    parameter: str | None = None
    text: str | None = None
    """The value, the event's name, or the details of an edit."""
    ref: int | None = None
    """The id of the decision or answer in the table of its kind."""
    state: dict[str, Any] = field(default_factory=dict)
    """What else its undoing needs; the module of `shop.undoing` for its kind says what."""
    made_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    undone_by: str | None = None
    undone_at: datetime | None = None
    id: int = 0

    @property
    def files(self) -> list[FileChange]:
        return [FileChange(*each) for each in self.state.get("files", ())]


def add_entry(connection: sa.Connection, entry: Entry) -> None:
    """The files that have changed since the last entry belong to this one."""
    if files := take_changes():
        entry.state = entry.state | remarks() | {"files": files}
        remarks().clear()
    entry.kind, entry.action, entry.text = str(entry.kind), str(entry.action), entry.text and entry.text[:_LONGEST_TEXT]
    row = {name: cell for name, cell in vars(entry).items() if name != "id"}
    entry.id = (connection.execute(sa.insert(ledger), row).inserted_primary_key or [0])[0]
    made_entries().append(entry.id)


def load_entries(
    connection: sa.Connection, *conditions: sa.ColumnElement[bool], offset: int = 0, most: int | None = None
) -> list[Entry]:
    """The latest first."""
    query = sa.select(*(ledger.c[each.name] for each in fields(Entry))).where(*conditions).order_by(ledger.c.id.desc())
    return [Entry(*row) for row in connection.execute(query.offset(offset).limit(most))]


def mark_undone(connection: sa.Connection, by: str, *conditions: sa.ColumnElement[bool]) -> datetime:
    own = sa.update(ledger).where(ledger.c.undone_at.is_(None), *conditions)
    connection.execute(own.values(undone_by=by, undone_at=(now := datetime.now(UTC))))
    return now
