"""What matching reads and writes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import TRUSTED, Status
from shopcrawl.store.items import ITEM_COLUMNS, StoredItem, item_ids
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import Row, chunks
from shopcrawl.store.shop.products import Product
from shopcrawl.store.shop.tables import (
    aliases,
    decisions,
    page_keys,
    page_states,
    products,
    sources,
)
from shopcrawl.store.value import Presence

REJECTED = "rejected"
"""The method of a pairing that a person has refused."""
_IDENTIFYING = ("name", "gtin", "brand", "mpn", "sku")
_MOST_ROWS = 4000
_SURE = (Status.ACCEPTED, Status.CONFIRMED)


class Match(NamedTuple):
    product_id: int
    page_id: int
    method: str
    doubt: Message | None = None
    """Why it is only proposed."""
    score: float | None = None
    """The log of the odds that the names give, where no address, code or person has settled it."""
    why: Message | None = None
    """What speaks for it."""
    probability: float | None = None

    @property
    def is_proven(self) -> bool:
        """By an address, a code or a person."""
        return not self.doubt and self.score is None and self.method != REJECTED

    @property
    def pair(self) -> tuple[int, int]:
        return self.product_id, self.page_id


class Candidate(NamedTuple):
    """What identifies a shop's product."""

    id: int
    code: str
    name: str | None
    gtin: str | None
    brand: str | None
    mpn: str | None


@dataclass
class PageIdentity:
    """What identifies the product on a page, or one of its items."""

    id: int
    url: str
    domain: str
    is_primary: bool = False
    aliases: list[tuple[str, bool]] = field(default_factory=list)
    """Other addresses, each with whether it redirects."""
    sure: dict[str, str] = field(default_factory=dict)
    """Its accepted name, brand and codes, by parameter."""
    doubtful: dict[str, str] = field(default_factory=dict)
    """Those that wait for review."""
    is_hidden: bool = False
    """It is a copy of another page or redirects to it, and that page is matched instead."""
    is_lost: bool = False
    """None of these values is on the page any longer; `sure` has what it last gave."""
    model: str | None = None
    """A code in a row such as "Model", which several variants may share."""
    color: str | None = None
    """From a row too."""
    sheet: str = field(default="", repr=False)
    """The values of its rows, folded. Out of the `repr`, so that a corrected figure has no page compared again."""
    figures: str = field(default="", repr=False)
    """The telling numbers among those."""
    row_count: int = 0
    """So a page that gains or loses rows is compared again."""
    is_gone: bool = False
    item: StoredItem | None = None
    item_of: int | None = None
    twin: str | None = None
    has_items: bool = False
    """It is the row of a page with several items, and stands for what they share."""
    had_items: bool = False
    """The page had several items, and one product is left."""


def stale_pages(connection: sa.Connection, most: int) -> list[int]:
    query = sa.select(page_states.c.page_id).where(page_states.c.stale == sa.true())
    return list(connection.scalars(query.order_by(page_states.c.page_id).limit(most)))


def with_families(connection: sa.Connection, ids: Collection[int]) -> list[int]:
    """These rows with their pages and all items of those, since siblings are matched together.

    If that makes too many, whole pages are left out.
    """
    query = sa.select(sa.func.coalesce(pages.c.item_of, pages.c.id)).where(pages.c.id.in_(ids))
    roots = sorted(set(connection.scalars(query)))
    items, found = item_ids(connection, roots), list[int]()
    for root in roots:
        if len(found) < _MOST_ROWS:
            found += (root, *items[root])
    return found


def twins_of(connection: sa.Connection, row_id: int) -> list[int]:
    """The rows of the same variant at all addresses of its site, or just this row."""
    twin = connection.scalar(sa.select(pages.c.twin).where(pages.c.id == row_id))
    return list(connection.scalars(sa.select(pages.c.id).where(pages.c.twin == twin))) if twin else [row_id]


def decided_twins(connection: sa.Connection, twins: Collection[str]) -> dict[int, str]:
    """The rows with one of these `twin`s on which a person has decided."""
    query = sa.select(pages.c.id, pages.c.twin).join(decisions).where(pages.c.twin.in_(twins))
    return {row.id: row.twin for row in connection.execute(query)}


def load_identities(connection: sa.Connection, ids: Collection[int]) -> list[PageIdentity]:
    primary = set(connection.scalars(sa.select(sources.c.domain).where(sources.c.is_primary)))
    columns = [*values.c["page_id", "parameter", "text", "value", "status", "presence", "relevance", "method"]]
    query = sa.select(*columns).where(values.c.page_id.in_(ids), values.c.parameter.in_(_IDENTIFYING))
    found = defaultdict(list)
    for row in connection.execute(query.where(values.c.status.in_((*_SURE, Status.REVIEW)))).all():
        found[row.page_id].append(row)
    columns = [*pages.c["id", "url", "domain", "joined_to", "gone_at", "item_of", "twin", "has_items"], *ITEM_COLUMNS]
    states = sa.select(*columns, page_states.c.mpn).join_from(pages, page_states)
    identities = {
        row.id: _identity(row, found[row.id], is_primary=row.domain in primary)
        for row in connection.execute(states.where(pages.c.id.in_(ids)).order_by(pages.c.id))
    }
    for row in connection.execute(sa.select(aliases).where(aliases.c.page_id.in_(identities))):
        identities[row.page_id].aliases.append((row.url, row.redirect))
    return list(identities.values())


def _identity(row: Row, found: list[Row], *, is_primary: bool) -> PageIdentity:
    page = PageIdentity(row.id, row.url, row.domain, is_primary)
    page.is_hidden, page.is_gone = bool(row.joined_to), bool(row.gone_at)
    page.item, page.item_of, page.twin, page.has_items = StoredItem.from_row(row), row.item_of, row.twin, row.has_items
    _fill(page, found)
    if row.mpn and not page.item and not page.has_items and "mpn" not in page.sure | page.doubtful:
        page.sure["mpn"] = row.mpn
    return page


def _fill(page: PageIdentity, rows: list[Row]) -> None:
    page.is_lost = bool(rows) and all(row.presence != Presence.PRESENT for row in rows)
    for row in sorted(rows, key=lambda each: each.parameter):
        is_sure = row.status in _SURE or (page.is_lost and row.relevance >= TRUSTED)
        # Markup may call the seller's own number an mpn, but that will not equal a product's under the same brand.
        is_sure = is_sure or (row.parameter, row.method) == ("mpn", "markup")
        (page.sure if is_sure else page.doubtful)[row.parameter] = row.value or row.text


def load_candidates(connection: sa.Connection, ids: Iterable[int]) -> dict[int, Candidate]:
    query = sa.select(*(products.c[key] for key in Candidate._fields))
    rows = (row for some in chunks(ids, 10_000) for row in connection.execute(query.where(products.c.id.in_(some))))
    return {row.id: Candidate(*row) for row in rows}


def candidate_of(product: Product) -> Candidate:
    return Candidate._make(getattr(product, key) for key in Candidate._fields)


def has_page_keys(connection: sa.Connection) -> bool:
    return connection.execute(sa.select(page_keys).limit(1)).first() is not None
