"""What a crawl loads of the shop's products."""

from collections.abc import Collection, Iterator

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import pages
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.tables import decisions, matches, product_keys, products


def identities(database: Database, keys: Collection[str] | None = None) -> Iterator[Row]:
    """The category, codes and addresses of all products, or of those that have one of the matching keys."""
    query = sa.select(*(products.c[key] for key in ("shop_category", "gtin", "brand", "mpn", "urls")))
    if keys is not None:
        query = query.where(
            products.c.id.in_(sa.select(product_keys.c.product_id).where(product_keys.c.digest.in_(keys)))
        )
    with database.reading() as connection:
        yield from connection.execute(query.order_by(products.c.id).execution_options(yield_per=2000))


def matched_categories(database: Database) -> list[Row]:
    """Counts the matched pages by site, by the category they were read in, and by their product's category."""
    about = (pages.c.domain, pages.c.category, products.c.shop_category)
    query = sa.select(*about, sa.func.count(sa.distinct(sa.func.coalesce(pages.c.item_of, pages.c.id)))).select_from(
        matches.join(pages).join(products)
    )
    with database.reading() as connection:
        return list(
            connection.execute(query.where(matches.c.doubt.is_(None), pages.c.gone_at.is_(None)).group_by(*about))
        )


def site_matches(database: Database, domain: str, url: str | None = None) -> Iterator[tuple[str, str | None, bool]]:
    """Yields (address, its product's category, True) for a match, and (address, None, False) for a rejected one."""
    own = pages.c.url == url if url else pages.c.domain == domain
    matched = sa.select(pages.c.url, products.c.shop_category).select_from(matches.join(pages).join(products))
    refusal = (decisions.c.subject == "match") & (decisions.c.action == Action.REJECTED.value)
    with database.reading() as connection:
        for address, category in connection.execute(matched.where(own, matches.c.doubt.is_(None))):
            yield address, category, True
        for address in connection.scalars(sa.select(pages.c.url).join(decisions).where(own, refusal)):
            yield address, None, False
