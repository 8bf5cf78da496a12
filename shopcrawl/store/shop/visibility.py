"""Whether the platforms' feeds may hold an imported column, as the user has decided."""

from collections.abc import Collection
from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.tables import column_choices


class Choice(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    INHERITED = "inherited"
    """Not decided yet: it was stored by a release that published every column."""


def load_choices(connection: sa.Connection) -> dict[str, Choice]:
    """By the column's name, in each spelling that was stored at the time."""
    return {row.name: Choice(row.choice) for row in connection.execute(sa.select(column_choices))}


def write_choice(connection: sa.Connection, names: Collection[str], choice: Choice) -> None:
    upsert(connection, column_choices, ["name"], [{"name": name, "choice": choice.value} for name in names])


def forget_choices(connection: sa.Connection, names: Collection[str]) -> None:
    for some in chunks(names):
        connection.execute(sa.delete(column_choices).where(column_choices.c.name.in_(some)))
