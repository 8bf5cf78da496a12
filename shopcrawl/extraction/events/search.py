"""A page's whole programme, and one question to it."""

import datetime as dt
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.doubts import LOOSE_FIT, SURE, EventDoubt, gravest
from shopcrawl.extraction.events.marked import with_markup
from shopcrawl.extraction.events.model import Event, Refusal
from shopcrawl.extraction.events.programme import visible_events
from shopcrawl.extraction.events.reader import Found, Reader
from shopcrawl.extraction.events.timing import with_timing
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.values.dates import Mention
from shopcrawl.extraction.values.places import city_name, same_city
from shopcrawl.extraction.wanted import checked_city


def find_events(page: Page, today: dt.date | None = None) -> list[Event]:
    """In page order. `today` is the day on which the page was fetched."""
    events: dict[object, Event] = {}
    for found in _read(Reader(page, _day(today))):
        event = found.event
        events.setdefault((fold(event.name), event.start, event.time, event.city), event)
    return list(events.values())


def find_event(
    page: Page, day: dt.date, city: str, today: dt.date | None = None, tolerant: bool = False
) -> Event | None:
    answer = search_event(page, day, city, today, tolerant)
    return answer if isinstance(answer, Event) else None


def search_event(
    page: Page, day: dt.date, city: str, today: dt.date | None = None, tolerant: bool = False
) -> Event | Refusal:
    """The event on that day in that city, or why there is none."""
    checked_city(city)
    day = _day(day)
    reader = Reader(page, _day(today), city)
    found = _read(reader)
    towns = {town for town in {each.event.city for each in found} if town and same_city(town, city)}
    on_day = [each.event for each in found if each.event.covers(day)]
    if answers := [event for event in on_day if event.city in towns]:
        return min(answers, key=lambda event: ((event.end or event.start) - event.start, -event.relevance))
    if tolerant and (answer := _loose_answer(Reader(page, reader.today, city, tolerant=True), day, city)):
        return answer
    if not on_day:
        return Refusal.NO_DATE
    return Refusal.DIFFERENT_EVENTS if towns else Refusal.NO_CITY


def _loose_answer(reader: Reader, day: dt.date, city: str) -> Event | None:
    """A date without a year fits any year, and an event without a city any city that its page names."""
    found = _read(reader)
    named = {place.name for place in (*reader.cities.places, *reader.cities.in_title)}
    on_page = any(same_city(name, city) for name in named)
    for each in found:
        event = each.event
        if not each.sure_year:
            moved = Mention(event.start, event.end, None, each.span).in_year(day.year)
            event = replace(event, start=moved.start, end=moved.end)
        if event.covers(day) and (same_city(event.city or "", city) or (on_page and not each.own_city)):
            return replace(event, city=city_name(city), relevance=ANSWERED, note=LOOSE_FIT)
    return None


def _read(reader: Reader) -> list[Found]:
    visible = visible_events(reader)
    found = [each for each in with_markup(reader, visible) if not each.called_off]
    return [replace(each, event=_with_prospect(each)) for each in with_timing(reader, found, visible)]


def _with_prospect(found: Found) -> Event:
    if EventDoubt.CITY not in found.doubts:
        return _judged(found)
    placed = _judged(replace(found, doubts=found.doubts - {EventDoubt.CITY}))
    return replace(_judged(found), once_placed=(placed.relevance, placed.note))


def _judged(found: Found) -> Event:
    if doubt := gravest(found.doubts):
        return replace(found.event, relevance=doubt.relevance, note=doubt.note)
    return replace(found.event, relevance=SURE)


def _day(day: dt.date | None) -> dt.date:
    """A datetime is a date too, but cannot be compared with one."""
    return dt.date(day.year, day.month, day.day) if day else dt.date.today()
