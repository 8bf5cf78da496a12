"""Corrections of one event, and answers for a whole site."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.series import series_text
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.answers import answer_city, answer_news, withdraw_answer
from shopcrawl.store.events.corrections import FIELDS, RHYTHMS
from shopcrawl.store.events.deciding import correct_event
from shopcrawl.store.events.queries import ChangedEventError, StoredEvent, event_by_id
from shopcrawl.store.studio.events import event_domains
from shopcrawl.store.studio.listing import LONGEST_QUERY
from shopcrawl.studio.access import OpenStore, SignedIn, T
from shopcrawl.studio.events.deciding import DESK
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.review.deciding import desk_address
from shopcrawl.studio.words import RefusalError

router = APIRouter()
_AS_IT_IS = "same"


class Correction(BaseModel):
    item: str
    back: str = ""
    name: str = ""
    start: str = ""
    end: str = ""
    time: str = ""
    end_time: str = ""
    doors: str = ""
    repeats: str = ""
    city: str = ""
    venue: str = ""
    price: str = ""


class Said(BaseModel):
    domain: str = ""
    city: str = Field("", max_length=LONGEST_QUERY)
    news: str = ""
    undo: int | None = None


@router.get("/events/correct")
def form(request: Request, store: OpenStore, t: T, item: str, back: str = "") -> Response:
    try:
        with store.database.reading() as connection:
            event = event_by_id(connection, item)
    except ChangedEventError:
        return redirect(request, desk_address(DESK, back), t("events.changed_meanwhile"), "bad")
    return _form(request, event, _filled(event), back)


@router.post("/events/correct")
def correct(request: Request, store: OpenStore, user: SignedIn, t: T, given: Annotated[Correction, Form()]) -> Response:
    typed = {field: getattr(given, field) for field in FIELDS}
    try:
        with store.database.reading() as connection:
            event = event_by_id(connection, given.item)
    except ChangedEventError:
        return redirect(request, desk_address(DESK, given.back), t("events.changed_meanwhile"), "bad")
    try:
        changed = {field: text for field, text in typed.items() if text != _filled(event)[field]}
        correct_event(store.database, given.item, changed, user.name)
    except InputError as error:
        return _form(request, event, typed, given.back, t.explain(error))
    return redirect(request, desk_address(DESK, given.back, event.uid), t("events.done.corrected"))


@router.post("/events/answer")
def answer(request: Request, store: OpenStore, user: SignedIn, t: T, said: Annotated[Said, Form()]) -> Response:
    if said.undo is not None:
        withdraw_answer(store.database, said.undo, user.name)
        return redirect(request, "/events", t("events.done.undone"))
    with store.database.reading() as connection:
        if storable_text(said.domain) not in event_domains(connection):
            raise RefusalError("events.no_site")
    if said.news:
        answer_news(store.database, said.domain, said.news, user.name)
    else:
        answer_city(store.database, said.domain, said.city, user.name)
    return redirect(request, "/events", t("events.answered"))


def _form(request: Request, event: StoredEvent, typed: dict[str, str], back: str, error: str = "") -> Response:
    shown = {"event": event, "typed": typed, "back": back, "rhythms": RHYTHMS, "series": series_text}
    return render(request, "events/correct.html", 400 if error else 200, error=error, **shown)


def _filled(event: StoredEvent) -> dict[str, str]:
    """The form as it opens. Only what a person changes in it is a correction."""
    days = {"start": event.start, "end": event.end or event.repeats_until}
    hours = {"time": event.time, "end_time": event.end_time, "doors": event.doors}
    return {
        **{field: f"{day.day}. {day.month}. {day.year}" if day else "" for field, day in days.items()},
        **{field: f"{hour:%H:%M}" if hour else "" for field, hour in hours.items()},
        "name": event.name,
        "city": event.city or "",
        "venue": event.venue or "",
        "repeats": _AS_IT_IS if event.repeats else "",
        "price": "" if event.price is None else f"{event.price} {event.currency or ''}".strip().replace(".", ","),
    }
