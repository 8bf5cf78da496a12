"""An edition is what one delivery held at one time. Each delivery keeps its last good one, and one that is held back.

The files are kept here and not on a disk, so that any machine can make one and the studio can serve it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from shopcrawl.store.deliveries.tables import addresses, editions, parts

_PART_BYTES = 2_000_000
"""Well under the largest packet that MariaDB takes."""


class Part(StrEnum):
    """Each is gzipped."""

    FILE = "file"
    VALUES = "values"
    CHANGES = "changes"


@dataclass(frozen=True)
class Edition:
    name: str
    is_held: bool
    facts: dict[str, Any]
    made_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: str = field(default_factory=lambda: uuid4().hex)


def edition_of(connection: sa.Connection, name: str, *, held: bool = False) -> Edition | None:
    row = connection.execute(sa.select(editions).filter_by(name=name, is_held=held)).mappings().first()
    return Edition(**row) if row else None


def edition_names(connection: sa.Connection) -> list[str]:
    return sorted(connection.scalars(sa.select(editions.c.name).distinct()))


def read_part(connection: sa.Connection, edition: Edition | None, kind: Part) -> bytes:
    """Read the edition and its part in one snapshot, since a delivery may replace both."""
    if edition is None:
        return b""
    query = sa.select(parts.c.content).filter_by(edition_id=edition.id, kind=kind.value).order_by(parts.c.number)
    return b"".join(connection.scalars(query))


def save_edition(connection: sa.Connection, edition: Edition, contents: Mapping[Part, bytes]) -> None:
    """It replaces a held one, and if it is good, the last good one too."""
    _delete(connection, (editions.c.name == edition.name) & (editions.c.is_held if edition.is_held else sa.true()))
    connection.execute(sa.insert(editions).values(vars(edition)))
    for kind, content in contents.items():
        for number, start in enumerate(range(0, len(content), _PART_BYTES)):
            key = {"edition_id": edition.id, "kind": kind.value, "number": number}
            connection.execute(sa.insert(parts).values(**key, content=content[start : start + _PART_BYTES]))


def promote(connection: sa.Connection, held: Edition) -> None:
    """Makes a held edition the good one, as of now."""
    _delete(connection, (editions.c.name == held.name) & (editions.c.id != held.id))
    connection.execute(sa.update(editions).filter_by(id=held.id).values(is_held=False, made_at=datetime.now(UTC)))


def forget(connection: sa.Connection, name: str) -> None:
    """Deletes a delivery's editions and address."""
    _delete(connection, editions.c.name == name)
    connection.execute(sa.delete(addresses).filter_by(name=name))


def _delete(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> None:
    if ids := list(connection.scalars(sa.select(editions.c.id).where(condition))):
        connection.execute(sa.delete(parts).where(parts.c.edition_id.in_(ids)))
        connection.execute(sa.delete(editions).where(editions.c.id.in_(ids)))
