"""What a crawl loads of the shop's products."""

from collections.abc import Iterator

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import pages
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.tables import decisions, matches, products


def identities(database: Database) -> Iterator[Row]:
    query = sa.select(*(products.c[key] for key in ("shop_category", "gtin", "brand", "mpn", "urls")))
    with database.reading() as connection:
        yield from connection.execute(query.order_by(products.c.id).execution_options(yield_per=2000))


def site_matches(database: Database, domain: str) -> Iterator[tuple[str, str | None, bool]]:
    """An address, its product's category, and True; or False for a match that a person has rejected."""
    own = pages.c.domain == domain
    matched = sa.select(pages.c.url, products.c.shop_category).select_from(matches.join(pages).join(products))
    refusal = (decisions.c.subject == "match") & (decisions.c.action == Action.REJECTED.value)
    with database.reading() as connection:
        for url, category in connection.execute(matched.where(own, matches.c.doubt.is_(None))):
            yield url, category, True
        for url in connection.scalars(sa.select(pages.c.url).join(decisions).where(own, refusal)):
            yield url, None, False
