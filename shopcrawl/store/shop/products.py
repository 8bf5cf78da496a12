"""The shop's products as they were imported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.shop.bulk import chunks, insert_tuples
from shopcrawl.store.shop.marks import pages_of, touch_pages
from shopcrawl.store.shop.tables import page_keys, product_keys, products

_A_CHUNK = 1000


@dataclass
class Product:
    code: str
    name: str | None = None
    gtin: str | None = None
    brand: str | None = None
    mpn: str | None = None
    shop_category: str | None = None
    urls: list[str] = field(default_factory=list)
    attributes: list[dict[str, Any]] = field(default_factory=list)
    """Each has `name` and `values`, and may have `options`, `numbers` and `older` (the last import lacked it)."""
    fields: dict[str, str] = field(default_factory=dict)
    category: str | None = None
    """In the catalog."""
    peers: str | None = None
    """Names the products among which its values may be outliers."""
    id: int = 0


_SELECT = sa.select(*(products.c[each.name] for each in fields(Product)))


def has_products(database: Database) -> bool:
    with database.reading() as connection:
        return connection.scalar(sa.select(products.c.id).limit(1)) is not None


def load_products(
    connection: sa.Connection, condition: sa.ColumnElement[bool], most: int | None = None
) -> list[Product]:
    return [Product(*row) for row in connection.execute(_SELECT.where(condition).order_by(products.c.id).limit(most))]


def product_by_code(connection: sa.Connection, code: str) -> Product:
    if found := load_products(connection, products.c.code == code.strip()):
        return found[0]
    raise InputError(f"no product has the code '{code}'")


def all_products(connection: sa.Connection) -> Iterator[list[Product]]:
    """In chunks, in the order of their first import."""
    last = 0
    while chunk := load_products(connection, products.c.id > last, _A_CHUNK):
        yield chunk
        last = chunk[-1].id


def write_products(connection: sa.Connection, changed: Sequence[Product]) -> None:
    """Sets the ids of new ones."""
    rows = [{key: cell for key, cell in vars(each).items() if key != "id"} | {"stale": True} for each in changed]
    upsert(connection, products, ["code"], rows)
    new = {each.code: each for each in changed if not each.id}
    for code, key in connection.execute(sa.select(products.c.code, products.c.id).where(products.c.code.in_(new))):
        new[code].id = key


def write_keys(connection: sa.Connection, keys: dict[int, set[str]]) -> None:
    """Replaces these products' keys. The pages that had them, or may have them now, are to be matched again."""
    touch_pages(connection, pages_of(keys))
    connection.execute(sa.delete(product_keys).where(product_keys.c.product_id.in_(keys)))
    insert_tuples(
        connection,
        product_keys,
        ("digest", "product_id"),
        sorted((key, owner) for owner, own in keys.items() for key in own),
    )
    for some in chunks({key for own in keys.values() for key in own}, 10_000):
        touch_pages(connection, sa.select(page_keys.c.page_id).where(page_keys.c.digest.in_(some)))
