"""The shop's products as they were imported."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import pages
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.fences import touch_peers
from shopcrawl.store.shop.marks import pages_of, touch_pages
from shopcrawl.store.shop.tables import products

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
    """Each has `name` and `values`, and may have `options`, `numbers`, `from_platform` and `older`.

    An `older` one was missing from the product's last import.
    """
    fields: dict[str, str] = field(default_factory=dict)
    category: str | None = None
    """The key of its category in the catalog."""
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


def products_by_id(connection: sa.Connection, ids: Iterable[int]) -> dict[int, Product]:
    return {each.id: each for some in chunks(ids) for each in load_products(connection, products.c.id.in_(some))}


def product_by_code(connection: sa.Connection, code: str) -> Product:
    if found := load_products(connection, products.c.code == code.strip()):
        return found[0]
    raise _unknown(code)


def all_products(connection: sa.Connection) -> Iterator[list[Product]]:
    """In chunks, in the order of their first import."""
    last = 0
    while chunk := load_products(connection, products.c.id > last, _A_CHUNK):
        yield chunk
        last = chunk[-1].id


def attributes_size(connection: sa.Connection) -> int:
    """A cheap sign of whether an attribute has been added or removed."""
    return int(connection.scalar(sa.select(sa.func.sum(sa.func.length(sa.cast(products.c.attributes, sa.Text))))) or 0)


def write_products(connection: sa.Connection, changed: Sequence[Product]) -> None:
    """Marks them to be settled again, and sets the ids of new ones."""
    rows = [{key: cell for key, cell in vars(each).items() if key != "id"} | {"stale": True} for each in changed]
    upsert(connection, products, ["code"], rows)
    new = {each.code: each for each in changed if not each.id}
    for code, key in connection.execute(sa.select(products.c.code, products.c.id).where(products.c.code.in_(new))):
        new[code].id = key
    # An attribute may tell which of a page's variants the product is.
    matched = pages_of([each.id for each in changed if each.code not in new]).join(pages)
    touch_pages(connection, matched.where(pages.c.item_of.is_not(None) | pages.c.has_items))


def delete_products(connection: sa.Connection, codes: Collection[str]) -> None:
    """Deletes them with every row that refers to them. Refuses all if a code is unknown."""
    children = [
        key.parent
        for table in products.metadata.tables.values()
        for key in table.foreign_keys
        if key.references(products)
    ]
    for some in chunks(codes):
        found = {each.code: each for each in load_products(connection, products.c.code.in_(some))}
        if missing := [code for code in some if code not in found]:
            raise _unknown(missing[0])
        ids = [each.id for each in found.values()]
        touch_pages(connection, pages_of(ids))
        touch_peers(connection, {each.peers for each in found.values() if each.peers})
        for column in children:
            connection.execute(sa.delete(column.table).where(column.in_(ids)))
        connection.execute(sa.delete(products).where(products.c.id.in_(ids)))


def _unknown(code: str) -> InputError:
    return InputError(message("import.unknown_code", "no product has the code '{code}'", code=code))
