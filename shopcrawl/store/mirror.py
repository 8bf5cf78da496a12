"""The catalog as the database knows it, and keeping that and the stored values in step with the file."""

from collections.abc import Collection, Iterator
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.values import ValueType
from shopcrawl.store.conversion import refit
from shopcrawl.store.database import upsert
from shopcrawl.store.models import ROOT, categories, pages, parameters, values
from shopcrawl.store.value import Value, write_values

_CHUNK = 2000


class Mirror:
    """The definitions of some parameters. They have no names, so two are equal when they read a text alike."""

    def __init__(self, connection: sa.Connection, keys: Collection[str]) -> None:
        live = connection.execute(sa.select(categories.c.category, categories.c.parent).where(~categories.c.retired))
        self._parents: dict[str, str | None] = {row.category: row.parent for row in live}
        rows = connection.execute(sa.select(parameters).where(parameters.c.parameter.in_(keys))).all()
        self._live = {(row.category, row.parameter): _definition(row) for row in rows if not row.retired}
        self._retired = {row.parameter for row in rows if row.retired}

    def definition(self, category: str | None, key: str) -> Parameter | None:
        """As `Catalog.parameters(category)` has it."""
        while category is not None:
            if own := self._live.get((category, key)):
                return own
            category = self._parents.get(category)
        return self._live.get((ROOT, key))

    def is_retired(self, category: str | None, key: str) -> bool:
        return key in self._retired and self.definition(category, key) is None

    def differences(self, other: "Mirror") -> Iterator[str]:
        """The keys that may mean something else in some category."""
        moved = self._parents != other._parents
        for category, key in self._live.keys() | other._live.keys():
            if self._live.get((category, key)) != other._live.get((category, key)) or (moved and category != ROOT):
                yield key


def sync_catalog(connection: sa.Connection, catalog: Catalog) -> None:
    before = Mirror(connection, catalog.parameter_keys)
    _replace(connection, categories, list(_category_rows(catalog)))
    _replace(connection, parameters, list(_parameter_rows(catalog)))
    after = Mirror(connection, catalog.parameter_keys)
    if keys := set(after.differences(before)):
        for category in connection.scalars(sa.select(pages.c.category).distinct()).all():
            for key in keys:
                parameter = after.definition(category, key)
                if parameter and parameter != before.definition(category, key):
                    _convert(connection, category, key, parameter)


def _definition(row: sa.Row[Any]) -> Parameter:
    choices = tuple((choice, tuple(spellings)) for choice, spellings in row.choices)
    return Parameter.model_construct(type=ValueType(row.type), unit=row.unit, choices=choices)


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
                "retired": False,
            }


def _replace(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    connection.execute(sa.update(table).values(retired=True))
    upsert(connection, table, [column.name for column in table.primary_key], rows)


def _convert(connection: sa.Connection, category: str | None, key: str, parameter: Parameter) -> None:
    query = sa.select(values).join(pages).where(pages.c.category == category, values.c.parameter == key)
    query, last = query.order_by(values.c.page_id).limit(_CHUNK), 0
    while chunk := [Value.from_row(row) for row in connection.execute(query.where(values.c.page_id > last)).mappings()]:
        for value in chunk:
            refit(value, parameter)
        write_values(connection, chunk)
        last = chunk[-1].page_id
