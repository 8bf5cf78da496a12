"""The list of events, and its export."""

from dataclasses import replace
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response

from shopcrawl.shop.formats.event_sheet import sheet_of
from shopcrawl.shop.formats.ical import calendar_of
from shopcrawl.shop.formats.series import series_text
from shopcrawl.store.events.answers import site_answers
from shopcrawl.store.events.queries import Query, StoredEvent, events_of
from shopcrawl.store.shop.waiting import count_of
from shopcrawl.store.studio.events import event_domains, type_counts
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.studio.access import OpenStore, T
from shopcrawl.studio.events.filters import Asked
from shopcrawl.studio.pages import render
from shopcrawl.studio.words import RefusalError

router = APIRouter()
MOST_EXPORTED = 5000
_FORMATS = {"ics": (calendar_of, "text/calendar"), "csv": (sheet_of, "text/csv")}


@router.get("/events")
def events(request: Request, store: OpenStore, t: T, asked: Asked, page: int = 1) -> Response:
    with store.database.reading() as connection:
        form = {
            "asked": asked,
            "domains": event_domains(connection),
            "answers": site_answers(connection),
            "series": series_text,
        }
        try:
            window, rows = one_page(connection, asked.query(connection), page)
        except RefusalError as error:
            return render(request, "events/list.html", 400, error=t.explain(error), counts={}, waiting=0, **form)
        counts = type_counts(connection, replace(asked, type="").query(connection))
        waiting = count_of(connection, replace(asked, status="review").query(connection))
    return render(request, "events/list.html", 200, window=window, rows=rows, counts=counts, waiting=waiting, **form)


@router.get("/events/export")
def export(store: OpenStore, t: T, asked: Asked, format: Literal["ics", "csv"]) -> Response:
    write, media_type = _FORMATS[format]
    with store.database.reading() as connection:
        if count_of(connection, query := asked.query(connection)) > MOST_EXPORTED:
            raise RefusalError("events.too_many", most=MOST_EXPORTED)
        rows = list(events_of(connection, query))
    return Response(
        write(rows, t.language), 200, {"Content-Disposition": f'attachment; filename="events.{format}"'}, media_type
    )


def one_page(connection: sa.Connection, query: Query, page: int) -> tuple[Window, list[StoredEvent]]:
    window = Window(count_of(connection, query), page)
    return window, list(events_of(connection, query.offset(window.offset).limit(A_PAGE)))
