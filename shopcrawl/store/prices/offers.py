"""The sources of the shop's products, with what each offers now."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.items import ITEM_COLUMNS
from shopcrawl.store.models import pages
from shopcrawl.store.prices.points import latest_since
from shopcrawl.store.prices.tables import marks, points
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.settled import SOURCE_ORDER, without_twins
from shopcrawl.store.shop.tables import matches, products

_A_CHUNK = 1000
_NOW = points.alias("latest")
_OFFERS = (
    sa.select(
        matches.c.product_id,
        *pages.c["id", "domain", "url", "twin", "seen_at", "pdf_digest"],
        *ITEM_COLUMNS,
        *_NOW.c["since", "price", "currency", "availability"],
    )
    .join_from(matches, pages)
    # An outer join, so that no database starts from the points.
    .outerjoin(_NOW, (_NOW.c.page_id == pages.c.id) & (_NOW.c.since == latest_since()))
    .where(matches.c.doubt.is_(None))
    .order_by(*SOURCE_ORDER)
)


def product_chunks(connection: sa.Connection) -> Iterator[dict[int, Row]]:
    """All products by id, with no more than a comparison of prices needs."""
    query, last = sa.select(*products.c["id", "code", "name", "fields"]).order_by(products.c.id).limit(_A_CHUNK), 0
    while chunk := {row.id: row for row in connection.execute(query.where(products.c.id > last))}:
        yield chunk
        last = max(chunk)


def current_offers(connection: sa.Connection, product_ids: Collection[int]) -> dict[int, list[Row]]:
    return _by_product(connection, _OFFERS.where(matches.c.product_id.in_(product_ids)))


def marked_offers(
    connection: sa.Connection, product_ids: Collection[int], domain: str, unmarked_at: datetime
) -> dict[int, list[Row]]:
    """One site's offers, each with the price that a drop is measured from: that of its mark, or of `unmarked_at`."""
    then = points.alias("marked")
    earlier = latest_since(points.c.since < unmarked_at, points.c.price.is_not(None))
    query = _OFFERS.outerjoin(marks, marks.c.page_id == pages.c.id)
    query = query.outerjoin(
        then, (then.c.page_id == pages.c.id) & (then.c.since == sa.func.coalesce(marks.c.since, earlier))
    )
    query = query.add_columns(
        marks.c.since.label("mark"), *(then.c[key].label(f"old_{key}") for key in ("since", "price", "currency"))
    )
    # The concatenation keeps the planner off the domain's index, by which each chunk would read the whole site.
    return _by_product(connection, query.where(matches.c.product_id.in_(product_ids), pages.c.domain + "" == domain))


def _by_product(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> dict[int, list[Row]]:
    found = defaultdict(list)
    for row in without_twins(connection.execute(query)):
        if row.since:
            found[row.product_id].append(row)
    return found
