"""The rows behind what waits for review."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.cells import ConflictStatus
from shopcrawl.store.shop.claims import claim_columns
from shopcrawl.store.shop.tables import aliases, cells, doubts, matches, products, settled
from shopcrawl.store.snapshots import digest

Query = sa.Select[*tuple[Any, ...]]
_PRODUCT = (products.c.code, products.c.name, products.c.category)


@dataclass(frozen=True)
class Scope:
    """What a review item is about, or what the list of them is narrowed to."""

    product_id: int | None = None
    page_id: int | None = None
    parameter: str | None = None
    domain: str | None = None


def page_by_url(connection: sa.Connection, url: str) -> Row:
    """The crawled page at an address; for a copy or a redirect, the page that it leads to."""
    key = digest(typed_url(url))
    page = connection.execute(sa.select(pages).where(pages.c.digest == key)).first()
    if page is None:
        page = connection.execute(sa.select(pages).join(aliases).where(aliases.c.digest == key)).first()
    if page is None:
        raise InputError(message("review.not_crawled", "{url} has not been crawled", url=url))
    return connection.execute(sa.select(pages).where(pages.c.digest == (page.joined_to or page.digest))).one()


def doubted_values(scope: Scope) -> Query:
    current = (settled.c.product_id == doubts.c.product_id) & (settled.c.parameter == doubts.c.parameter)
    columns = [doubts.c[key] for key in ("product_id", "parameter", "kind", "note", "reasons", "options")]
    query = sa.select(*claim_columns(settled), settled.c.origin, *columns, *_PRODUCT)
    query = _of_products(query.select_from(doubts.join(products).outerjoin(settled, current)), doubts, scope)
    return query.order_by(doubts.c.product_id, doubts.c.parameter)


def proposed_matches(scope: Scope) -> Query:
    named = (values.c.page_id == matches.c.page_id) & (values.c.parameter == "name")
    query = sa.select(matches, *_PRODUCT, pages.c.url, values.c.text.label("title"))
    query = query.select_from(matches.join(products).join(pages).outerjoin(values, named))
    query = query.where(matches.c.doubt.is_not(None), sa.false() if scope.parameter else sa.true())
    query = _equal(query, {matches.c.product_id: scope.product_id, matches.c.page_id: scope.page_id})
    query = _equal(query, {pages.c.domain: scope.domain})
    return query.order_by(matches.c.product_id, matches.c.page_id)


def differing_cells(scope: Scope) -> Query:
    query = (
        sa.select(cells, *_PRODUCT).join_from(cells, products).where(cells.c.verdict == ConflictStatus.WAITING.value)
    )
    return _of_products(query, cells, scope).order_by(*cells.primary_key)


def doubted_page_values(scope: Scope) -> Query:
    columns = [values.c[key] for key in ("parameter", "note", "review_note", "reasons", "alternatives")]
    query = sa.select(*claim_columns(values), *columns, pages.c.url, pages.c.category).join(pages)
    query = query.where(values.c.status == Status.REVIEW.value, pages.c.joined_to.is_(None))
    query = _equal(query, {values.c.page_id: scope.page_id, values.c.parameter: scope.parameter})
    query = _equal(query, {pages.c.domain: scope.domain})
    if scope.product_id:
        own = sa.select(matches.c.page_id).where(matches.c.product_id == scope.product_id)
        query = query.where(values.c.page_id.in_(own))
    return query.order_by(values.c.page_id, values.c.parameter)


def _of_products(query: Query, table: sa.Table, scope: Scope) -> Query:
    if scope.page_id:
        own = sa.select(matches.c.product_id).where(matches.c.page_id == scope.page_id)
        query = query.where(table.c.product_id.in_(own))
    if scope.domain:
        tests = (matches.c.product_id == table.c.product_id, matches.c.page_id == pages.c.id)
        query = query.where(sa.exists().where(*tests, pages.c.domain == scope.domain))
    return _equal(query, {table.c.product_id: scope.product_id, table.c.parameter: scope.parameter})


def _equal(query: Query, wanted: dict[Any, object]) -> Query:
    return query.where(*(column == value for column, value in wanted.items() if value is not None))


def stream(connection: sa.Connection, query: Query) -> Iterator[Row]:
    with connection.execute(query.execution_options(yield_per=500)) as rows:
        yield from rows


def withdraw(connection: sa.Connection, scope: Scope) -> None:
    """Takes a decided value or match off the list at once, so that nobody decides it again before it is settled."""
    if scope.parameter:
        own = (doubts.c.product_id == scope.product_id, doubts.c.parameter == scope.parameter)
        connection.execute(sa.delete(doubts).where(*own))
    else:
        own = (matches.c.product_id == scope.product_id, matches.c.page_id == scope.page_id)
        connection.execute(sa.delete(matches).where(*own, matches.c.doubt.is_not(None)))


def count_of(connection: sa.Connection, query: Query) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(query.order_by(None).subquery())) or 0


def standing(connection: sa.Connection) -> dict[str, int]:
    """Counts the shop's products, the matched ones, and the matches and values that wait for review."""
    matched = sa.select(matches.c.product_id).where(matches.c.doubt.is_(None)).distinct().subquery()
    proposed = sa.select(matches.c.page_id).where(matches.c.doubt.is_not(None)).subquery()
    counted = {"products": products, "matched": matched, "proposed_matches": proposed, "doubted_values": doubts}
    return {key: connection.scalar(sa.select(sa.func.count()).select_from(each)) or 0 for key, each in counted.items()}
