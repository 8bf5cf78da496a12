"""The rows behind what waits for review."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.store.items import ITEM_COLUMNS, StoredItem, family_of
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.cells import ConflictStatus
from shopcrawl.store.shop.claims import claim_columns
from shopcrawl.store.shop.matches import twins_of
from shopcrawl.store.shop.tables import aliases, cells, doubts, matches, products, settled
from shopcrawl.store.snapshots import digest
from shopcrawl.store.value import Value

Query = sa.Select[*tuple[Any, ...]]
ITEM_NEEDS_PAGE = message("review.item_needs_page", "--item names an item of a page, so give the page's address too")
_PRODUCT = (products.c.code, products.c.name, products.c.category)


@dataclass(frozen=True)
class Scope:
    """What a review item is about, or what the list of them is narrowed to."""

    product_id: int | None = None
    page_id: int | None = None
    """The row of a page or an item. A list that is narrowed to a page has its items too."""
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


def items_of(connection: sa.Connection, page_id: int) -> list[Row]:
    """The rows of a page's items, the dropped ones too."""
    return list(connection.execute(sa.select(pages).where(pages.c.item_of == page_id).order_by(pages.c.id)))


def item_by_key(connection: sa.Connection, page: Row, key: str) -> Row:
    """An item by its key, or by its options as lists show them: `černá, XL`."""
    rows = [(row, item) for row in items_of(connection, page.id) if (item := StoredItem.from_row(row))]
    found = [row for row, item in rows if item.key == key]
    found = found or [row for row, item in rows if item.label.casefold() == key.strip().casefold()]
    if len(found) != 1:
        raise InputError(
            message(
                "review.no_item",
                "'{item}' names no single item of {url}; 'shopcrawl values --items' lists them",
                item=key,
                url=page.url,
            )
        )
    return found[0]


def shown_row(connection: sa.Connection, page: Row) -> Row:
    """The row of the item that the page shows, or else its own."""
    return page if page.shown else next(row for row in items_of(connection, page.id) if row.shown)


def row_with_value(connection: sa.Connection, page: Row, parameter: str) -> Row:
    """Where a page's value is kept: in its own row if all items share it, else in that of the item shown."""
    shown = shown_row(connection, page)
    query = sa.select(*values.c["page_id", "text", "status"]).where(values.c.parameter == parameter)
    found = {key: rest for key, *rest in connection.execute(query.where(values.c.page_id.in_((page.id, shown.id))))}
    return page if found.get(shown.id) in (None, found.get(page.id)) else shown


def same_values(connection: sa.Connection, value: Value) -> list[Value]:
    """The copies of a value, for which a decision on it holds: on the items that share it, and at other addresses."""
    ids = twins_of(connection, value.page_id)
    query = sa.select(values).join(pages).where(pages.c.id.in_(ids) | pages.c.item_of.in_(ids))
    query = query.where(values.c.page_id != value.page_id, values.c.parameter == value.parameter)
    query = query.where(values.c.text == value.text, values.c.presence == value.presence)
    query = query.where(values.c.status == value.status.value)
    return list(map(Value.from_row, connection.execute(query).mappings()))


def doubted_values(scope: Scope) -> Query:
    current = (settled.c.product_id == doubts.c.product_id) & (settled.c.parameter == doubts.c.parameter)
    columns = [doubts.c[key] for key in ("product_id", "parameter", "kind", "note", "reasons", "options")]
    query = sa.select(*claim_columns(settled), settled.c.origin, *columns, *_PRODUCT)
    query = _of_products(query.select_from(doubts.join(products).outerjoin(settled, current)), doubts, scope)
    return query.order_by(doubts.c.product_id, doubts.c.parameter)


def proposed_matches(scope: Scope) -> Query:
    """The products that have a proposal; each is one question."""
    own = sa.select(matches.c.product_id).join(pages).where(matches.c.doubt.is_not(None))
    own = _equal(own, {matches.c.product_id: scope.product_id, pages.c.domain: scope.domain})
    if scope.page_id:
        own = own.where(matches.c.page_id.in_(family_of(scope.page_id)))
    query = sa.select(products.c.id.label("product_id"), *_PRODUCT).where(products.c.id.in_(own))
    return query.where(sa.false() if scope.parameter else sa.true()).order_by(products.c.id)


def differing_cells(scope: Scope) -> Query:
    query = (
        sa.select(cells, *_PRODUCT).join_from(cells, products).where(cells.c.verdict == ConflictStatus.WAITING.value)
    )
    return _of_products(query, cells, scope).order_by(*cells.primary_key)


def doubted_page_values(scope: Scope) -> Query:
    columns = [values.c[key] for key in ("parameter", "note", "review_note", "reasons", "alternatives", "pdf_page")]
    query = sa.select(*claim_columns(values), *columns, pages.c.url, pages.c.category, *ITEM_COLUMNS).join(pages)
    query = query.where(values.c.status == Status.REVIEW.value, pages.c.joined_to.is_(None))
    query = _equal(query, {values.c.parameter: scope.parameter, pages.c.domain: scope.domain})
    # Each doubt is asked once: on the page if its items share it, and at one address of a variant.
    other = values.alias()
    same = [other.c[key] == values.c[key] for key in ("parameter", "text", "status", "presence")]
    query = query.where(~sa.exists().where(other.c.page_id == pages.c.item_of, *same))
    # Variants come and go, so the values of one that has gone are asked about only if the shop sells it.
    is_sold = sa.exists().where(matches.c.page_id == pages.c.id, matches.c.doubt.is_(None))
    # Nor has it gone while another address lists it.
    twin = pages.alias()
    is_listed = sa.exists().where(twin.c.twin == pages.c.twin, twin.c.gone_at.is_(None), twin.c.joined_to.is_(None))
    query = query.where(pages.c.item_of.is_(None) | pages.c.gone_at.is_(None) | (is_sold & ~is_listed))
    if scope.page_id:
        query = query.where(values.c.page_id.in_(family_of(scope.page_id)))
    else:
        query = query.where(~_at_twin(other, *same))
    if scope.product_id:
        row = pages.alias()
        own = sa.select(row.c.id).join_from(matches, row).where(matches.c.product_id == scope.product_id)
        query = query.where(values.c.page_id.in_(sa.union(own, own.with_only_columns(row.c.item_of))))
    return query.order_by(values.c.page_id, values.c.parameter)


def _at_twin(table: sa.FromClause, *tests: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether `table` has such a row for the same variant at an address that was stored earlier."""
    twin = pages.alias()
    is_earlier = (twin.c.twin == pages.c.twin, twin.c.id < pages.c.id, twin.c.joined_to.is_(None))
    return sa.exists().where(*is_earlier, table.c.page_id == twin.c.id, *tests)


def _of_products(query: Query, table: sa.Table, scope: Scope) -> Query:
    if scope.page_id:
        own = sa.select(matches.c.product_id).where(matches.c.page_id.in_(family_of(scope.page_id)))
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
    proposed = proposed_matches(Scope()).order_by(None).subquery()
    counted = {"products": products, "matched": matched, "proposed_matches": proposed, "doubted_values": doubts}
    return {key: connection.scalar(sa.select(sa.func.count()).select_from(each)) or 0 for key, each in counted.items()}
