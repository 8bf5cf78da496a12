"""Page bodies, compressed, and stored once however many addresses and runs gave them."""

import sys
from collections.abc import Iterable, Sequence
from hashlib import sha256

import sqlalchemy as sa

from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import history, inherited_snapshots, pages, snapshots, values
from shopcrawl.store.retention import is_needed

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 1
_PRUNED_AT_ONCE = 500
DISCARDED = "0" * 32
"""The digest of the empty snapshot that a history row points to once its own has been deleted."""


def digest(text: str) -> str:
    return sha256(_encoded(text)).hexdigest()[:32]


def pack(html: str) -> bytes:
    return zstd.compress(_encoded(html), _LEVEL)


def unpack(body: bytes) -> str:
    return zstd.decompress(body).decode("utf-8", "surrogatepass")


class Snapshots:
    """The page bodies of one batch. Compressing is slow, so it is done here, before the write lock is taken."""

    def __init__(self, htmls: Iterable[str]) -> None:
        self._digests = {html: digest(html) for html in set(htmls)}
        self._bodies = {key: pack(html) for html, key in self._digests.items()}

    def store(self, connection: sa.Connection) -> dict[str, int]:
        """Inserts those that are new, and returns the snapshot id of each HTML."""
        query = sa.select(snapshots.c.digest, snapshots.c.id).where(snapshots.c.digest.in_(self._bodies))
        known = set(connection.scalars(query))
        if new := [{"digest": key, "body": body} for key, body in self._bodies.items() if key not in known]:
            connection.execute(sa.insert(snapshots), new)
        ids = {row.digest: row.id for row in connection.execute(query)}
        return {html: ids[key] for html, key in self._digests.items()}


def prune_snapshots(database: Database) -> None:
    """Applies the retention after a run. What earlier releases stored is left alone."""
    inherited = sa.exists().where(inherited_snapshots.c.snapshot_id == snapshots.c.id)
    delete_snapshots(database, ~inherited & is_surplus())


def is_surplus() -> sa.ColumnElement[bool]:
    return (snapshots.c.digest != DISCARDED) & ~is_needed()


def delete_snapshots(database: Database, surplus: sa.ColumnElement[bool]) -> None:
    query = sa.select(snapshots.c.id).where(surplus)
    with database.reading() as connection:
        ids = connection.scalars(query).all()
    for start in range(0, len(ids), _PRUNED_AT_ONCE):
        with database.writing() as connection:
            # Tested again under the lock: another crawl may have taken one up meanwhile.
            chunk = connection.scalars(query.where(snapshots.c.id.in_(ids[start : start + _PRUNED_AT_ONCE]))).all()
            _unlink(connection, chunk)
            connection.execute(sa.delete(snapshots).where(snapshots.c.id.in_(chunk)))


def _unlink(connection: sa.Connection, ids: Sequence[int]) -> None:
    latest = sa.select(pages.c.snapshot_id).where(pages.c.id == values.c.page_id).scalar_subquery()
    connection.execute(sa.update(values).where(values.c.snapshot_id.in_(ids)).values(snapshot_id=latest))
    linked = history.c.snapshot_id.in_(ids)
    if connection.scalar(sa.select(sa.exists().where(linked))):
        upsert(connection, snapshots, ["digest"], [{"digest": DISCARDED, "body": pack("")}])
        discarded = connection.scalar(sa.select(snapshots.c.id).where(snapshots.c.digest == DISCARDED))
        connection.execute(sa.update(history).where(linked).values(snapshot_id=discarded))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
