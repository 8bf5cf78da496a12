"""The queue, a page at a time."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.wanted import Wanted
from shopcrawl.shop.review.items import Item, listed, queries
from shopcrawl.shop.review.question import Question
from shopcrawl.shop.review.questions import open_questions, with_examples
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.queries import event_query
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.shop.matches import load_candidates
from shopcrawl.store.shop.products import product_by_code
from shopcrawl.store.shop.questions import sort_stored_values
from shopcrawl.store.shop.waiting import Query, Scope, count_of, page_by_url
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.store.studio.review import IDENTIFYING, identities
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T
from shopcrawl.studio.pages import render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.detail import or_missing
from shopcrawl.studio.products.wording import Wording

router = APIRouter()
_PARTS = {"v": "value", "m": "match", "c": "push", "p": "page"}
_Listing = tuple[dict[str, int], Window, list[Question]]
"""How many wait in each part, and one page of those that are wanted."""


@dataclass(frozen=True)
class Card:
    question: Question
    item: Item
    """The one thing that is asked about, or the question's first example."""
    names: dict[str, str]
    """The names and codes on the item's page."""
    compared: list[tuple[str, list[str | None]]]
    """For a match, each identifying field with the product's value and then each candidate's."""

    @property
    def id(self) -> str:
        return (self.question.item or self.question).id

    @property
    def subject(self) -> str:
        return self.item.name or self.item.code or self.names.get("name") or self.item.url or ""


@router.get("/review")
def review(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    kind: Literal["", "value", "match", "push", "page"] = "",
    domain: str = "",
    product: str = "",
    url: str = "",
    parameter: str = "",
    page: int = 1,
    item: str = "",
    typed: str = "",
    each: bool = False,
) -> Response:
    bring_up_to_date(store, workspace)
    sort_stored_values(store.database)
    with snapshot(store.database) as connection:
        with or_missing(t("products.no_product", code=product)):
            product_id = product_by_code(connection, storable_text(product)).id if product else None
        with or_missing(t("products.no_page", url=url)):
            page_id = page_by_url(connection, url).id if url else None
        scope = Scope(product_id, page_id, storable_text(parameter) or None, storable_text(domain) or None)
        listing = _singly if each or product or url else _by_cause
        counts, window, questions = listing(connection, workspace.catalog, scope, kind, page)
        cards = _cards(connection, questions)
        coming = Wanted(first=local_time(datetime.now(UTC)).date())
        events = count_of(connection, event_query(connection, storable_text(domain) or None, coming, "review"))
    asked = {"kind": kind, "domain": domain, "product": product, "url": url, "parameter": parameter}
    asked["each"] = "1" if each else ""
    return render(
        request,
        "review/queue.html",
        say=Wording(t, workspace.catalog),
        asked=asked,
        domains=workspace.domains(),
        counts=counts,
        events=0 if product or url or parameter else events,
        opened=item,
        typed=typed,
        window=window,
        cards=cards,
        current=next((each for each in cards if each.id == item), cards[0] if cards else None),
        listed_at=datetime.now(UTC).isoformat(),
    )


def _by_cause(connection: sa.Connection, catalog: Catalog, scope: Scope, kind: str, page: int) -> _Listing:
    parts: dict[str, list[Question]] = {name: [] for name in _PARTS.values()}
    for question in (questions := open_questions(connection, catalog, scope)):
        parts.get(question.kind, parts["value"]).append(question)
    wanted = parts[kind] if kind else questions
    window = Window(len(wanted), page)
    shown = with_examples(connection, catalog, wanted[window.offset : window.offset + A_PAGE])
    return {name: len(each) for name, each in parts.items()}, window, shown


def _singly(connection: sa.Connection, catalog: Catalog, scope: Scope, kind: str, page: int) -> _Listing:
    parts = queries(scope)
    counts = {letter: count_of(connection, query) for letter, query in parts.items()}
    wanted = {letter: count for letter, count in counts.items() if kind in ("", _PARTS[letter])}
    window = Window(sum(wanted.values()), page)
    shown = [Question(each.kind, item=each) for each in _items(connection, catalog, parts, wanted, window.offset)]
    return {_PARTS[letter]: count for letter, count in counts.items()}, window, shown


def _items(
    connection: sa.Connection, catalog: Catalog, parts: dict[str, Query], counts: dict[str, int], offset: int
) -> list[Item]:
    items: list[Item] = []
    for letter, count in counts.items():
        if offset < count and (most := min(A_PAGE - len(items), count - offset)):
            items += listed(connection, catalog, letter, parts[letter].offset(offset).limit(most))
        offset = max(offset - count, 0)
    return items


def _cards(connection: sa.Connection, questions: list[Question]) -> list[Card]:
    items = [each.item or each.examples[0] for each in questions]
    candidates = {each.link.page_id for item in items for each in item.options if each.link}
    on_pages = identities(connection, candidates | {item.scope.page_id for item in items if item.scope.page_id})
    products = load_candidates(connection, [item.scope.product_id or 0 for item in items if item.kind == "match"])
    cards = []
    for question, item in zip(questions, items, strict=True):
        names, own = on_pages.get(item.scope.page_id or 0, {}), products.get(item.scope.product_id or 0)
        theirs = [on_pages[each.link.page_id] for each in item.options if each.link]
        fields = [(key, [getattr(own, key, None), *(each.get(key) for each in theirs)]) for key in IDENTIFYING]
        cards.append(Card(question, item, names, [each for each in fields if theirs and any(each[1])]))
    return cards
