"""What another catalog would do to the stored values. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import dataclass

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.findings import Status
from shopcrawl.store.conversion import CORRECTED, is_bare, refit
from shopcrawl.store.database import Database
from shopcrawl.store.models import pages, values
from shopcrawl.store.value import Value

_CHUNK = 2000


@dataclass
class Impact:
    orphans: int = 0
    """Values whose parameter would no longer be valid on their page."""
    misfits: int = 0
    """Values that could not be converted with certainty, and would wait for review."""
    example: str = ""
    """A misfit's text."""
    bare: int = 0
    """Numbers printed with no unit, for which it matters whether the old unit was a mistake."""


def impact_of(database: Database, old: Catalog, new: Catalog) -> Impact:
    impact = Impact()
    with database.reading() as connection:
        for category in connection.scalars(sa.select(pages.c.category).distinct()).all():
            before, after = old.parameters(category), new.parameters(category)
            for key in (key for key in before | after if _meaning(before.get(key)) != _meaning(after.get(key))):
                for value in _values(connection, category, key):
                    _count(impact, value, after.get(key))
    return impact


def _count(impact: Impact, value: Value, parameter: Parameter | None) -> None:
    if parameter is None:
        impact.orphans += 1
    elif value.read_type != CORRECTED and is_bare(value, parameter):
        impact.bare += 1
    elif not value.misfit:
        refit(value, parameter)
        if value.misfit:
            impact.misfits += 1
            impact.example = impact.example or value.text


def _meaning(parameter: Parameter | None) -> object:
    return parameter and parameter.unnamed


def _values(connection: sa.Connection, category: str | None, key: str) -> Iterator[Value]:
    query = sa.select(values).join(pages).where(pages.c.category == category, values.c.parameter == key)
    query = query.where(values.c.status.not_in([Status.SUGGESTED.value, Status.REJECTED.value]))
    with connection.execute(query.execution_options(yield_per=_CHUNK)) as rows:
        yield from map(Value.from_row, rows.mappings())
