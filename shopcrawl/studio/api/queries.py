"""Stored values and events, a page at a time."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.wanted import Wanted
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.search import parse_search
from shopcrawl.store.shop import search as found
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.studio.api.models import Answer, Converted, Event, Noted, Number, Question, Text
from shopcrawl.teaching.answers import parameter_key

router = APIRouter()
MOST_ITEMS = 1000
MOST_SKIPPED = 100_000
"""The largest `offset`. It is bounded because the skipped rows have to be read too."""


class Paged(Question):
    limit: int = Field(100, ge=1, le=MOST_ITEMS)
    """Items on a page, up to 1000."""
    offset: int = Field(0, ge=0, le=MOST_SKIPPED)
    """The last page's `next_offset`, up to 100000. Narrow a longer list."""


class ValueFilter(Paged):
    of: Literal["pages", "shop", "offers"] = "pages"
    """Pages' values, the settled ones of the shop's products, or other shops' offers of them."""
    domain: Text | None = None
    """Only this site."""
    parameter: Text | None = None
    """Only this parameter."""
    status: Literal["accepted", "review", "confirmed"] | None = None
    """Without it, pages' values that wait for review are listed too."""
    category: Text | None = None
    """This category and those under it."""
    where: list[Text] = Field([], max_length=20)
    """Only products with such a value: `weight<0,5 kg`. Repeatable."""
    items: bool = False
    """List all variants and models of the pages, not only the one that each shows."""


class EventFilter(Paged):
    city: Text | None = None
    """In any form of its name."""
    first: Text | None = Field(None, alias="from")
    """From this day on: `2027-04-14` or `14.4.2027`."""
    last: Text | None = Field(None, alias="to")
    """Up to this day."""
    domain: Text | None = None
    """Only this site."""


class PageItem(Answer):
    key: str
    """Tells it from the page's other items."""
    parent: str | None
    """The name of the product or series that it belongs to."""
    options: list[tuple[str, str]]
    """What sets a variant apart, as pairs of a label and a value."""
    shown: bool
    """Whether the page shows it when it is opened."""


class OfItem(Answer):
    item: PageItem | None
    """The variant or model that it is from. Null on a page with one product, and for what all items share."""


class PageValue(Converted, Noted, OfItem):
    domain: str
    url: str
    category: str | None
    parameter: str
    relevance: float
    status: Literal["accepted", "review", "confirmed"]
    method: str
    seen_at: datetime
    pdf_page: int | None
    """The page of the PDF that prints it."""


class ShopValue(Converted, OfItem):
    code: str
    """The shop's code of the product."""
    name: str | None
    category: str | None
    parameter: str
    origin: str
    url: str | None
    review: str | None
    """The kind of question about it that waits for a person."""
    settled_at: datetime
    pdf_page: int | None
    """The page of the PDF that prints it."""


class Offer(OfItem):
    code: str
    name: str | None
    own_price: str | None
    url: str
    price: Number | None
    currency: str | None
    availability: str | None
    seen_at: datetime


class EventSource(Answer):
    uid: str
    domain: str
    url: str


class StoredEvent(Event):
    id: str
    uid: str
    """The event's id in calendars, which stays the same from crawl to crawl."""
    repeats_until: date | None
    sources: list[EventSource]
    """Each site that has the event."""
    domain: str
    seen_at: datetime


class Values(Answer):
    items: list[PageValue | ShopValue | Offer]
    """Of the kind that `of` names."""
    next_offset: int | None
    """Null on the last page."""


class Events(Answer):
    items: list[StoredEvent]
    next_offset: int | None
    """Null on the last page."""


@router.get("/api/values")
def list_values(asked: Annotated[ValueFilter, Query()], workspace: FreshWorkspace, store: OpenStore) -> Values:
    """The stored values, with the filters of `shopcrawl values`."""
    parameter = asked.parameter and parameter_key(asked.parameter, workspace.catalog)
    search = parse_search(workspace.catalog, asked.category, asked.where)
    search = replace(search, parameter=parameter, domain=asked.domain, status=asked.status, items=asked.items)
    store.sync_catalog(workspace.catalog)
    if asked.of == "pages":
        if asked.category or asked.where:
            return Values(**_page(found.page_values(store.database, search), PageValue, asked))
        rows = store.values(asked.domain, parameter, asked.status, items=asked.items)
        return Values(**_page(rows, PageValue, asked))
    if asked.items:
        raise InputError(message("api.useless_filter", "'{name}' does not narrow of={of}", name="items", of=asked.of))
    if asked.status or (asked.of == "shop" and asked.domain):
        name = "status" if asked.status else "domain"
        raise InputError(message("api.useless_filter", "'{name}' does not narrow of={of}", name=name, of=asked.of))
    if any(each.parameter in NEVER_SETTLED for each in search.conditions):
        names = ", ".join(NEVER_SETTLED)
        raise InputError(message("api.pages_only", "only pages are searched by {names}", names=names))
    refresh(store, workspace)
    if asked.of == "shop":
        return Values(**_page(found.settled_values(store.database, search), ShopValue, asked))
    return Values(**_page(found.offers(store.database, search), Offer, asked))


@router.get("/api/events")
def list_events(asked: Annotated[EventFilter, Query()], store: OpenStore) -> Events:
    """The stored events by day and hour. One of several days matches each of them."""
    wanted = Wanted.typed(asked.city, asked.first, asked.last)
    return Events(**_page(store.events(asked.domain, wanted), StoredEvent, asked))


def _page(rows: Iterator[object], model: type[Answer], asked: Paged) -> dict[str, Any]:
    end = asked.offset + asked.limit
    try:
        items = list(map(model.model_validate, islice(rows, asked.offset, end)))
        return {"items": items, "next_offset": None if next(rows, None) is None else end}
    finally:
        # It holds a connection for as long as it has rows.
        if isinstance(rows, Generator):
            rows.close()
