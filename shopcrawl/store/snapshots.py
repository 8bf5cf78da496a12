"""Page bodies, compressed, and stored once however many addresses and runs gave them."""

import zlib
from collections.abc import Iterable
from hashlib import sha256

import sqlalchemy as sa

from shopcrawl.store.models import snapshots

_LEVEL = 1


def digest(text: str) -> str:
    return sha256(_encoded(text)).hexdigest()[:32]


def unpack(body: bytes) -> str:
    return zlib.decompress(body).decode("utf-8", "surrogatepass")


class Snapshots:
    """Those of one batch. Compressing is slow, so it is done here, before the write lock is taken."""

    def __init__(self, htmls: Iterable[str]) -> None:
        self._digests = {html: digest(html) for html in set(htmls)}
        self._bodies = {key: zlib.compress(_encoded(html), _LEVEL) for html, key in self._digests.items()}

    def store(self, connection: sa.Connection) -> dict[str, int]:
        """Each HTML's snapshot id."""
        query = sa.select(snapshots.c.digest, snapshots.c.id).where(snapshots.c.digest.in_(self._bodies))
        known = set(connection.scalars(query))
        if new := [{"digest": key, "body": body} for key, body in self._bodies.items() if key not in known]:
            connection.execute(sa.insert(snapshots), new)
        ids = {row.digest: row.id for row in connection.execute(query)}
        return {html: ids[key] for html, key in self._digests.items()}


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
