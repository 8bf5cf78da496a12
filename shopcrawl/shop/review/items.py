"""The list of what waits. An item's id changes with what it shows, so nobody decides on something unseen."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.reports import plain_number
from shopcrawl.shop.settling.claims import shown
from shopcrawl.store.items import StoredItem
from shopcrawl.store.reasons import note_in
from shopcrawl.store.shop import waiting
from shopcrawl.store.shop.bulk import Row, chunks
from shopcrawl.store.shop.claims import BackedClaim, Claim
from shopcrawl.store.shop.links import Link, load_links
from shopcrawl.store.shop.waiting import Query, Scope
from shopcrawl.store.snapshots import digest

_ID = re.compile(r"([vmcp])([0-9]{1,15})-[0-9a-f]{6}")
_KINDS = {"v": ("conflict", "replacement", "outlier", "changed"), "m": ("match",), "c": ("push",), "p": ("page",)}


class GoneError(InputError):
    """The item has been decided or has changed since it was listed."""


@dataclass(frozen=True)
class Option:
    value: str
    text: str
    """As printed."""
    sources: tuple[str, ...] = ()
    claim: Claim | None = None
    link: Link | None = None
    """For a match, the proposed page."""

    @property
    def printed(self) -> str:
        """With its label."""
        return f"{self.claim.label}: {self.text}" if self.claim and self.claim.label else self.text


@dataclass(frozen=True)
class Item:
    kind: str
    scope: Scope
    note: Message | None = None
    options: list[Option] = field(default_factory=list)
    """Accepting takes the first."""
    current: str | None = None
    """What holds meanwhile, and stays if the item is rejected."""
    code: str | None = None
    name: str | None = None
    url: str | None = None
    target: str | None = None
    """For a conflict in the shop's table, the cell's `PushedCell.target`."""
    category: str | None = None
    variant: StoredItem | None = None
    """Which of the page's variants or models it is about."""
    pdf_page: int | None = None

    @property
    def id(self) -> str:
        letter = next(letter for letter, kinds in _KINDS.items() if self.kind in kinds)
        options: list[object] = [(each.value, each.text) for each in self.options]
        options += [each.link.page_id for each in self.options[1:] if each.link]
        seen = (self.kind, self.scope, self.target, self.current, options)
        return f"{letter}{self.scope.product_id or self.scope.page_id}-{digest(repr(seen))[:6]}"

    def plain(self) -> dict[str, Any]:
        about = {"code": self.code, "name": self.name, "parameter": self.scope.parameter, "url": self.url}
        options = [
            {"value": each.value, "text": each.text, "sources": each.sources} | (each.link.plain() if each.link else {})
            for each in self.options
        ]
        return {
            "id": self.id,
            "kind": self.kind,
            **about,
            "current": self.current,
            "options": options,
            "note": self.note,
            "reason": reason_of(self.note),
            "item": self.variant and self.variant.plain(),
            "pdf_page": self.pdf_page,
        }


def waiting_items(connection: sa.Connection, catalog: Catalog, scope: Scope, kind: str | None = None) -> Iterator[Item]:
    """Those about the shop's products come before those about pages."""
    for letter in _SOURCES:
        if kind is None or kind in _KINDS[letter]:
            items = listed(connection, catalog, letter, queries(scope)[letter])
            yield from (item for item in items if kind in (None, item.kind))


def queries(scope: Scope) -> dict[str, Query]:
    """A query for each part of the list (values, matches, cells, pages), by the letter that starts its items' ids."""
    return {letter: query(scope) for letter, (query, _) in _SOURCES.items()}


def listed(connection: sa.Connection, catalog: Catalog, letter: str, query: Query) -> Iterator[Item]:
    if not (make := _SOURCES[letter][1]):
        yield from _match_items(connection, query)
        return
    for row in waiting.stream(connection, query):
        yield replace(make(row, catalog.parameters(row.category)), category=row.category)


def item_by_id(connection: sa.Connection, catalog: Catalog, given: str) -> Item:
    if not (found := _ID.fullmatch(given.strip().lower())):
        raise InputError(message("review.bad_id", "'{id}' is no item's id; 'shopcrawl review' lists them", id=given))
    scope = Scope(page_id=int(found[2])) if found[1] == "p" else Scope(int(found[2]))
    for item in list(listed(connection, catalog, found[1], _SOURCES[found[1]][0](scope))):
        if item.id == found[0]:
            return item
    raise gone_error(given)


def gone_error(given: str) -> GoneError:
    return GoneError(
        message(
            "review.gone",
            "{id} no longer waits, or its evidence has changed; 'shopcrawl review' lists what does",
            id=given,
        )
    )


def _option(claim: Claim, parameter: Parameter | None, sources: list[str]) -> Option:
    return Option(shown(claim, parameter), claim.text, tuple(sources), claim)


def _value_item(row: Row, parameters: dict[str, Parameter]) -> Item:
    parameter = parameters.get(row.parameter)
    options = [_option(each.claim, parameter, each.urls) for each in map(BackedClaim.from_json, row.options)]
    current = shown(Claim.from_row(row), parameter) if row.origin else None
    scope, note = Scope(row.product_id, None, row.parameter), note_in(row._mapping, "note")
    return Item(row.kind, scope, note, options, current, row.code, row.name)


def _match_items(connection: sa.Connection, query: Query) -> Iterator[Item]:
    """One for a product, with its candidates as the options."""
    for rows in chunks(connection.execute(query).all()):
        proposed = load_links(connection, [row.product_id for row in rows], proposed=True)
        for row in (row for row in rows if proposed[row.product_id]):
            first = (links := proposed[row.product_id])[0]
            options = [Option(each.title or each.url, each.title or "", (each.url,), link=each) for each in links]
            about = {"code": row.code, "name": row.name, "url": first.url, "category": row.category}
            yield Item("match", Scope(row.product_id, first.page_id), first.doubt, options, variant=first.item, **about)


def _push_item(row: Row, _: dict[str, Parameter]) -> Item:
    options = [Option(row.wanted, row.wanted), Option(row.holds, row.holds, (row.place,))]
    note = message(
        "push.foreign_change", "{place} holds neither what was last imported nor what was last pushed.", place=row.place
    )
    scope = Scope(row.product_id, None, row.parameter)
    return Item("push", scope, note, options, row.holds, row.code, row.name, target=row.target)


def _page_item(row: Row, parameters: dict[str, Parameter]) -> Item:
    claims = [Claim.from_row(row), *map(_alternative, row.alternatives)]
    options = [_option(claim, parameters.get(row.parameter), []) for claim in claims]
    note = note_in(row._mapping, "review_note") or note_in(row._mapping, "note")
    scope, variant = Scope(None, row.page_id, row.parameter), StoredItem.from_row(row)
    return Item("page", scope, note, options, url=row.url, variant=variant, pdf_page=row.pdf_page)


def _alternative(found: dict[str, Any]) -> Claim:
    first, second, third = [*(plain_number(Decimal(each)) for each in found.get("numbers", ())), None, None, None][:3]
    return Claim(found["text"], first, second, third, found.get("unit"), found.get("value"), label=found.get("label"))


_Source = tuple[Callable[[Scope], Query], Callable[[Row, dict[str, Parameter]], Item] | None]
_SOURCES: dict[str, _Source] = {
    "v": (waiting.doubted_values, _value_item),
    "m": (waiting.proposed_matches, None),
    "c": (waiting.differing_cells, _push_item),
    "p": (waiting.doubted_page_values, _page_item),
}
