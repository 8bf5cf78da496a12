"""Page bodies, compressed, and stored once however many addresses and runs gave them."""

import sys
from collections.abc import Iterable
from hashlib import sha256

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import history, pages, snapshots, values

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 1
_PRUNED_AT_ONCE = 500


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
    """Deletes those that are no page's latest, and that no value or decision came from."""
    unused = [~sa.exists().where(table.c.snapshot_id == snapshots.c.id) for table in (pages, values, history)]
    with database.reading() as connection:
        ids = connection.scalars(sa.select(snapshots.c.id).where(*unused)).all()
    for start in range(0, len(ids), _PRUNED_AT_ONCE):
        # Tested again under the lock: another crawl may have taken one up meanwhile.
        chunk = snapshots.c.id.in_(ids[start : start + _PRUNED_AT_ONCE])
        with database.writing() as connection:
            connection.execute(sa.delete(snapshots).where(chunk, *unused))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
