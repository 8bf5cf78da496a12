"""How the values of a product or a page have changed, where each version came from, and who decided what."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.shop.settling.claims import shown
from shopcrawl.store import Store
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.items import StoredItem
from shopcrawl.store.ledger.entries import load_entries
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.prices.offers import current_offers
from shopcrawl.store.prices.points import WATCHED, load_points
from shopcrawl.store.reasons import note_in
from shopcrawl.store.shop import decisions, tables, versions
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.products import load_products, product_by_code
from shopcrawl.store.shop.waiting import ITEM_NEEDS_PAGE, item_by_key, page_by_url, shown_row

_SUBJECTS = {
    "match": message("history.match", "The match of the page and the product."),
    "push": message("history.push", "A difference in the shop's table."),
}
_ANSWERED = message("history.answered", "By an answer to many values.")
_THINNED = message("prices.thinned", "sure; the printed text is not kept")
_GAP = message("prices.gap", "The page was gone, printed none, or it was in doubt.")
_STATUSES = {
    Status.ACCEPTED: message("history.accepted", "accepted"),
    Status.REVIEW: message("history.review", "review"),
    Status.SUGGESTED: message("history.suggested", "suggested"),
    Status.CONFIRMED: message("history.confirmed", "confirmed"),
    Status.REJECTED: message("history.rejected", "rejected"),
}


@dataclass(frozen=True)
class Entry:
    at: datetime
    parameter: str | None
    """None for a decision on a match."""
    event: str
    """`settled`, `withdrawn`, `found`, or a person's action."""
    value: str | None = None
    text: str | None = None
    origin: str | None = None
    url: str | None = None
    by: str | None = None
    note: Message | None = None
    item: StoredItem | None = None
    pdf_page: int | None = None

    def plain(self) -> dict[str, Any]:
        return vars(self) | {"reason": reason_of(self.note), "item": self.item and self.item.plain()}


def history_of(
    store: Store, catalog: Catalog, subject: str, parameter: str | None = None, item: str | None = None
) -> list[Entry]:
    """Sorted by parameter and time. The subject is a product's code or a page's address.

    A product has no settled price or availability: asked for by name, these are those of its sources.
    Of a page with several items it is the history of `item`, or of the one shown, with that of the page itself.
    """
    with store.database.reading() as connection:
        is_code = "/" not in subject or load_products(connection, tables.products.c.code == subject)
        if is_code and item:
            raise InputError(ITEM_NEEDS_PAGE)
        if not is_code:
            entries = _of_page(connection, catalog, subject, item)
        elif parameter in WATCHED:
            product = product_by_code(connection, subject)
            offers = current_offers(connection, [product.id])[product.id]
            entries = [entry for offer in offers for entry in _offered(connection, catalog, offer, parameter)]
        else:
            entries = _of_product(connection, catalog, subject)
    wanted = (each for each in entries if parameter in (None, each.parameter))
    return sorted(wanted, key=lambda each: (each.parameter or "", each.at))


def _of_product(connection: sa.Connection, catalog: Catalog, code: str) -> list[Entry]:
    product = product_by_code(connection, code)
    decided = decisions.of_products(connection, [product.id], "value", "match", "push")
    entries, parameters = _decided(connection, decided), catalog.parameters(product.category)
    entries += _undone(connection, ledger.c.product_id == product.id)
    for row in versions.product_versions(connection, product.id):
        value = shown(Claim.from_row(row), parameters.get(row.parameter))
        about = (value, row.text, row.origin, row.url)
        entries.append(Entry(row.settled_at, row.parameter, "settled", *about, item=StoredItem.from_row(row)))
        if getattr(row, "cause", None):
            cause = note_in(row._mapping, "cause")
            entries.append(Entry(row.replaced_at, row.parameter, "withdrawn", value, note=cause))
    return entries


def _undone(connection: sa.Connection, *own: sa.ColumnElement[bool]) -> Iterator[Entry]:
    """Why a decided value has ended, though its decision is no longer listed."""
    for each in load_entries(connection, *own):
        if each.undone_at:
            yield Entry(each.undone_at, each.parameter, "undone", each.text, by=each.undone_by)
        elif each.action == decisions.RETURNED:
            yield Entry(each.made_at, each.parameter, each.action, by=each.made_by)


