"""What a crawl or a reextraction has stored so far."""

from dataclasses import dataclass

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.store.crawls.known import count_present
from shopcrawl.store.crawls.tables import frontier
from shopcrawl.store.database import Database
from shopcrawl.store.leases import Lease
from shopcrawl.store.models import IS_PAGE, pages, runs
from shopcrawl.store.watch.runs import PageErrors, errors_in

_PRODUCT = pages.c.kind == Kind.PRODUCT.value


@dataclass(frozen=True)
class Progress:
    pages: int
    products: int
    tried: int
    """Addresses, also those that failed or that an unfinished run before this one has done."""
    waiting: int
    errors: list[PageErrors]
    is_reextraction: bool = False


def progress_of(database: Database, lease: Lease) -> Progress:
    stored = sa.select(sa.func.count(), sa.func.count(sa.case((_PRODUCT, 1))))
    stored = stored.where(pages.c.run_id == lease.run_id, IS_PAGE, pages.c.redirected_to.is_(None))
    links = sa.select(sa.func.count(frontier.c.tried_at), sa.func.count()).where(frontier.c.domain == lease.domain)
    with database.reading() as connection:
        (count, products), (tried, known) = connection.execute(stored).one(), connection.execute(links).one()
        extent = connection.scalar(sa.select(runs.c.summary).where(runs.c.id == lease.run_id)) or {}
    if extent.get("reextracted"):
        waiting = max(count_present(database, lease.domain) - count, 0)
        return Progress(count, products, count, waiting, errors_in(extent), True)
    return Progress(count, products, tried, known - tried, errors_in(extent))
