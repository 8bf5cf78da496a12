"""Other addresses of a page, by which the shop may have given it."""

from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.store.database import upsert
from shopcrawl.store.pages import Visit
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.marks import touch_pages
from shopcrawl.store.shop.tables import aliases
from shopcrawl.store.snapshots import digest

Target = tuple[int, bool]
"""A page, and whether the address redirects to it rather than being a copy of it."""


def save_redirects(connection: sa.Connection, visits: Iterable[Visit]) -> None:
    """An address that redirects at its first visit has no page of its own to remember that."""
    readings = ((each.page_id, each.reading) for each in visits if each.reading and each.reading.kind is Kind.PRODUCT)
    point(connection, {url: (page_id, True) for page_id, reading in readings for url in reading.redirected_from})


def point(connection: sa.Connection, targets: Mapping[str, Target | None]) -> None:
    """Stores the page that each address leads to. None removes the alias: the address is a page of its own."""
    for urls in chunks(targets):
        keys = {url: digest(url) for url in urls}
        rows = connection.execute(sa.select(aliases).where(aliases.c.digest.in_(keys.values())))
        before = {row.url: (row.page_id, row.redirect) for row in rows}
        if not (moved := {url: targets[url] for url in urls if targets[url] != before.get(url)}):
            continue
        connection.execute(sa.delete(aliases).where(aliases.c.digest.in_([keys[url] for url in moved])))
        new = [
            {"digest": keys[url], "url": url, "page_id": to[0], "redirect": to[1]} for url, to in moved.items() if to
        ]
        upsert(connection, aliases, ["digest"], new)
        touch_pages(connection, {to[0] for url in moved for to in (before.get(url), moved[url]) if to})