def _of_page(connection: sa.Connection, catalog: Catalog, url: str, key: str | None) -> list[Entry]:
    page = page_by_url(connection, url)
    own = item_by_key(connection, page, key) if key else shown_row(connection, page)
    entries = _decided(connection, decisions.of_pages(connection, {page.id, own.id}, "page", "match"))
    entries += _found(connection, catalog, own)
    entries += _undone(connection, ledger.c.url == page.url, ledger.c.kind.in_(("page", "match")))
    if own.id != page.id:
        # What the items share is also stored with each of them.
        listed = {(each.at, each.parameter, each.text) for each in entries if each.event == "found"}
        of_page = _found(connection, catalog, page)
        entries += [each for each in of_page if (each.at, each.parameter, each.text) not in listed]
    return entries


def _found(connection: sa.Connection, catalog: Catalog, page: Row) -> list[Entry]:
    entries, item = [], StoredItem.from_row(page)
    rows = versions.page_versions(connection, page.id)
    for row in rows:
        value = shown(Claim.from_row(row), catalog.parameters(page.category).get(row.parameter))
        origin = "person" if row.read_type == CORRECTED else row.method
        about = (row.found_at, row.parameter, "found", value, row.text, origin, page.url)
        entries.append(Entry(*about, note=_how_found(row), item=item, pdf_page=row.pdf_page))
        if row.decided_by:
            action = "rejected" if row.decision == Status.REJECTED else row.action.replace("rejected", "accepted")
            answered = (max(row.found_at, row.decided_at), row.parameter, action, value)
            entries.append(Entry(*answered, url=page.url, by=row.decided_by, note=_ANSWERED, item=item))
    for key in WATCHED:
        entries += _thinned(_offered(connection, catalog, page, key), [row for row in rows if row.parameter == key])
    return entries


def _offered(connection: sa.Connection, catalog: Catalog, page: Row, key: str) -> Iterator[Entry]:
    """The changes of an item's sure price, or of its availability."""
    last, item, parameter = None, StoredItem.from_row(page), catalog.parameters(None).get(key)
    for point in load_points(connection, [page.id])[page.id]:
        price = Claim("", float(point.price), unit=point.currency) if point.price is not None else None
        value = point.availability if key == "availability" else price and shown(price, parameter)
        if value and value != last:
            yield Entry(point.since, key, "found", value, value, url=page.url, note=_THINNED, item=item)
        elif value != last:
            yield Entry(point.since, key, "withdrawn", last, url=page.url, note=_GAP, item=item)
        last = value


def _thinned(offered: Iterator[Entry], stored: list[Row]) -> Iterator[Entry]:
    """What was found at a time that no stored version covers."""
    stored = sorted(stored, key=lambda row: row.found_at)
    for entry in (each for each in offered if each.event == "found"):
        begun = bisect_right(stored, entry.at, key=lambda row: row.found_at)
        ended_at = getattr(stored[begun - 1], "replaced_at", None) if begun else entry.at
        if ended_at and ended_at <= entry.at:
            yield entry


def _how_found(row: Row) -> Message:
    about = {"status": _STATUSES[row.status], "run": row.run_id}
    if row.rule:
        return message("history.found_by_rule", "{status}; run {run}; {rule}", rule=row.rule, **about)
    return message("history.found", "{status}; run {run}", **about)


def _decided(connection: sa.Connection, decided: list[Decision]) -> list[Entry]:
    rows = versions.page_rows(connection, {each.page_id for each in decided if each.page_id})
    return [
        Entry(
            each.decided_at,
            each.parameter,
            each.action,
            each.text,
            url=rows[each.page_id].url if each.page_id else None,
            item=StoredItem.from_row(rows[each.page_id]) if each.page_id else None,
            by=each.decided_by,
            note=_SUBJECTS.get(each.subject),
        )
        for each in decided
    ]
