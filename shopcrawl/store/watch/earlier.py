"""What an earlier run read with, and what it takes to read a page that way again."""

import sqlalchemy as sa

from shopcrawl.store.models import files, pages, runs, snapshots
from shopcrawl.store.shop.tables import matches, products
from shopcrawl.store.snapshots import unpack


def texts_of_run(connection: sa.Connection, run_id: int) -> tuple[str, str]:
    """Its site file and its catalog."""
    site, catalog = (
        connection.scalar(sa.select(files.c.text).join(runs, column == files.c.digest).where(runs.c.id == run_id))
        for column in runs.c["site_file", "catalog_file"]
    )
    return site or "", catalog or ""


def html_and_shop_category(connection: sa.Connection, page_id: int) -> tuple[str, str | None]:
    """The category is that of the item's matched product, as it was imported."""
    body = connection.scalars(sa.select(snapshots.c.body).join(pages).where(pages.c.id == page_id)).one()
    linked = sa.select(products.c.shop_category).join_from(matches, products)
    return unpack(body), connection.scalar(linked.where(matches.c.page_id == page_id, matches.c.doubt.is_(None)))
