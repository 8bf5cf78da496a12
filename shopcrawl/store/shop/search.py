"""Products by category and by their values. The first condition's index gives both the rows and their order."""

import operator
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.values.model import BETWEEN_MEMBERS, members_of
from shopcrawl.store.database import Database
from shopcrawl.store.items import ITEM_COLUMNS, StoredItem
from shopcrawl.store.models import pages, values
from shopcrawl.store.queries import StoredValue, listed_rows, shown_value, view_values
from shopcrawl.store.shop.bulk import Row, chunks, widen_cache
from shopcrawl.store.shop.fill import Gap
from shopcrawl.store.shop.settled import SOURCE_ORDER, is_sure, without_twins
from shopcrawl.store.shop.tables import doubts, matches, products, settled

OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_A_CHUNK = 100


@dataclass(frozen=True)
class Bound:
    """What a condition compares with, in the categories that share one definition of its parameter."""

    categories: Collection[str | None] | None
    """None for all that are searched."""
    number: Decimal | None = None
    unit: str | None = None
    value: str | None = None
    has_several: bool = False
    """Whether the values have several numbers: a range, or dimensions."""
    is_list: bool = False
    """Whether a product may have several values. It then fits if it has each one in `value`."""


@dataclass(frozen=True)
class Condition:
    parameter: str
    operator: str
    bounds: Sequence[Bound]


@dataclass(frozen=True)
class Search:
    categories: Collection[str | None] | None = None
    conditions: Sequence[Condition] = ()
    parameter: str | None = None
    """Of each product found, list only this parameter."""
    domain: str | None = None
    status: str | None = None
    items: bool = False
    """Search all items of the pages, and not only those that they show."""
    gap: Gap | None = None


@dataclass(frozen=True)
class SettledValue:
    """A row of the view `shopcrawl_settled_values`."""

    code: str
    name: str | None
    category: str | None
    parameter: str
    text: str
    numbers: tuple[Decimal, ...]
    unit: str | None
    value: str | None
    origin: str
    url: str | None
    review: str | None
    settled_at: datetime
    item: StoredItem | None = None
    pdf_page: int | None = None


@dataclass(frozen=True)
class Offer:
    """Another shop's price and stock."""

    code: str
    name: str | None
    own_price: str | None
    url: str
    price: Decimal | None
    currency: str | None
    availability: str | None
    seen_at: datetime
    item: StoredItem | None = None


def settled_values(database: Database, search: Search) -> Iterator[SettledValue]:
    waiting = (doubts.c.product_id == settled.c.product_id) & (doubts.c.parameter == settled.c.parameter)
    query = sa.select(settled, products.c.code, products.c.name, products.c.category, pages.c.url, doubts.c.kind)
    query = query.select_from(
        settled.join(products).outerjoin(pages, pages.c.id == settled.c.page_id).outerjoin(doubts, waiting)
    )
    printed = (values.c.page_id == settled.c.page_id) & (values.c.parameter == settled.c.parameter)
    query = query.add_columns(*ITEM_COLUMNS, values.c.pdf_page).outerjoin(values, printed)
    for ids in _found(database, search, products.c.id, settled):
        by_product = defaultdict(list)
        for row in _fetch(database, query.where(settled.c.product_id.in_(ids))):
            if search.parameter in (None, row.parameter):
                by_product[row.product_id].append(row)
        for row in (row for key in ids for row in sorted(by_product[key], key=lambda each: each.parameter)):
            numbers = tuple(each for each in (row.number, row.number2, row.number3) if each is not None)
            about = (row.code, row.name, row.category, row.parameter, row.text, numbers, row.unit, row.value)
            yield SettledValue(
                *about, row.origin, row.url, row.kind, row.settled_at, StoredItem.from_row(row), row.pdf_page
            )


def page_values(database: Database, search: Search) -> Iterator[StoredValue]:
    for ids in _found(database, search, pages.c.id, values):
        by_page = defaultdict(list)
        for row in _fetch(database, view_values(items=search.items).where(pages.c.id.in_(ids))):
            if search.parameter in (None, row.parameter) and search.status in (None, row.status):
                by_page[row.page_id].append(shown_value(row))
        yield from (value for key in ids for value in sorted(by_page[key], key=lambda each: each.parameter))


