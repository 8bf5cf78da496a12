"""The catalog as the database knows it, and keeping that and the stored values in step with the file."""

from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import partial
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.values import ValueType
from shopcrawl.store.conversion import refit, reread_bare, shelve
from shopcrawl.store.database import upsert
from shopcrawl.store.models import ROOT, categories, pages, parameters, values
from shopcrawl.store.names import remember_names
from shopcrawl.store.value import Value, write_values

_CHUNK = 2000


class Definitions:
    """The definitions of some parameters. They have no idle names, so two are equal when they read a text alike."""

    def __init__(self, connection: sa.Connection, keys: Collection[str]) -> None:
        live = connection.execute(sa.select(categories.c.category, categories.c.parent).where(~categories.c.retired))
        self._parents: dict[str, str | None] = {row.category: row.parent for row in live}
        rows = connection.execute(sa.select(parameters).where(parameters.c.parameter.in_(keys))).all()
        self._live = {(row.category, row.parameter): _definition(row) for row in rows if not row.retired}
        self._retired = {row.parameter for row in rows if row.retired}

    def definition(self, category: str | None, key: str) -> Parameter | None:
        """The category's own definition of the key, or else the one that it inherits."""
        while category is not None:
            if own := self._live.get((category, key)):
                return own
            category = self._parents.get(category)
        return self._live.get((ROOT, key))

    def lineage(self, category: str | None) -> tuple[str | None, ...]:
        """The category, its ancestors, then None."""
        return (category, *self.lineage(self._parents.get(category))) if category else (None,)

    def is_retired(self, category: str | None, key: str) -> bool:
        """Whether the parameter has been deleted, or moved to where this category does not inherit it."""
        return key in self._retired and self.definition(category, key) is None

    def differences(self, other: "Definitions") -> Iterator[str]:
        """The keys that may mean something else in some category."""
        moved = self._parents != other._parents
        for category, key in self._live.keys() | other._live.keys():
            if self._live.get((category, key)) != other._live.get((category, key)) or (moved and category != ROOT):
                yield key


def sync_catalog(connection: sa.Connection, catalog: Catalog) -> None:
    before = Definitions(connection, catalog.parameter_keys)
    remember_names(connection, catalog)
    _replace(connection, categories, list(_category_rows(catalog)))
    _replace(connection, parameters, list(_parameter_rows(catalog)))
    after = Definitions(connection, catalog.parameter_keys)
    if keys := set(after.differences(before)):
        for category in connection.scalars(sa.select(pages.c.category).distinct()).all():
            for key in keys:
                parameter = after.definition(category, key)
                if parameter and parameter != before.definition(category, key):
                    _change(connection, category, key, partial(refit, parameter=parameter))
    _shelve_orphans(connection)


def reread_bare_values(connection: sa.Connection, key: str) -> int:
    """Takes the numbers that were printed with no unit to be in the parameter's present one. Returns how many."""
    definitions, count = Definitions(connection, [key]), 0
    for category in connection.scalars(sa.select(pages.c.category).distinct()).all():
        if parameter := definitions.definition(category, key):
            count += _change(connection, category, key, partial(reread_bare, parameter=parameter))
    return count


def _shelve_orphans(connection: sa.Connection) -> None:
    """Takes the values of deleted parameters out of review. `refit` brings them back if the parameter returns."""
    keys = set(connection.scalars(sa.select(parameters.c.parameter).where(parameters.c.retired)))
    if not keys:
        return
    definitions, waiting = Definitions(connection, keys), values.c.status == Status.REVIEW.value
    places = sa.select(pages.c.category, values.c.parameter).join(values).where(values.c.parameter.in_(keys), waiting)
    for category, key in connection.execute(places.distinct()).all():
        if definitions.is_retired(category, key):
            _change(connection, category, key, shelve)


def _definition(row: sa.Row[Any]) -> Parameter:
    choices = tuple((choice, tuple(spellings)) for choice, spellings in row.choices)
    return Parameter.model_construct(
        name=row.name, type=ValueType(row.type), unit=row.unit, choices=choices, multiple=row.multiple
    ).unnamed


def _category_rows(catalog: Catalog) -> Iterator[dict[str, Any]]:
    for key, category in catalog.categories.items():
        if key is not None:
            yield {"category": key, "parent": category.lineage[1], "name": category.name, "retired": False}


def _parameter_rows(catalog: Catalog) -> Iterator[dict[str, Any]]:
    for category in catalog.categories.values():
        for key, parameter in category.own.items():
            yield {
                "category": category.key or ROOT,
                "parameter": key,
                "name": parameter.name,
                "type": parameter.type.value,
                "unit": parameter.unit,
                "choices": parameter.choices,
                "multiple": parameter.multiple,
                "retired": False,
            }


def _replace(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    connection.execute(sa.update(table).values(retired=True))
    upsert(connection, table, [column.name for column in table.primary_key], rows)


def _change(connection: sa.Connection, category: str | None, key: str, change: Callable[[Value], None]) -> int:
    """Applies it to a parameter's values on a category's pages, and returns how many it altered."""
    query = sa.select(values).join(pages).where(pages.c.category == category, values.c.parameter == key)
    query, last, count = query.order_by(values.c.page_id).limit(_CHUNK), 0, 0
    while chunk := [Value.from_row(row) for row in connection.execute(query.where(values.c.page_id > last)).mappings()]:
        before = list(map(copy, chunk))
        for value in chunk:
            change(value)
        altered = [value for value, old in zip(chunk, before, strict=True) if value != old]
        write_values(connection, altered)
        last, count = chunk[-1].page_id, count + len(altered)
    return count
