"""Events beside their sources, and decisions on them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from shopcrawl.shop.formats.series import series_text
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.deciding import decide_events
from shopcrawl.store.events.queries import ChangedEventError
from shopcrawl.store.studio.events import decisions_on, sources_of
from shopcrawl.store.studio.listing import A_PAGE
from shopcrawl.studio.access import OpenStore, SignedIn, T
from shopcrawl.studio.embedding import embedded
from shopcrawl.studio.events.browsing import one_page
from shopcrawl.studio.events.filters import Asked
from shopcrawl.studio.events.marks import event_marks
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.review.deciding import desk_address
from shopcrawl.studio.review.source import stored_page

router = APIRouter()
DESK = "/events/review"
_LONGEST_ECHO = 100


class Answer(BaseModel):
    action: Literal["confirmed", "rejected", "undone"]
    items: list[str] = Field([], max_length=A_PAGE)
    back: str = ""
    """The query of the desk's page."""
    following: str = ""
    """The event to show next."""


@router.get(DESK)
def desk(request: Request, store: OpenStore, asked: Asked, page: int = 1, item: str = "") -> Response:
    with store.database.reading() as connection:
        window, rows = one_page(connection, asked.query(connection), page)
        uids = [source.uid for each in rows for source in each.sources]
        about = {"sources": sources_of(connection, uids), "decisions": decisions_on(connection, uids)}
    current = next((each for each in rows if each.uid == item), rows[0] if rows else None)
    listed = {"asked": asked, "window": window, "rows": rows, "current": current}
    return render(request, "events/desk.html", 200, **listed, **about, series=series_text)


@router.get("/events/source")
def source(request: Request, store: OpenStore, t: T, url: str, event: str, plain: bool = False) -> Response:
    with store.database.reading() as connection:
        stored, page = stored_page(connection, t, url)
        sources = sources_of(connection, [storable_text(event)])[event]
    told = next((each for _, each in sources if each.page_id == stored.id and not each.missed_at), None)
    return embedded(request, page, stored.domain, event_marks(page, told.text, told.name) if told else [], plain=plain)


@router.post("/events/decide")
def decide(request: Request, store: OpenStore, user: SignedIn, t: T, given: Annotated[Answer, Form()]) -> Response:
    back = desk_address(DESK, given.back)
    if not given.items:
        return redirect(request, back, t("review.select_first"), "warn")
    try:
        done = decide_events(store.database, given.items, given.action, user.name)
    except ChangedEventError:
        return redirect(request, back, t("events.changed_meanwhile"), "bad")
    what = done[0].name[:_LONGEST_ECHO] if len(done) == 1 else t("events.found", n=len(done), count=len(done))
    return redirect(
        request, desk_address(DESK, given.back, given.following), f"{t('events.done.' + given.action)}: {what}"
    )
