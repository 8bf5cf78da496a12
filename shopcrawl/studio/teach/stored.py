"""Which pages of a site are stored."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.store import Store
from shopcrawl.store.models import PRESENT_PAGE, pages

_IS_PRODUCT = pages.c.kind == Kind.PRODUCT.value


def page_counts(store: Store) -> dict[str, int]:
    query = sa.select(pages.c.domain, sa.func.count()).where(PRESENT_PAGE).group_by(pages.c.domain)
    with store.database.reading() as connection:
        return {domain: count for domain, count in connection.execute(query)}  # noqa: C416


def listed_pages(store: Store, domain: str, search: str, skip: int, count: int) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """One screen of a site's stored pages, products first."""
    query = sa.select(pages.c.url, pages.c.kind, pages.c.category, pages.c.seen_at)
    query = query.where(PRESENT_PAGE, pages.c.domain == domain, pages.c.url.icontains(search, autoescape=True))
    query = query.order_by(sa.case((_IS_PRODUCT, 0), else_=1), pages.c.id).offset(skip).limit(count)
    with store.database.reading() as connection:
        return connection.execute(query).all()


def sample_urls(store: Store, domain: str, categories: Sequence[str] | None, besides: str, count: int) -> list[str]:
    """Products from all over the site, and the same ones each time. Until a crawl has told them apart, any pages."""
    query = sa.select(pages.c.url).where(PRESENT_PAGE, pages.c.domain == domain, pages.c.url != besides)
    query = query if categories is None else query.where(pages.c.category.in_(categories))
    query = query.order_by(pages.c.digest).limit(count)
    with store.database.reading() as connection:
        return list(connection.scalars(query.where(_IS_PRODUCT))) or list(connection.scalars(query))
