"""The values that exports and pushes deliver."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from shopcrawl.store.models import IS_SHOWN, pages, values
from shopcrawl.store.shop.bulk import Row, chunks, tuples
from shopcrawl.store.shop.claims import claim_columns
from shopcrawl.store.shop.settled import is_sure
from shopcrawl.store.shop.tables import products, settled

_PAGES_A_CHUNK = 1000


class Meaning(NamedTuple):
    """A parameter's converted value, without its source."""

    parameter: str
    number: float | None
    number2: float | None
    number3: float | None
    unit: str | None
    value: str | None
    text: str = ""
    """As printed, which tells a number's precision. It may be empty for other values."""

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple(number for number in (self.number, self.number2, self.number3) if number is not None)

    @classmethod
    def from_row(cls, row: Row) -> Self:
        return cls._make(getattr(row, name) for name in cls._fields)


Meanings = dict[str, tuple[Meaning, bool]]
"""By parameter: the value, and whether it is the one that the shop imported."""


def _meaning(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    columns = {each.name: each for each in (table.c.parameter, *claim_columns(table))}
    columns["text"] = sa.case((table.c.number.is_(None), ""), else_=table.c.text)
    return [columns[name] for name in Meaning._fields]


def settled_meanings(
    connection: sa.Connection, ids: Collection[int], parameters: Collection[str] | None = None
) -> dict[int, Meanings]:
    """The settled values by product id."""
    query = sa.select(settled.c.product_id, settled.c.origin, *_meaning(settled)).where(settled.c.product_id.in_(ids))
    found: dict[int, Meanings] = defaultdict(dict)
    for product_id, origin, *fields in tuples(connection, query):
        meaning = Meaning._make(fields)
        if parameters is None or meaning.parameter in parameters:
            found[product_id][meaning.parameter] = meaning, origin == "shop"
    return found


def found_meanings(connection: sa.Connection, texts: Collection[str]) -> Iterator[tuple[str | None, Meaning, int]]:
    """The settled numbers, and the texts of these parameters, that are not the shop's own: by category, counted."""
    query = sa.select(products.c.category, *(each.label(f"c{n}") for n, each in enumerate(_meaning(settled))))
    wanted = settled.c.number.is_not(None) | settled.c.parameter.in_(texts)
    rows = query.join_from(settled, products).where(settled.c.origin != "shop", wanted).subquery()
    for category, *fields, count in tuples(connection, sa.select(*rows.c, sa.func.count()).group_by(*rows.c)):
        yield category, Meaning._make(fields), count


def settled_texts(connection: sa.Connection, keys: Collection[str]) -> list[tuple[str, str, str | None, bool]]:
    """Each distinct parameter and text, with its page's language and whether it is the shop's own or a person's."""
    query = sa.select(settled.c.parameter, settled.c.value, pages.c.language, settled.c.origin)
    query = query.outerjoin_from(settled, pages, pages.c.id == settled.c.page_id)
    rows = tuples(connection, query.where(settled.c.parameter.in_(keys), settled.c.value.is_not(None)).distinct())
    return [
        (key, text, language, origin == "shop" or (origin == "person" and not language))
        for key, text, language, origin in rows
    ]


def found_parameters(connection: sa.Connection) -> set[tuple[str | None, str]]:
    """Each category and parameter in which a value is not the shop's own."""
    query = sa.select(products.c.category, settled.c.parameter).join(settled).where(settled.c.origin != "shop")
    return {(category, key) for category, key in connection.execute(query.distinct())}


def crawled_parameters(connection: sa.Connection) -> set[tuple[str | None, str]]:
    query = sa.select(pages.c.category, values.c.parameter).join(values).where(is_sure(), IS_SHOWN)
    return {(category, key) for category, key in connection.execute(query.distinct())}


def crawled_products(connection: sa.Connection) -> Iterator[tuple[Row, list[Meaning]]]:
    """Each page with the values that it shows and that wait for no review."""
    query, last = sa.select(pages.c.id, pages.c.url, pages.c.category).where(pages.c.joined_to.is_(None)), 0
    query = query.where(IS_SHOWN).order_by(pages.c.id).limit(_PAGES_A_CHUNK)
    while chunk := connection.execute(query.where(pages.c.id > last)).all():
        found = defaultdict(list)
        own = sa.select(values.c.page_id, *_meaning(values)).where(values.c.page_id.in_([page.id for page in chunk]))
        for page_id, *fields in tuples(connection, own.where(is_sure())):
            found[page_id].append(Meaning._make(fields))
        yield from ((page, found[page.id]) for page in chunk if page.id in found)
        last = chunk[-1].id


def product_ids(connection: sa.Connection, codes: Iterable[str]) -> dict[str, int]:
    query = sa.select(products.c.code, products.c.id)
    return {
        row.code: row.id for some in chunks(codes) for row in connection.execute(query.where(products.c.code.in_(some)))
    }