def offers(database: Database, search: Search) -> Iterator[Offer]:
    price, stock = values.alias(), values.alias()
    joined = matches.join(products).join(pages)
    for table, key in ((price, "price"), (stock, "availability")):
        joined = joined.outerjoin(table, (table.c.page_id == pages.c.id) & (table.c.parameter == key) & is_sure(table))
    columns = (*pages.c["url", "seen_at", "twin"], *ITEM_COLUMNS, price.c.number, price.c.unit, stock.c.value)
    query = sa.select(matches.c.product_id, *products.c["code", "name", "fields"], *columns).select_from(joined)
    query = query.where(matches.c.doubt.is_(None), price.c.number.is_not(None) | stock.c.value.is_not(None))
    if search.domain:
        query = query.where(pages.c.domain == search.domain)
    for ids in _found(database, search, products.c.id, settled):
        rows = without_twins(_fetch(database, query.where(products.c.id.in_(ids)).order_by(*SOURCE_ORDER)))
        for row in sorted(rows, key=lambda row: (row.product_id, row.url)):
            about = (row.code, row.name, row.fields.get("price"), row.url)
            yield Offer(*about, row.number, row.unit, row.value, row.seen_at, StoredItem.from_row(row))


def _fetch(database: Database, query: sa.Select[*tuple[Any, ...]]) -> Sequence[Row]:
    with database.reading() as connection:
        return connection.execute(query).all()


def _found(database: Database, search: Search, key: sa.Column[Any], table: sa.Table) -> Iterator[list[Any]]:
    query = fitting(search, key, table).execution_options(yield_per=_A_CHUNK)
    with database.reading() as connection:
        widen_cache(connection)
        with connection.execute(query) as rows:
            yield from chunks(rows.scalars(), _A_CHUNK)


def fitting(search: Search, key: sa.Column[Any], table: sa.Table) -> sa.Select[Any]:
    """The keys of the products or pages whose values in `table` fit, in order."""
    owners, link = key.table, "product_id" if table is settled else "page_id"
    query, order = sa.select(key), owners.c.id
    for number, condition in enumerate(search.conditions):
        own = table.alias()
        tests = [own.c[link] == owners.c.id, own.c.parameter == condition.parameter]
        tests.append(sa.or_(*(_test(own, owners, condition.operator, bound) for bound in condition.bounds)))
        if table is values:
            tests.append(own.c.status == search.status if search.status else is_sure(own))
        if number:
            query = query.where(sa.exists().where(*tests))
        else:
            query, order = query.join(own, sa.and_(*tests)), own.c.number
    if search.categories is not None:
        # With a condition, the planner is kept off the category's index, which would make it sort all that it finds.
        column = sa.func.coalesce(owners.c.category, "") if search.conditions else owners.c.category
        query = query.where(column.in_(search.categories))
    if search.gap and table is settled:
        query = query.where(search.gap.condition)
    if table is values:
        query = query.where(
            listed_rows(items=search.items),
            pages.c.joined_to.is_(None),
            pages.c.domain == search.domain if search.domain else sa.true(),
        )
    return query.order_by(order)


def _has_member(padded: sa.ColumnElement[str], member: str) -> sa.ColumnElement[bool]:
    # SQLite lowers only plain letters.
    spellings = {spell(member) for spell in (str, str.lower, str.capitalize)}
    spellings |= {"".join(letter.lower() if letter.isascii() else letter for letter in each) for each in spellings}
    return sa.or_(
        *(padded.contains(BETWEEN_MEMBERS + each + BETWEEN_MEMBERS, autoescape=True) for each in sorted(spellings))
    )


def _test(own: sa.FromClause, owners: sa.Table, sign: str, bound: Bound) -> sa.ColumnElement[bool]:
    tests: list[sa.ColumnElement[bool]] = []
    if bound.categories is not None:
        tests.append(sa.func.coalesce(owners.c.category, "").in_([key or "" for key in bound.categories]))
    if bound.unit:
        tests.append(own.c.unit == bound.unit)
    compare = OPERATORS[sign]
    if bound.is_list:
        padded = sa.func.lower(sa.literal(BETWEEN_MEMBERS) + own.c.value + BETWEEN_MEMBERS)
        has = [_has_member(padded, each) for each in members_of(bound.value)]
        tests += has if sign == "=" else [~each for each in has]
    elif bound.number is None:
        spellings = {spell(bound.value or "") for spell in (str, str.lower, str.upper, str.capitalize, str.title)}
        same = own.c.value.in_(spellings) | sa.func.lower(own.c.value).in_(spellings)
        tests.append(same if sign == "=" else ~same)
    elif not bound.has_several:
        tests.append(compare(own.c.number, bound.number))
    elif sign == "=":
        tests += [own.c.number <= bound.number, own.c.number2 >= bound.number]
    else:
        tests.append(compare(own.c.number, bound.number))
        tests += [column.is_(None) | compare(column, bound.number) for column in (own.c.number2, own.c.number3)]
    return sa.and_(*tests)
