"""An even sample of the stored items, with the shop's products that they are linked to."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.tables import matches, products


class SurveyedItem(NamedTuple):
    id: int
    domain: str
    url: str
    key: str | None
    category: str | None
    language: str | None
    product_id: int | None


def survey_items(
    connection: sa.Connection, domain: str | None, most: int, categories: Collection[str | None] | None = None
) -> tuple[list[SurveyedItem], int]:
    """About `most` of them, and how many there are. Across sites, only linked ones count once there are any."""
    is_link = (matches.c.page_id == pages.c.id) & matches.c.doubt.is_(None)
    query = sa.select(*pages.c["id", "domain", "url", "item_key", "category", "language"], matches.c.product_id)
    query = query.outerjoin_from(pages, matches, is_link).where(
        pages.c.kind == Kind.PRODUCT.value,
        pages.c.has_items == sa.false(),
        *(column.is_(None) for column in pages.c["gone_at", "redirected_to", "joined_to"]),
    )
    if categories is not None:
        own = sa.select(products.c.id).where(products.c.category.in_(categories))
        query = query.where(pages.c.category.in_(categories) | matches.c.product_id.in_(own))
    linked = query.where(matches.c.product_id.is_not(None))
    if domain:
        query = query.where(pages.c.domain == domain)
    elif connection.execute(linked.limit(1)).first():
        query = linked
    total = connection.scalar(sa.select(sa.func.count()).select_from(query.subquery())) or 0
    # By product, so that its sources can be compared.
    is_drawn = sa.func.coalesce(matches.c.product_id, pages.c.id) % (total // most + 1) == 0
    return [SurveyedItem._make(row) for row in connection.execute(query.where(is_drawn).order_by(pages.c.id))], total


def learned_labels(connection: sa.Connection) -> set[tuple[str, str]]:
    """The sites and labels that give accepted values through what was learned."""
    query = sa.select(pages.c.domain, values.c.label).join_from(values, pages).distinct()
    query = query.where(values.c.method == "learned", values.c.status == Status.ACCEPTED.value)
    return {(row.domain, row.label) for row in connection.execute(query) if row.label}
