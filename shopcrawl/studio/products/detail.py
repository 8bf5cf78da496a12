"""One product of the shop, or one crawled page and its items: each value with its sources and its history."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.findings import ANSWERED, Status
from shopcrawl.shop.history import Entry, history_of
from shopcrawl.shop.matching.listing import Nearest
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.shop.settling.claims import shown
from shopcrawl.store import Store
from shopcrawl.store.columns import storable_text
from shopcrawl.store.items import StoredItem
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import of_products
from shopcrawl.store.shop.links import load_links
from shopcrawl.store.shop.products import product_by_code
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.store.shop.waiting import item_by_key, items_of, page_by_url, shown_row
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.products import Cell, matched_pages, matched_products, settled_cells, values_of_pages
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T, fresh_workspace, open_store
from shopcrawl.studio.pages import render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.prices import price_card
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.words import words_for

router = APIRouter()
SOURCE = " source"


class Refused(NamedTuple):
    """A form of a product's page that is shown again."""

    key: str | None = None
    """The parameter; `SOURCE` for the address of a source."""
    typed: str = ""
    cause: str = ""


@router.get("/products/product")
def product(request: Request, code: str) -> Response:
    return product_page(request, code, Refused())


def product_page(request: Request, code: str, refused: Refused, status: int = 200) -> Response:
    store, workspace, t = open_store(request), fresh_workspace(request), words_for(request)
    say = Wording(t, workspace.catalog)
    bring_up_to_date(store, workspace)
    with store.database.reading() as connection:
        with or_missing(t("products.no_product", code=code)):
            own = product_by_code(connection, storable_text(code))
        cells = settled_cells(connection, [own.id])[own.id]
        pages = {each.id: each for each in matched_pages(connection, own.id)}
        said = _by_parameter(values_of_pages(connection, [key for key, each in pages.items() if not each.doubt]))
        links = {link.page_id: link for link in load_links(connection, [own.id], proposed=False)[own.id]}
        decided = {each.parameter for each in of_products(connection, [own.id], "value")}
        [(_, nearest)] = Nearest().of(connection, [own])
        # Beside a source, a page that is probably another product is only noise.
        nearest = [each for each in nearest if not links or (each.probability or 0) >= ANSWERED]
    history = _by_date(history_of(store, say.catalog, own.code))
    keys = _in_order(say, (key for key in (*cells, *said, *history) if key and key not in NEVER_SETTLED))
    reader = OwnValues(say.catalog)
    others = [each for each in own.attributes if not reader.read(each, own.category)]
    context = {"product": own, "keys": keys, "cells": cells, "pages": pages, "said": said, "history": history}
    imported = reader.of(own, own.category)
    context |= {"links": links, "nearest": nearest} | price_card(store, workspace, own.code)
    context["items"] = {key: StoredItem.from_row(each) for key, each in pages.items()}
    editable = {key: each for key, each in say.catalog.parameters(own.category).items() if key not in NEVER_SETTLED}
    context |= {"editable": editable, "decided": decided, "refused": refused, "version": _version, "shown": shown}
    context |= {"imported": imported, "others": others, "error": refused.cause or None}
    return render(request, "products/product.html", status, say=say, **context)


def version_of(store: Store, code: str, key: str) -> str:
    """It changes with the value, so that nobody replaces one that they have not seen."""
    with store.database.reading() as connection:
        own = product_by_code(connection, code)
        return _version(settled_cells(connection, [own.id])[own.id].get(key))


def _version(cell: Cell | None) -> str:
    return digest(repr(cell.claim.meaning if cell and cell.claim else None))[:8]


@router.get("/products/page")
def page(
    request: Request, store: OpenStore, workspace: FreshWorkspace, t: T, url: str, parameter: str = "", item: str = ""
) -> Response:
    say = Wording(t, workspace.catalog)
    bring_up_to_date(store, workspace)
    with store.database.reading() as connection:
        with or_missing(t("products.no_page", url=url)):
            own = page_by_url(connection, url)
        with or_missing(t("products.no_item", item=item)):
            opened = item_by_key(connection, own, item) if item else shown_row(connection, own)
        said, products = _by_parameter(values_of_pages(connection, [opened.id])), matched_products(connection, own.id)
        items = _listed_items(connection, own.id)
    history = _by_date(history_of(store, say.catalog, own.url, item=opened.item_key))
    context = {"page": own, "keys": _in_order(say, said), "said": said, "history": history, "products": products}
    context |= {"items": items, "opened": opened}
    return render(request, "products/page.html", 200, say=say, parameter=parameter, **context)


def _listed_items(connection: sa.Connection, page_id: int) -> list[tuple[Row, StoredItem | None, dict[str, Claim]]]:
    """Each item of a page, with its sure values."""
    rows = items_of(connection, page_id)
    sure: dict[int, dict[str, Claim]] = defaultdict(dict)
    for each in values_of_pages(connection, [row.id for row in rows]):
        if each.status in (Status.ACCEPTED, Status.CONFIRMED):
            sure[each.page_id][each.parameter] = Claim.from_row(each)
    return [(row, StoredItem.from_row(row), sure[row.id]) for row in rows]


@contextmanager
def or_missing(message: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise HTTPException(404, message) from None


def _by_parameter(rows: list[Row]) -> dict[str, list[tuple[Claim, str, int | None]]]:
    """What pages say, each with its status and its page in a PDF."""
    found = defaultdict(list)
    for row in rows:
        found[row.parameter].append((Claim.from_row(row), row.status, row.pdf_page))
    return dict(found)


def _by_date(entries: list[Entry]) -> dict[str | None, list[Entry]]:
    """By parameter, the latest first."""
    found = defaultdict(list)
    for entry in reversed(entries):
        found[entry.parameter].append(entry)
    return dict(found)


def _in_order(say: Wording, keys: Iterable[str]) -> list[str]:
    """In the catalog's order; parameters that it no longer has come last, alphabetically."""
    wanted = set(keys)
    return [key for key in dict.fromkeys((*say.catalog.parameter_keys, *sorted(wanted))) if key in wanted]
