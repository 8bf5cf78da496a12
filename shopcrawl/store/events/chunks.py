"""Databases limit the number of a statement's parameters."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import sqlalchemy as sa

_CHUNK = 500


def chunks(keys: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(keys)
    return iter(lambda: list(islice(rest, _CHUNK)), [])


def rows_with(
    connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], column: sa.Column[Any], keys: Iterable[Any]
) -> Iterator[sa.RowMapping]:
    for chunk in chunks(keys):
        yield from connection.execute(query.where(column.in_(chunk))).mappings()
