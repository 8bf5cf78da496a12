"""What the review screen shows beside an item."""

from collections.abc import Collection

import sqlalchemy as sa

from shopcrawl.store.items import family_of
from shopcrawl.store.models import pages, snapshots, values
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.tables import decisions, matches
from shopcrawl.store.snapshots import unpack

IDENTIFYING = ("name", "gtin", "brand", "mpn", "sku")


def snapshot_of(connection: sa.Connection, page_id: int) -> str:
    query = sa.select(snapshots.c.body).join_from(pages, snapshots).where(pages.c.id == page_id)
    return unpack(connection.execute(query).scalar_one())


def row_of_product(connection: sa.Connection, page_id: int, product_id: int) -> int | None:
    """The row of a page, or of one of its items, that a product is matched to."""
    own = (matches.c.product_id == product_id, matches.c.page_id.in_(family_of(page_id)))
    query = sa.select(matches.c.page_id).where(*own).order_by(matches.c.doubt.is_not(None))
    row_id: int | None = connection.scalar(query.limit(1))
    return row_id


def printed_texts(connection: sa.Connection, page_id: int, parameter: str) -> list[tuple[str, str | None]]:
    """The text and label of a page's value, then those of its alternatives."""
    query = sa.select(values.c.text, values.c.label, values.c.alternatives).where(values.c.page_id == page_id)
    row = connection.execute(query.where(values.c.parameter == parameter)).first()
    return [(row.text, row.label), *((each["text"], each.get("label")) for each in row.alternatives)] if row else []


def identities(connection: sa.Connection, page_ids: Collection[int]) -> dict[int, dict[str, str]]:
    """The names and codes on each page."""
    query = sa.select(values.c.page_id, values.c.parameter, sa.func.coalesce(values.c.value, values.c.text))
    query = query.where(values.c.page_id.in_(page_ids), values.c.parameter.in_(IDENTIFYING))
    found: dict[int, dict[str, str]] = {key: {} for key in page_ids}
    for page_id, key, text in connection.execute(query.where(values.c.status.not_in(("suggested", "rejected")))):
        found[page_id][key] = text
    return found


def last_decision(
    connection: sa.Connection, product: int | None, page: int | None, parameter: str | None
) -> Row | None:
    query = sa.select(decisions).where(decisions.c.parameter == parameter)
    query = query.where(decisions.c.product_id == product)
    if page:
        query = query.where(decisions.c.page_id == page)
    return connection.execute(query.order_by(decisions.c.id.desc()).limit(1)).first()
