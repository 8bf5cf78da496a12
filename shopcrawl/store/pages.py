"""Writes the pages of one batch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Reading
from shopcrawl.store.database import upsert
from shopcrawl.store.items import follow_pages
from shopcrawl.store.joining import PageRow, join_canonicals
from shopcrawl.store.models import pages
from shopcrawl.store.snapshots import digest

_OF_ITEMS = ("item_of", "item_key", "item_parent", "item_options", "shown", "has_items", "twin")
_COLUMNS = [column for column in pages.c if column.name not in ("id", *_OF_ITEMS)]


@dataclass(frozen=True)
class Visit:
    """What a batch learned about one stored page."""

    page_id: int
    reading: Reading | None
    """None where the address has gone, or now leads to something that is no product."""
    category: str | None
    previous_category: str | None


_Pending = tuple[str, Reading | None, str | None, str | None]


def save_pages(
    connection: sa.Connection, run_id: int, readings: Sequence[Reading], snapshot_ids: dict[str, int]
) -> list[Visit]:
    keys = {digest(url) for reading in readings for url in (reading.url, *reading.redirected_from)}
    rows = load_pages(connection, pages.c.digest.in_(keys))
    identities = {row["identity"] for row in rows.values()} | set(map(_identity, readings))
    rows |= load_pages(connection, pages.c.identity.in_(identities - {None}))
    before = {key: dict(row) for key, row in rows.items()}

    pending: list[_Pending] = []
    for reading in readings:
        new = _row(reading, run_id, snapshot_ids[reading.page.html])
        old = rows.get(new["digest"], new)
        # An old snapshot that is read again must not undo a crawl that has stored the page meanwhile.
        if old["seen_at"] <= new["seen_at"]:
            rows[new["digest"]] = new | {"first_seen_at": old["first_seen_at"]}
            pending.append((new["digest"], reading, new["category"], old["category"]))
        pending.extend(_redirect(rows, reading.redirected_from, new))
    join_canonicals(rows)

    write_pages(connection, (row for key, row in rows.items() if row != before.get(key)))
    found = connection.execute(sa.select(pages.c.digest, pages.c.id).where(pages.c.digest.in_(keys)))
    ids = {row.digest: row.id for row in found}
    return [Visit(ids[key], reading, category, previous) for key, reading, category, previous in pending]


def load_pages(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> dict[str, PageRow]:
    return {row["digest"]: dict(row) for row in connection.execute(sa.select(*_COLUMNS).where(condition)).mappings()}


def write_pages(connection: sa.Connection, rows: Iterable[PageRow]) -> None:
    rows = list(rows)
    upsert(connection, pages, ["digest"], rows)
    follow_pages(connection, rows)


def _identity(reading: Reading) -> str | None:
    return digest(reading.identity) if reading.identity and reading.kind is Kind.PRODUCT else None


def _row(reading: Reading, run_id: int, snapshot_id: int) -> PageRow:
    fetched_at = reading.fetched_at.astimezone(UTC)
    return {
        "digest": digest(reading.url),
        "url": reading.url,
        "domain": reading.domain,
        "kind": reading.kind.value,
        "category": reading.category,
        "language": reading.page.language,
        **vars(reading.freshness),
        "changed_at": reading.changed_at,
        "checked_at": reading.freshness.checked_at or fetched_at,
        "gone_at": None,
        "snapshot_id": snapshot_id,
        "run_id": run_id,
        "first_seen_at": fetched_at,
        "seen_at": fetched_at,
        "identity": _identity(reading),
        "canonical": digest(reading.canonical) if reading.canonical else None,
        "redirected_to": None,
        "joined_to": None,
    }


def _redirect(rows: dict[str, PageRow], urls: Sequence[str], target: PageRow) -> Iterator[_Pending]:
    for key in map(digest, urls):
        row = rows.get(key)
        if row is None or key == target["digest"] or row["seen_at"] > target["seen_at"]:
            continue
        row.update(redirected_to=target["digest"], gone_at=None, seen_at=target["seen_at"], run_id=target["run_id"])
        if target["kind"] == Kind.PRODUCT:
            row["joined_to"] = target["digest"]
        else:
            row["joined_to"] = None
            yield key, None, row["category"], row["category"]
