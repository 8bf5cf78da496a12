"""The sources of the shop's products, with what each offers now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.store.items import ITEM_COLUMNS
from shopcrawl.store.models import pages
from shopcrawl.store.prices.points import latest_since
from shopcrawl.store.prices.tables import marks, points
from shopcrawl.store.shop.bulk import Row, tuples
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


class Offer(NamedTuple):
    """No more than a comparison needs, since a shop has tens of thousands."""

    product_id: int
    id: int
    domain: str
    url: str
    twin: str | None
    pdf_digest: str | None
    seen_at: datetime
    since: datetime | None
    price: Decimal | None
    currency: str | None
    availability: str | None


def all_offers(connection: sa.Connection, first: int, last: int) -> dict[int, list[Offer]]:
    """Those of the products with the ids from `first` to `last`."""
    query = _OFFERS.with_only_columns(*_OFFERS.selected_columns[Offer._fields])
    rows = connection.execute(query.where(matches.c.product_id.between(first, last))).all()
    return _by_product(map(Offer._make, rows))


def product_chunks(connection: sa.Connection) -> Iterator[dict[int, Row]]:
    """All products by id, with no more than a comparison of prices needs."""
    query, last = sa.select(*products.c["id", "code", "name", "fields"]).order_by(products.c.id).limit(_A_CHUNK), 0
    while chunk := {row.id: row for row in connection.execute(query.where(products.c.id > last))}:
        yield chunk
        last = max(chunk)


def own_side_mark(connection: sa.Connection) -> int:
    """Changes with an imported price or name, and with the matches. It lasts only as long as the process."""
    own = tuples(connection, sa.select(products.c.name, sa.cast(products.c.fields, sa.Text)).order_by(products.c.id))
    linked = sa.select(sa.func.count(), sa.func.sum(matches.c.page_id)).where(matches.c.doubt.is_(None))
    return hash((*own, *connection.execute(linked).one()))


def current_offers(connection: sa.Connection, product_ids: Collection[int]) -> dict[int, list[Row]]:
    return _by_product(connection.execute(_OFFERS.where(matches.c.product_id.in_(product_ids))))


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
    query = query.where(matches.c.product_id.in_(product_ids), pages.c.domain + "" == domain)
    return _by_product(connection.execute(query))


def _by_product(rows: Iterable[Any]) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for row in without_twins(rows):
        if row.since:
            found[row.product_id].append(row)
    return found
