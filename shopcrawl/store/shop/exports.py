"""The record of exports: when they were made, how much they held, and which found values they gave out."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import history, pages, values
from shopcrawl.store.shop.bulk import chunks, plain
from shopcrawl.store.shop.delivery import Meaning
from shopcrawl.store.shop.settled import is_sure
from shopcrawl.store.shop.tables import exports, former, settled

Counts = dict[str, dict[str, int]]
"""Under `all` and `public`: how many products have a value, by column."""


class Export(NamedTuple):
    kind: str
    """`sheet` (CSV, XLSX or JSON Lines), `platform`, `into`, or `pages` for crawled pages with nothing imported."""
    target: str
    """The format, or for `into` the feed's file name."""
    made_at: datetime


class Version(NamedTuple):
    """A value, and the time during which it held."""

    meaning: Meaning
    origin: str
    since: datetime
    until: datetime | None


def last_counts(connection: sa.Connection, kinds: Collection[str], target: str) -> Counts | None:
    """Those of the last export to the same target, else of the last one of these kinds."""
    query = sa.select(exports.c.counts).where(exports.c.kind.in_(kinds), exports.c.counts.is_not(None))
    same_first = sa.case((exports.c.target == target, 0), else_=1)
    counts: Counts | None = connection.scalar(query.order_by(same_first, exports.c.id.desc()).limit(1))
    return counts


def note_export(database: Database, export: Export, counts: Counts | None) -> None:
    """Of each target's exports that have counts, only the last keeps them."""
    same = (exports.c.kind == export.kind, exports.c.target == export.target, exports.c.counts.is_not(None))
    with database.writing() as connection:
        if counts is not None:
            connection.execute(sa.update(exports).where(*same).values(counts=None))
        connection.execute(sa.insert(exports).values(**export._asdict(), counts=counts))


def export_times(connection: sa.Connection, *kinds: str) -> list[datetime]:
    """The earliest first."""
    query = sa.select(exports.c.made_at).where(exports.c.kind.in_(kinds))
    return list(connection.scalars(query.order_by(exports.c.made_at)))


def settled_versions(connection: sa.Connection, ids: Collection[int]) -> dict[int, list[Version]]:
    """By product: its current values, and those former ones that were not the shop's own."""
    found = defaultdict(list)
    for table, until, wanted in (
        (settled, sa.null(), sa.true()),
        (former, former.c.replaced_at, former.c.origin != "shop"),
    ):
        query = sa.select(table.c.product_id, table.c.origin, table.c.settled_at, until, *_meaning(table))
        for key, origin, since, end, *meaning in connection.execute(query.where(table.c.product_id.in_(ids), wanted)):
            found[key].append(Version(Meaning(*meaning), origin, since, end))
    return found


def crawled_versions(connection: sa.Connection, urls: Collection[str]) -> Iterator[tuple[str, Version]]:
    """The current and former sure values of the pages with these addresses, and of their items."""
    for table, until in ((values, sa.null()), (history, history.c.replaced_at)):
        query = sa.select(pages.c.url, table.c.found_at, until, *_meaning(table))
        query = query.join_from(table, pages, pages.c.id == table.c.page_id).where(is_sure(table))
        for some in chunks(urls):
            for url, since, end, *meaning in connection.execute(query.where(pages.c.url.in_(some))):
                yield url, Version(Meaning(*meaning), "page", since, end)


def _meaning(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    return [plain(table.c[name]) if name.startswith("number") else table.c[name] for name in Meaning._fields]
