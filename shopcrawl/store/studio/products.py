"""The shop's products and the crawled ones, a page at a time, and one of them with its sources."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.store.items import ITEM_COLUMNS, family_of
from shopcrawl.store.models import IS_SHOWN, pages, values
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.claims import Claim, claim_columns
from shopcrawl.store.shop.links import HAS_SOURCE
from shopcrawl.store.shop.products import Product, load_products
from shopcrawl.store.shop.search import Search, fitting
from shopcrawl.store.shop.tables import doubts, matches, products, settled
from shopcrawl.store.shop.waiting import count_of
from shopcrawl.store.studio.listing import A_PAGE, Window, has_words

_IS_PRODUCT = (pages.c.kind == Kind.PRODUCT.value) & pages.c.joined_to.is_(None) & IS_SHOWN
_SEARCHED = ("gtin", "brand", "mpn")
_IN_VIEW = values.c.status.in_((Status.ACCEPTED.value, Status.CONFIRMED.value, Status.REVIEW.value))


class Cell(NamedTuple):
    claim: Claim | None
    origin: str | None = None
    waits: bool = False


@dataclass(frozen=True)
class Listed:
    key: str
    """A product's code, or a page's address."""
    name: str | None
    category: str | None
    cells: dict[str, Cell]
    domain: str | None = None


def is_filled(connection: sa.Connection, parameter: str) -> bool:
    """Whether any of the shop's products has a value of it."""
    return bool(connection.scalar(sa.select(sa.exists().where(settled.c.parameter == parameter))))


def category_counts(connection: sa.Connection, is_shops: bool) -> dict[str | None, int]:
    column = products.c.category if is_shops else pages.c.category
    query = sa.select(column, sa.func.count()).where(sa.true() if is_shops else _IS_PRODUCT).group_by(column)
    return {category: count for category, count in connection.execute(query)}  # noqa: C416


def listed_keys(connection: sa.Connection, search: Search, text: str, is_shops: bool) -> set[str]:
    """The codes, or the addresses, on all pages of the list."""
    query = _own(connection, search, text) if is_shops else _crawled(connection, search, text)
    return {row[1] for row in connection.execute(query.add_columns(products.c.code if is_shops else pages.c.url))}


def _own(connection: sa.Connection, search: Search, text: str) -> sa.Select[Any]:
    return fitting(search, products.c.id, settled).where(_is_named(connection, text))


def _is_named(connection: sa.Connection, text: str) -> sa.ColumnElement[bool]:
    """By what was imported, and by the codes and the brand that crawls have filled in."""
    own = settled.alias()
    value = sa.select(own.c.value).where(own.c.product_id == products.c.id).correlate(products)
    filled = (value.where(own.c.parameter == key).scalar_subquery() for key in _SEARCHED)
    return has_words(connection, text, *products.c["name", "code", *_SEARCHED], *filled)


def _crawled(connection: sa.Connection, search: Search, text: str) -> sa.Select[Any]:
    own = values.alias()
    printed = sa.select(own.c.text).where(own.c.page_id == pages.c.id).correlate(pages)
    said = (printed.where(own.c.parameter == key).scalar_subquery() for key in ("name", "gtin", "mpn", "sku"))
    return fitting(search, pages.c.id, values).where(_IS_PRODUCT, has_words(connection, text, pages.c.url, *said))


def shop_products(connection: sa.Connection, search: Search, text: str, page: int) -> tuple[Window, list[Listed]]:
    window, ids = _page_of(connection, _own(connection, search, text), products, page)
    query = sa.select(products.c.id, products.c.code, products.c.name, products.c.category)
    rows, cells = _by_id(connection, query, products, ids), settled_cells(connection, ids)
    return window, [Listed(row.code, row.name, row.category, cells[row.id]) for row in rows]


