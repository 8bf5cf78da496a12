"""Every specification row of every item, known to the catalog or not. An item's rows are one compressed cell."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.reading import KeptRow
from shopcrawl.store.columns import BLOB, ID, TABLE_OPTIONS, name
from shopcrawl.store.database import upsert
from shopcrawl.store.models import metadata, pages
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.snapshots import digest, pack, unpack

_AT_ONCE = 500

# A page with several items has no entry of its own.
rows = sa.Table(
    "shopcrawl_rows",
    metadata,
    sa.Column("page_id", ID, sa.ForeignKey(pages.c.id), primary_key=True, autoincrement=False),
    sa.Column("digest", name(32), nullable=False),
    sa.Column("body", BLOB, nullable=False),
    **TABLE_OPTIONS,
)


class ItemRows(NamedTuple):
    page_id: int
    domain: str
    category: str | None
    language: str | None
    rows: list[KeptRow]


def save_rows(connection: sa.Connection, found: Mapping[int, Sequence[KeptRow]]) -> None:
    """Writes the rows of those items whose rows have changed."""
    for ids in chunks(found):
        query = sa.select(rows.c.page_id, rows.c.digest).where(rows.c.page_id.in_(ids))
        stored = {row.page_id: row.digest for row in connection.execute(query)}
        texts = {key: json.dumps(found[key], ensure_ascii=False, separators=(",", ":")) for key in ids if found[key]}
        changed = [
            {"page_id": key, "digest": mark, "body": pack(text)}
            for key, text in texts.items()
            if (mark := digest(text)) != stored.get(key)
        ]
        upsert(connection, rows, ["page_id"], changed)
        if emptied := stored.keys() - texts.keys():
            connection.execute(sa.delete(rows).where(rows.c.page_id.in_(emptied)))


def load_rows(connection: sa.Connection, page_ids: Iterable[int]) -> dict[int, list[KeptRow]]:
    """By item, in the order of the page. An item with no rows is left out."""
    query = sa.select(rows.c.page_id, rows.c.body)
    found = (row for ids in chunks(page_ids) for row in connection.execute(query.where(rows.c.page_id.in_(ids))))
    return {row.page_id: _unpacked(row.body) for row in found}


def each_item(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> Iterator[ItemRows]:
    """The items that have rows, a few at a time; not those that have gone or are another's copy."""
    query = sa.select(*pages.c["id", "domain", "category", "language"], rows.c.body).join_from(pages, rows)
    query = query.where(pages.c.gone_at.is_(None), pages.c.joined_to.is_(None), *conditions)
    last = 0
    while found := connection.execute(query.where(pages.c.id > last).order_by(pages.c.id).limit(_AT_ONCE)).all():
        yield from (ItemRows(row.id, row.domain, row.category, row.language, _unpacked(row.body)) for row in found)
        last = found[-1].id


def _unpacked(body: bytes) -> list[KeptRow]:
    return [KeptRow(label, value, tuple(above), *rest) for label, value, above, *rest in json.loads(unpack(body))]
