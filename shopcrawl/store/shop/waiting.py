"""The rows behind what waits for review."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.errors import InputError
from shopcrawl.page.address import typed_url
from shopcrawl.reading import Status
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import Row, meaning_of
from shopcrawl.store.shop.delivery import Verdict
from shopcrawl.store.shop.tables import aliases, cells, doubts, matches, products, settled
from shopcrawl.store.snapshots import digest

_PRODUCT = (products.c.code, products.c.name, products.c.category)


@dataclass(frozen=True)
class Scope:
    product_id: int | None = None
    page_id: int | None = None
    parameter: str | None = None


def page_by_url(connection: sa.Connection, url: str) -> Row:
    """The page that stands for the address."""
    key = digest(typed_url(url))
    page = connection.execute(sa.select(pages).where(pages.c.digest == key)).first()
    if page is None:
        page = connection.execute(sa.select(pages).join(aliases).where(aliases.c.digest == key)).first()
    if page is None:
        raise InputError(f"{url} has not been crawled")
    return connection.execute(sa.select(pages).where(pages.c.digest == (page.joined_to or page.digest))).one()


def doubted_values(connection: sa.Connection, scope: Scope) -> Iterator[Row]:
    current = (settled.c.product_id == doubts.c.product_id) & (settled.c.parameter == doubts.c.parameter)
    columns = [doubts.c[key] for key in ("product_id", "parameter", "kind", "note", "options")]
    query = sa.select(settled.c.text, *meaning_of(settled), settled.c.origin, *columns, *_PRODUCT)
    query = _of_products(query.select_from(doubts.join(products).outerjoin(settled, current)), doubts, scope)
    return _stream(connection, query.order_by(doubts.c.product_id, doubts.c.parameter))


def proposed_matches(connection: sa.Connection, scope: Scope) -> Iterator[Row]:
    named = (values.c.page_id == matches.c.page_id) & (values.c.parameter == "name")
    query = sa.select(matches, *_PRODUCT, pages.c.url, values.c.text.label("title"))
    query = query.select_from(matches.join(products).join(pages).outerjoin(values, named))
    query = query.where(matches.c.doubt.is_not(None), sa.false() if scope.parameter else sa.true())
    query = _equal(query, {matches.c.product_id: scope.product_id, matches.c.page_id: scope.page_id})
    return _stream(connection, query.order_by(matches.c.product_id, matches.c.page_id))


def differing_cells(connection: sa.Connection, scope: Scope) -> Iterator[Row]:
    query = sa.select(cells, *_PRODUCT).join_from(cells, products).where(cells.c.verdict == Verdict.WAITING.value)
    return _stream(connection, _of_products(query, cells, scope).order_by(*cells.primary_key))


def doubted_page_values(connection: sa.Connection, scope: Scope) -> Iterator[Row]:
    columns = [values.c[key] for key in ("parameter", "note", "review_note", "alternatives")]
    query = sa.select(values.c.text, *meaning_of(values), *columns, pages.c.url, pages.c.category).join(pages)
    query = query.where(values.c.status == Status.REVIEW.value, pages.c.joined_to.is_(None))
    query = _equal(query, {values.c.page_id: scope.page_id, values.c.parameter: scope.parameter})
    if scope.product_id:
        own = sa.select(matches.c.page_id).where(matches.c.product_id == scope.product_id)
        query = query.where(values.c.page_id.in_(own))
    return _stream(connection, query.order_by(values.c.page_id, values.c.parameter))


def _of_products(query: sa.Select[*tuple[Any, ...]], table: sa.Table, scope: Scope) -> sa.Select[*tuple[Any, ...]]:
    if scope.page_id:
        own = sa.select(matches.c.product_id).where(matches.c.page_id == scope.page_id)
        query = query.where(table.c.product_id.in_(own))
    return _equal(query, {table.c.product_id: scope.product_id, table.c.parameter: scope.parameter})


def _equal(query: sa.Select[*tuple[Any, ...]], wanted: dict[Any, object]) -> sa.Select[*tuple[Any, ...]]:
    return query.where(*(column == value for column, value in wanted.items() if value is not None))


def _stream(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> Iterator[Row]:
    with connection.execute(query.execution_options(yield_per=500)) as rows:
        yield from rows


def standing(connection: sa.Connection) -> dict[str, int]:
    """How far the shop's products have come."""
    matched = sa.select(matches.c.product_id).where(matches.c.doubt.is_(None)).distinct().subquery()
    proposed = sa.select(matches.c.page_id).where(matches.c.doubt.is_not(None)).subquery()
    counted = {"products": products, "matched": matched, "proposed_matches": proposed, "doubted_values": doubts}
    return {key: connection.scalar(sa.select(sa.func.count()).select_from(each)) or 0 for key, each in counted.items()}
