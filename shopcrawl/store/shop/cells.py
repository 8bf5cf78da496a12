"""What pushes remember of the cells of the shop's own table."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.shop.tables import cells

_KEY = ("product_id", "parameter", "target")


class ConflictStatus(StrEnum):
    """What is to become of a cell that someone else has changed."""

    WAITING = "waiting"
    OVERWRITE = "overwrite"
    KEEP = "keep"


@dataclass(frozen=True)
class PushedCell:
    product_id: int
    parameter: str
    target: str
    """A digest of the database, the table and the column."""
    place: str
    """`table.column`, for people."""
    pushed: str | None = None
    """The value that a push last committed."""
    imported: str | None = None
    """The shop's imported value at that time, to tell whether a later import has brought another."""
    holds: str | None = None
    """In a conflict, the value that someone else has put there."""
    wanted: str | None = None
    """In a conflict, the settled value."""
    verdict: str | None = None
    """A `ConflictStatus`; None where there is no conflict."""
    pending: str | None = None
    """The value that a push was about to commit. It stays if that push is killed, before the commit or after it."""
    pending_imported: str | None = None
    """What `imported` becomes if that commit happened."""


def load_cells(connection: sa.Connection, ids: Collection[int], targets: Collection[str]) -> list[PushedCell]:
    query = sa.select(cells).where(cells.c.product_id.in_(ids), cells.c.target.in_(targets))
    return [PushedCell(**row) for row in connection.execute(query).mappings()]


def write_cells(connection: sa.Connection, changed: Iterable[PushedCell], *columns: str) -> None:
    """Writes only these columns, so that what a decision or another push has stored in the others stays."""
    rows = [{name: getattr(cell, name) for name in (*_KEY, "place", *columns)} for cell in changed]
    upsert(connection, cells, _KEY, rows)


def confirm_pending(connection: sa.Connection, committed: Iterable[PushedCell]) -> None:
    """The shop's table has taken these cells' pending values, which also ends their conflicts."""
    ended = dict.fromkeys(("holds", "wanted", "verdict"))
    _end_pending(
        connection, [(each, {"pushed": each.pending, "imported": each.pending_imported} | ended) for each in committed]
    )


def drop_pending(connection: sa.Connection, uncommitted: Iterable[PushedCell]) -> None:
    _end_pending(connection, [(each, {}) for each in uncommitted])


def _end_pending(connection: sa.Connection, changes: list[tuple[PushedCell, dict[str, Any]]]) -> None:
    """Skips a cell for which another push has meanwhile announced another value."""
    tested = (*_KEY, "pending")
    statement = sa.update(cells).where(*(cells.c[name] == sa.bindparam(f"its_{name}") for name in tested))
    rows = [{f"its_{name}": getattr(cell, name) for name in tested} | columns for cell, columns in changes]
    if rows:
        connection.execute(statement.values(pending=None, pending_imported=None), rows)
