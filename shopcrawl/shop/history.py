"""How the values of a product or a page have changed, where each version came from, and who decided what."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.shop.settling.claims import shown
from shopcrawl.store import Store
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.reasons import note_in
from shopcrawl.store.shop import decisions, tables, versions
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.products import load_products, product_by_code
from shopcrawl.store.shop.waiting import page_by_url

_SUBJECTS = {
    "match": message("history.match", "The match of the page and the product."),
    "push": message("history.push", "A difference in the shop's table."),
}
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

    def plain(self) -> dict[str, Any]:
        return vars(self) | {"reason": reason_of(self.note)}


def history_of(store: Store, catalog: Catalog, subject: str, parameter: str | None = None) -> list[Entry]:
    """Sorted by parameter and time. The subject is a product's code or a page's address."""
    with store.database.reading() as connection:
        is_code = "/" not in subject or load_products(connection, tables.products.c.code == subject)
        entries = (_of_product if is_code else _of_page)(connection, catalog, subject)
    wanted = (each for each in entries if parameter in (None, each.parameter))
    return sorted(wanted, key=lambda each: (each.parameter or "", each.at))


def _of_product(connection: sa.Connection, catalog: Catalog, code: str) -> list[Entry]:
    product = product_by_code(connection, code)
    decided = decisions.of_products(connection, [product.id], "value", "match", "push")
    entries, parameters = _decided(connection, decided), catalog.parameters(product.category)
    for row in versions.product_versions(connection, product.id):
        value = shown(Claim.from_row(row), parameters.get(row.parameter))
        entries.append(Entry(row.settled_at, row.parameter, "settled", value, row.text, row.origin, row.url))
        if getattr(row, "cause", None):
            cause = note_in(row._mapping, "cause")
            entries.append(Entry(row.replaced_at, row.parameter, "withdrawn", value, note=cause))
    return entries


def _of_page(connection: sa.Connection, catalog: Catalog, url: str) -> list[Entry]:
    page = page_by_url(connection, url)
    entries = _decided(connection, decisions.of_pages(connection, [page.id], "page", "match"))
    for row in versions.page_versions(connection, page.id):
        value = shown(Claim.from_row(row), catalog.parameters(page.category).get(row.parameter))
        origin = "person" if row.read_type == CORRECTED else row.method
        note = _how_found(row)
        entries.append(Entry(row.found_at, row.parameter, "found", value, row.text, origin, page.url, note=note))
    return entries


def _how_found(row: Row) -> Message:
    about = {"status": _STATUSES[row.status], "run": row.run_id}
    if row.rule:
        return message("history.found_by_rule", "{status}; run {run}; {rule}", rule=row.rule, **about)
    return message("history.found", "{status}; run {run}", **about)


def _decided(connection: sa.Connection, decided: list[Decision]) -> list[Entry]:
    urls = versions.page_urls(connection, {each.page_id for each in decided if each.page_id})
    return [
        Entry(
            each.decided_at,
            each.parameter,
            each.action,
            each.text,
            url=urls.get(each.page_id),
            by=each.decided_by,
            note=_SUBJECTS.get(each.subject),
        )
        for each in decided
    ]