def crawled_products(connection: sa.Connection, search: Search, text: str, page: int) -> tuple[Window, list[Listed]]:
    window, ids = _page_of(connection, _crawled(connection, search, text), pages, page)
    cells: dict[int, dict[str, Cell]] = defaultdict(dict)
    for row in _values(connection, values.c.page_id.in_(ids) & _IN_VIEW):
        cells[row.page_id][row.parameter] = Cell(Claim.from_row(row), waits=row.status == Status.REVIEW)
    rows = _by_id(connection, sa.select(pages.c.id, pages.c.url, pages.c.category, pages.c.domain), pages, ids)
    return window, [Listed(row.url, _name(cells[row.id]), row.category, cells[row.id], row.domain) for row in rows]


def settled_cells(connection: sa.Connection, ids: Collection[int]) -> dict[int, dict[str, Cell]]:
    """Each settled value and whether it waits for review, by product id and parameter."""
    cells: dict[int, dict[str, Cell]] = defaultdict(dict)
    query = sa.select(*claim_columns(settled), settled.c.product_id, settled.c.parameter, settled.c.origin)
    for row in connection.execute(query.where(settled.c.product_id.in_(ids))):
        cells[row.product_id][row.parameter] = Cell(Claim.from_row(row), row.origin)
    waiting = sa.select(doubts.c.product_id, doubts.c.parameter).where(doubts.c.product_id.in_(ids))
    for product_id, key in connection.execute(waiting):
        cells[product_id][key] = cells[product_id].get(key, Cell(None))._replace(waits=True)
    return cells


def without_source(connection: sa.Connection, text: str, page: int) -> tuple[Window, list[Product]]:
    wanted = ~HAS_SOURCE & _is_named(connection, text)
    window = Window(connection.scalar(sa.select(sa.func.count()).select_from(products).where(wanted)) or 0, page)
    ids = sa.select(products.c.id).where(wanted).order_by(products.c.id).offset(window.offset).limit(A_PAGE)
    return window, load_products(connection, products.c.id.in_(connection.scalars(ids).all()))


def matched_pages(connection: sa.Connection, product_id: int) -> list[Row]:
    """The product's pages, including the proposed ones, which have a `doubt`."""
    columns = (pages.c[key] for key in ("id", "url", "domain", "category", "seen_at", "gone_at"))
    query = sa.select(*columns, *ITEM_COLUMNS, matches.c.method, matches.c.doubt).join_from(matches, pages)
    return list(connection.execute(query.where(matches.c.product_id == product_id).order_by(pages.c.url)))


def matched_products(connection: sa.Connection, page_id: int) -> list[Row]:
    """The shop's products on a page and on its items."""
    query = sa.select(products.c.code, products.c.name, matches.c.page_id).join_from(matches, products)
    return list(connection.execute(query.where(matches.c.page_id.in_(family_of(page_id)), matches.c.doubt.is_(None))))


def values_of_pages(connection: sa.Connection, ids: Collection[int]) -> list[Row]:
    """Each row has the fields of a `Claim`, its parameter and its status. Mere suggestions are left out."""
    return _values(connection, values.c.page_id.in_(ids) & (values.c.status != Status.SUGGESTED.value))


def _values(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Row]:
    columns = (values.c[key] for key in ("parameter", "status", "pdf_page"))
    return list(connection.execute(sa.select(*claim_columns(values), *columns).where(condition)))


def _page_of(connection: sa.Connection, query: sa.Select[Any], table: sa.Table, page: int) -> tuple[Window, list[int]]:
    window = Window(count_of(connection, query), page)
    # Equal numbers need an order too, or a product could be on two pages or on none.
    query = query.order_by(table.c.id).offset(window.offset).limit(A_PAGE)
    return window, list(connection.scalars(query)) if window.total else []


def _by_id(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], table: sa.Table, ids: list[int]) -> list[Row]:
    return sorted(connection.execute(query.where(table.c.id.in_(ids))), key=lambda row: ids.index(row.id))


def _name(cells: dict[str, Cell]) -> str | None:
    claim = cells["name"].claim if "name" in cells else None
    return claim and (claim.value or claim.text)
