"""A stored page for a frame, with one value marked."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query, Request, Response

from shopcrawl.extraction.page import Page
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.waiting import item_by_key, page_by_url, row_with_value
from shopcrawl.store.studio.review import printed_texts, row_of_product, snapshot_of
from shopcrawl.studio.access import OpenStore, T
from shopcrawl.studio.embedding import Printed, embedded, locate
from shopcrawl.studio.products.detail import or_missing
from shopcrawl.studio.words import Words

router = APIRouter()


@router.get("/review/source")
def source(
    request: Request,
    store: OpenStore,
    t: T,
    url: str,
    parameter: str = "",
    option: int = 1,
    plain: bool = False,
    item: str = "",
    product: Annotated[int | None, Query(gt=0, lt=10**15)] = None,
) -> Response:
    """Of several items, it marks the value of `item`, of the one matched to `product`, or of the one shown."""
    with store.database.reading() as connection:
        stored, page = stored_page(connection, t, url)
        key = storable_text(parameter)
        with or_missing(t("products.no_item", item=item)):
            row = item_by_key(connection, stored, item) if item else row_with_value(connection, stored, key)
        matched = row_of_product(connection, stored.id, product) if product and not item else None
        texts = printed_texts(connection, matched or row.id, key)
    span = locate(page, Printed(*texts[option - 1])) if 1 <= option <= len(texts) else None
    return embedded(request, page, stored.domain, [span] if span else [], plain=plain)


def stored_page(connection: sa.Connection, t: Words, url: str) -> tuple[Row, Page]:
    """The page's row and its latest snapshot, so that a value that has left the page does not seem to be there."""
    with or_missing(t("products.no_page", url=url)):
        stored = page_by_url(connection, url)
    return stored, Page(snapshot_of(connection, stored.id), stored.url, language=stored.language)
