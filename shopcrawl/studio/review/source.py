"""A stored page for a frame, with one value marked."""

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response

from shopcrawl.extraction.page import Page
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.waiting import page_by_url
from shopcrawl.store.studio.review import printed_texts, snapshot_of
from shopcrawl.studio.access import OpenStore, T
from shopcrawl.studio.embedding import Printed, embedded, locate
from shopcrawl.studio.products.detail import or_missing
from shopcrawl.studio.words import Words

router = APIRouter()


@router.get("/review/source")
def source(
    request: Request, store: OpenStore, t: T, url: str, parameter: str = "", option: int = 1, plain: bool = False
) -> Response:
    with store.database.reading() as connection:
        stored, page = stored_page(connection, t, url)
        texts = printed_texts(connection, stored.id, storable_text(parameter))
    span = locate(page, Printed(*texts[option - 1])) if 1 <= option <= len(texts) else None
    return embedded(request, page, stored.domain, [span] if span else [], plain=plain)


def stored_page(connection: sa.Connection, t: Words, url: str) -> tuple[Row, Page]:
    """The page's row and its latest snapshot, so that a value that has left the page does not seem to be there."""
    with or_missing(t("products.no_page", url=url)):
        stored = page_by_url(connection, url)
    return stored, Page(snapshot_of(connection, stored.id), stored.url, language=stored.language)
