"""A page's items: its variants, or the models of its series.

Values, matches and decisions belong to a row of the table of pages, which their `page_id` names. A plain page is its
own only item. A page with several gets a further row for each, and its own row keeps only what they all share.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

import sqlalchemy as sa

from shopcrawl.extraction.findings import TRUSTED, Finding, Kind
from shopcrawl.extraction.reading import ItemReading, KeptRow, Reading
from shopcrawl.store.columns import storable_text
from shopcrawl.store.database import upsert
from shopcrawl.store.models import pages
from shopcrawl.store.snapshots import digest

Findings = dict[str, list[Finding]]
CODES = ("gtin", "mpn", "sku")
ITEM_COLUMNS = tuple(pages.c["item_key", "item_parent", "item_options", "shown"])
"""What `StoredItem.from_row` needs."""
_FROM_PAGE = (
    *("url", "domain", "kind", "category", "language", "snapshot_id", "run_id"),
    *("seen_at", "changed_at", "checked_at", "redirected_to", "joined_to", "pdf_digest"),
)


@dataclass(frozen=True)
class StoredItem:
    """Which of its page's items something is about."""

    key: str
    parent: str | None
    options: tuple[tuple[str, str], ...]
    shown: bool

    @classmethod
    def from_row(cls, row: sa.Row[*tuple[Any, ...]]) -> Self | None:
        """None for the row of a page itself."""
        if row.item_key is None:
            return None
        options = tuple((label, value) for label, value in row.item_options or ())
        return cls(row.item_key, row.item_parent, options, bool(row.shown))

    @property
    def label(self) -> str:
        return ", ".join(value for _, value in self.options) or self.key

    def plain(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass
class Listing:
    """What one visit of a page says of its rows."""

    findings: dict[int, Findings]
    """By row id, the page's own first. An item that is no longer listed has none."""
    listed: list[int] = field(default_factory=list)
    """The items that the page lists now."""
    ended: list[int] = field(default_factory=list)
    """The rows that stood for a product until this visit: dropped items, or a page that has just become several."""
    rows: dict[int, tuple[KeptRow, ...]] = field(default_factory=dict)
    """By row id, the specification rows; none are left where the page shows no product."""


def family_of(page_id: int) -> sa.Select[Any]:
    """The ids of a page and of its items."""
    row = pages.alias()
    return sa.select(row.c.id).where((row.c.id == page_id) | (row.c.item_of == page_id))


def item_ids(connection: sa.Connection, page_ids: Collection[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for page_id, key in connection.execute(sa.select(pages.c.item_of, pages.c.id).where(pages.c.item_of.in_(page_ids))):
        found[page_id].append(key)
    return found


def follow_pages(connection: sa.Connection, rows: Iterable[dict[str, Any]]) -> None:
    """Copies the state of pages that have just been written to the rows of their items."""
    by_digest, item = {row["digest"]: row for row in rows}, pages.alias()
    having = sa.select(pages.c.id, pages.c.digest).where(sa.exists().where(item.c.item_of == pages.c.id))
    changes = [
        {name: by_digest[key][name] for name in _FROM_PAGE} | {"page": page_id, "gone": by_digest[key]["gone_at"]}
        for page_id, key in connection.execute(having.where(pages.c.digest.in_(by_digest)))
    ]
    if changes:
        gone_at = sa.func.coalesce(pages.c.gone_at, sa.bindparam("gone", type_=pages.c.gone_at.type))
        own = sa.update(pages).where(pages.c.item_of == sa.bindparam("page"))
        connection.execute(own.values(gone_at=gone_at), changes)


def save_items(connection: sa.Connection, page_id: int, reading: Reading | None, known: Sequence[int]) -> Listing:
    """Brings the rows of a page's items in step with a reading. `known` has the ids of those stored so far."""
    if not reading or reading.kind is not Kind.PRODUCT:
        # Which items the page has is unknown, so they stay as they are, and miss their values.
        return Listing({key: {} for key in (page_id, *known)}, rows=dict.fromkeys((page_id, *known), ()))
    if not reading.items and not known:
        return Listing({page_id: reading.values}, rows={page_id: reading.rows})
    page = connection.execute(sa.select(pages).where(pages.c.id == page_id)).mappings().one()
    items = {digest(f"{reading.url}\n{item.key}"): item for item in reading.items}
    rows = [_row(page, key, item, _twin(reading, item)) for key, item in items.items()]
    upsert(connection, pages, ["digest"], rows)
    connection.execute(sa.update(pages).where(pages.c.id == page_id).values(_about_items(rows)))

    stored = connection.execute(sa.select(*pages.c["id", "digest", "gone_at"]).where(pages.c.item_of == page_id)).all()
    listed = {row.id: items[row.digest].values for row in stored if row.digest in items}
    dropped = [row.id for row in stored if row.id not in listed and not row.gone_at]
    _drop(connection, page_id, list(listed), reading.fetched_at)
    shared = _shared(reading.items) if any(item.shown for item in reading.items) else reading.values
    findings = {page_id: shared} | {row.id: listed.get(row.id, {}) for row in stored}
    printed = {row.id: items[row.digest].rows if row.id in listed else () for row in stored}
    printed[page_id] = () if items else reading.rows
    return Listing(findings, list(listed), [page_id] if items and not page["has_items"] else dropped, printed)


def _row(page: sa.RowMapping, key: str, item: ItemReading, twin: str | None) -> dict[str, Any]:
    return {name: page[name] for name in (*_FROM_PAGE, "first_seen_at")} | {
        "digest": key,
        "gone_at": None,
        "item_of": page["id"],
        "item_key": item.key,
        "item_parent": item.parent,
        "item_options": [[storable_text(label), storable_text(value)] for label, value in item.options],
        "shown": item.shown,
        "twin": twin,
    }


def _about_items(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The cells of a page's own row that follow from its items."""
    twins = [row["twin"] for row in rows]
    twin = digest(" ".join(["page", *sorted(twins)])) if twins and all(twins) else None
    return {"has_items": bool(rows), "shown": not any(row["shown"] for row in rows), "twin": twin}


def _drop(connection: sa.Connection, page_id: int, listed: list[int], now: datetime) -> None:
    others = sa.update(pages).where(pages.c.item_of == page_id, pages.c.id.not_in(listed))
    connection.execute(others.where(pages.c.gone_at.is_(None)).values(gone_at=now))
    connection.execute(others.values(shown=False))


def _twin(reading: Reading, item: ItemReading) -> str | None:
    """Equal for one variant at several addresses of a site. Two documents on one model stay two sources."""
    if not item.options:
        return None
    gtin, *others = (_sure_text(item.values.get(key)) for key in CODES)
    # Other products of the shop may have the same name and options, so it takes a code or a common address.
    proof = [gtin] if gtin else [item.parent, others if any(others) else reading.canonical or reading.url]
    return digest(repr((reading.domain, item.key, sorted(item.options), proof)))


def _sure_text(findings: list[Finding] | None) -> str | None:
    return findings[0].text if findings and findings[0].relevance >= TRUSTED else None


def _shared(items: list[ItemReading]) -> Findings:
    """The values that all items have alike, each as sure as it is for the least sure of them."""
    shared = {}
    for key in items[0].values:
        each = [item.values.get(key, []) for item in items]
        if all(each) and len({(best.text, best.numbers, best.unit, best.value) for best, *_ in each}) == 1:
            shared[key] = min(each, key=lambda findings: findings[0].relevance)
    return shared
