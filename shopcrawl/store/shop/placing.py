"""The stored product pages by category: their own, or that of the shop's product that they are matched to."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.store.models import PRESENT_PAGE, pages, parameters, values
from shopcrawl.store.shop.tables import matches, products

Keys = Collection[str | None]
_PRODUCT_PAGE = PRESENT_PAGE & (pages.c.kind == Kind.PRODUCT.value) & pages.c.joined_to.is_(None)
_ITEM = pages.alias("item")
_PAGE_OF_ITEM = sa.func.coalesce(_ITEM.c.item_of, _ITEM.c.id)
_LINKS = matches.join(_ITEM, matches.c.page_id == _ITEM.c.id).join(products, matches.c.product_id == products.c.id)


class ProductPage(NamedTuple):
    url: str
    category: str | None
    shop_category: str | None
    """That of its matched product, as it was imported."""


def product_pages(connection: sa.Connection, domain: str) -> list[ProductPage]:
    links = sa.select(_PAGE_OF_ITEM, products.c.shop_category).select_from(_LINKS)
    linked = dict(connection.execute(links.where(_ITEM.c.domain == domain, matches.c.doubt.is_(None))).all())
    query = sa.select(*pages.c["id", "url", "category"]).where(pages.c.domain == domain, _PRODUCT_PAGE)
    return [
        ProductPage(url, category, linked.get(key))
        for key, url, category in connection.execute(query.order_by(pages.c.id))
    ]


def pages_by_site(connection: sa.Connection, categories: Keys | None) -> dict[str, int]:
    """With no categories, all."""
    query = sa.select(pages.c.domain, sa.func.count()).where(_PRODUCT_PAGE).group_by(pages.c.domain)
    if categories is not None:
        own = (
            sa.select(_PAGE_OF_ITEM)
            .select_from(_LINKS)
            .where(products.c.category.in_(categories), matches.c.doubt.is_(None))
        )
        query = query.where(pages.c.category.in_(categories) | pages.c.id.in_(own))
    return dict(connection.execute(query.order_by(pages.c.domain)).all())


def sites_with_pages_in(connection: sa.Connection, categories: Keys) -> list[str]:
    within = sa.func.coalesce(pages.c.category, "").in_([key or "" for key in categories])
    return list(connection.scalars(sa.select(pages.c.domain).where(_PRODUCT_PAGE, within).distinct()))


def count_products(connection: sa.Connection, categories: Keys) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(products.c.category.in_(categories))) or 0


def filled_keys(connection: sa.Connection, keys: Collection[str], categories: Keys | None) -> set[str]:
    """Those of the parameters that some page of these categories gives."""
    answered = values.c.status.not_in([Status.SUGGESTED.value, Status.REJECTED.value])
    found = sa.select(values.c.page_id).where(values.c.parameter == parameters.c.parameter, answered)
    if categories is not None:
        found = found.join(pages).where(pages.c.category.in_(categories))
    return set(
        connection.scalars(sa.select(parameters.c.parameter).where(parameters.c.parameter.in_(keys), found.exists()))
    )
