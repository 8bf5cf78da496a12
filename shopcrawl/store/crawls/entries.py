"""The stored entries of a feed, as much of them as tells whether they have changed."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import pages, snapshots
from shopcrawl.store.snapshots import digest


class StoredEntry(NamedTuple):
    id: int
    category: str | None
    snapshot: str
    """The digest of its HTML."""
    basis: str | None
    """None once it has gone."""
    changed_at: datetime | None


def stored_entries(database: Database, urls: Iterable[str]) -> dict[str, StoredEntry]:
    columns = pages.c.url, pages.c.id, pages.c.category, snapshots.c.digest, pages.c.basis, pages.c.changed_at
    query = sa.select(*columns).join_from(pages, snapshots).where(pages.c.digest.in_(list(map(digest, urls))))
    with database.reading() as connection:
        return {url: StoredEntry(*cells) for url, *cells in connection.execute(query)}
