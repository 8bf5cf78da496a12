"""Keeps a sample of each site's matched items, so that learning costs the same however large the shop is."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.learning.tables import samples, studies
from shopcrawl.store.models import ROOT, pages
from shopcrawl.store.rows import rows
from shopcrawl.store.shop.bulk import Row, chunks
from shopcrawl.store.shop.tables import matches, products

_A_SITE = 300
_LEAST_A_CATEGORY = 40
_WORTH_OF_A_SOURCE = 20
_IS_SURE = matches.c.doubt.is_(None)


def update_sample(connection: sa.Connection) -> bool:
    """Weighs the items of the changed products against the sample. Returns whether any is or was in it.

    Those come first of which most is known: the shop has filled in the most, or several sources tell of the product.
    """
    is_stale, place = products.c.stale == sa.true(), pages.c["domain", "category"]
    filled = sa.func.length(sa.cast(products.c.attributes, sa.Text))
    changed = sa.select(matches.c.product_id, matches.c.page_id, *place, filled).select_from(
        products.join(matches).join(pages).join(rows)
    )
    found = connection.execute(changed.where(is_stale, _IS_SURE)).all()
    kept = sa.select(
        samples.c.product_id, samples.c.page_id, *place, samples.c.worth, sa.or_(is_stale, products.c.id.is_(None))
    )
    kept = kept.join(pages, pages.c.id == samples.c.page_id).outerjoin(products, products.c.id == samples.c.product_id)
    old = connection.execute(kept).all()

    sources = Counter(row.product_id for row in found)
    offered = [(*row[:4], row[4] + _WORTH_OF_A_SOURCE * min(sources[row[0]], 3)) for row in found]
    best = _best([*offered, *(tuple(row[:5]) for row in old if not row[5])])
    before = {(row.product_id, row.page_id): row.worth for row in old}
    if gone := [{"product": product, "page": page} for product, page in before.keys() - best.keys()]:
        own = (samples.c.product_id == sa.bindparam("product")) & (samples.c.page_id == sa.bindparam("page"))
        connection.execute(sa.delete(samples).where(own), gone)
    new = [
        {"product_id": key[0], "page_id": key[1], "worth": worth}
        for key, worth in best.items()
        if before.get(key) != worth
    ]
    upsert(connection, samples, ["product_id", "page_id"], new)
    return bool(gone) or any(product in sources for product, _ in best)


def _best(offered: Iterable[tuple[Any, ...]]) -> dict[tuple[int, int], int]:
    """Each of a site's categories gets its share, and each product one place in it."""
    groups: dict[tuple[str, str | None], dict[int, tuple[int, int]]] = defaultdict(dict)
    for product, page, domain, category, worth in sorted(offered, key=lambda each: (-each[4], each[0], each[1])):
        groups[domain, category].setdefault(product, (page, worth))
    categories = Counter(domain for domain, _ in groups)
    return {
        (product, page): worth
        for (domain, _), group in groups.items()
        for product, (page, worth) in list(group.items())[: max(_LEAST_A_CATEGORY, _A_SITE // categories[domain])]
    }


def sampled_items(connection: sa.Connection) -> list[Row]:
    """Every matched item of the sample's products, since each is a witness for the others."""
    about = pages.c["domain", "category", "language", "item_of", "basis"]
    query = sa.select(matches.c.product_id, matches.c.page_id, *about, rows.c.digest)
    query = query.select_from(matches.join(pages).outerjoin(rows)).where(_IS_SURE, pages.c.gone_at.is_(None))
    ids = sorted(set(connection.scalars(sa.select(samples.c.product_id))))
    order = matches.c.product_id, pages.c.shown, pages.c.id
    return [
        row
        for some in chunks(ids)
        for row in connection.execute(query.where(matches.c.product_id.in_(some)).order_by(*order))
    ]


def load_marks(connection: sa.Connection) -> dict[str | None, dict[str, Any]]:
    return {row.category or None: row.marks for row in connection.execute(sa.select(studies))}


def save_marks(connection: sa.Connection, category: str | None, marks: dict[str, Any]) -> None:
    """They get the time, in seconds, which tells whether a decision can have been learned from."""
    marks = marks | {"at": time.time()}
    upsert(connection, studies, ["category"], [{"category": category or ROOT, "marks": marks}])
