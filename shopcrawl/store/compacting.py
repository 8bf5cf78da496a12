"""Thins out the pages that earlier releases stored, and gives the database's free space back to the disk."""

from dataclasses import dataclass

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.store.database import Database
from shopcrawl.store.leases import BusyError, live_leases
from shopcrawl.store.models import inherited_snapshots, snapshots
from shopcrawl.store.snapshots import delete_snapshots, is_surplus


@dataclass(frozen=True)
class Usage:
    """Stored page bodies. Bytes are counted after compression."""

    pages: int
    bytes: int
    surplus_pages: int
    """Those that `compact` deletes."""
    surplus_bytes: int


def page_usage(database: Database) -> Usage:
    totals = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(sa.func.length(snapshots.c.body)), 0))
    with database.reading() as connection:
        stored, surplus = connection.execute(totals).one(), connection.execute(totals.where(is_surplus())).one()
    return Usage(*map(int, (*stored, *surplus)))


def compact(database: Database) -> Usage:
    """Returns the usage as it was before. It may be interrupted and run again."""
    if crawled := ", ".join(sorted(live_leases(database))):
        # Rewriting the file locks the crawls out, maybe for longer than they wait.
        raise BusyError(message("compact.busy", "wait until the crawl of {domains} has ended", domains=crawled))
    usage = page_usage(database)
    with database.writing() as connection:
        connection.execute(sa.delete(inherited_snapshots))
    delete_snapshots(database, is_surplus())
    database.release_space(snapshots)
    return usage
