"""The events that a page declares in schema.org markup, as yet unchecked."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal
from zoneinfo import ZoneInfo

from dateutil.parser import isoparse

from shopcrawl.extraction.events.cues import type_of
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.hours import DAWN
from shopcrawl.extraction.events.model import Event
from shopcrawl.extraction.events.schedules import is_series, scheduled
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.markup import Markup, Thing, each, text_of, things_in
from shopcrawl.extraction.values import parse_amount
from shopcrawl.extraction.values.dates import find_dates
from shopcrawl.extraction.values.places import Hint, city_name, find_places, time_zone

_TYPES = {
    "MusicEvent": "concert",
    "Festival": "festival",
    "TheaterEvent": "theatre",
    "ComedyEvent": "theatre",
    "ScreeningEvent": "film",
    "ExhibitionEvent": "exhibition",
    "EducationEvent": "course",
    "CourseInstance": "course",
    "SportsEvent": "sport",
}
_DATING = frozenset({"startDate", "eventSchedule"})
_MOST_SCHEDULES = 50
_NO_EVENTS = ("SaleEvent", "DeliveryEvent", "PublicationEvent", "BroadcastEvent", "OnDemandEvent")


def declared_events(page: Page, today: dt.date) -> list[tuple[Event, bool]]:
    """The events in the page's schema.org markup, each with whether it is called off."""
    things = (thing for thing in page.once(Markup).things() if thing.keys() & _DATING and _is_event(thing))
    return [
        (event, text_of(thing.get("eventStatus")).endswith(("Cancelled", "Postponed")))
        for thing in things
        for schedule in list(things_in(thing.get("eventSchedule")))[:_MOST_SCHEDULES] or [{}]
        if (event := _of_schedule(page, thing, schedule, today) if schedule else _event(page, thing, today))
    ]


def _is_event(thing: Thing) -> bool:
    return any((name.endswith("Event") or name in _TYPES) and name not in _NO_EVENTS for name in thing["@type"])


def _of_schedule(page: Page, thing: Thing, schedule: Thing, today: dt.date) -> Event | None:
    """One whose rhythm is not read keeps its whole range of days, and a note."""
    first, last = (text_of(schedule.get(key) or thing.get(key)) for key in ("startDate", "endDate"))
    if not (event := _event(page, {**thing, "startDate": first, "endDate": last}, today)):
        return None
    begins, ends = (_clock(text_of(schedule.get(key)), event.start, event.city) for key in ("startTime", "endTime"))
    event = replace(event, time=begins or event.time, end_time=ends or event.end_time)
    if not is_series(schedule):
        return event
    skipped = (_moment(text_of(day), event.city, today) for day in each(schedule.get("exceptDate")))
    return scheduled(event, schedule, [day.date() for day in skipped if day]) or replace(
        event, note=EventDoubt.SERIES.note
    )


def _event(page: Page, thing: Thing, today: dt.date) -> Event | None:
    name = text_of(thing.get("name"))
    venue, city = _location(thing.get("location"), page.language)
    start, end = (_moment(text_of(thing.get(key)), city, today) for key in ("startDate", "endDate"))
    if not (name and start):
        return None
    # A night that ends after midnight is not an event of two days.
    last = end and end.date() - dt.timedelta(days=dt.time() < end.time() <= DAWN and end.date() > start.date())
    price, currency = _price(thing)
    url = next(resolved(page, filter(None, [text_of(thing.get("url"))])), None)
    return Event(
        name=name,
        type=next((_TYPES[each] for each in thing["@type"] if each in _TYPES), None) or type_of(name),
        start=start.date(),
        end=last if last and last > start.date() else None,
        time=start.time() if start.time() != dt.time() else None,
        # Templates end a day of unknown length at 23:59.
        end_time=end.time() if end and end > start and end.time() not in (dt.time(), dt.time(23, 59)) else None,
        doors=_clock(text_of(thing.get("doorTime")), start.date(), city),
        city=city,
        venue=venue,
        price=price,
        currency=currency,
        url=url if url != page.url else None,
        method="markup",
    )


def _moment(text: str, city: str | None, today: dt.date) -> dt.datetime | None:
    """A date from markup in the city's local time; midnight where no time is given."""
    try:
        moment = isoparse(text)
        zone = city and moment.utcoffset() == dt.timedelta() and time_zone(city)
        return (moment.astimezone(ZoneInfo(zone)) if zone else moment).replace(tzinfo=None, second=0, microsecond=0)
    except (ValueError, OverflowError):
        mentions = find_dates(text, today, None)
        return dt.datetime.combine(mentions[0].start, mentions[0].time or dt.time()) if mentions else None


def _clock(text: str, day: dt.date, city: str | None) -> dt.time | None:
    """It may be a time alone."""
    moment = _moment(text if "T" in text else f"{day}T{text}", city, day) if text else None
    return moment.time() if moment and moment.time() != dt.time() else None


def _location(location: object, lang: str | None) -> tuple[str | None, str | None]:
    """The venue and the city."""
    venue = text_of(location)
    addresses = [address for place in things_in(location) for address in (*each(place.get("address")), place)]
    locality = text_of([address.get("addressLocality") for address in things_in(addresses)])
    if not locality:
        lines = [text_of(each.get("streetAddress") if isinstance(each, dict) else each) for each in addresses]
        places = [place for place in find_places("\n".join([*lines, venue]), lang) if place.hint >= Hint.NAMED]
        locality = max(places, key=lambda place: place.hint).name if places else ""
    return venue if venue and venue != locality else None, city_name(locality) if locality else None


def _price(thing: Thing) -> tuple[Decimal | None, str | None]:
    """The first price that is paid. Entry is free where there are only zeros."""
    free = text_of(thing.get("isAccessibleForFree")).lower().endswith("true")
    for offer in things_in(thing.get("offers")):
        amount = parse_amount(text_of(offer.get("price")) or text_of(offer.get("lowPrice")), "en")
        free |= amount == 0 and not parse_amount(text_of(offer.get("highPrice")), "en")
        if amount:
            currency = text_of(offer.get("priceCurrency")).upper()
            return amount, currency if len(currency) == 3 and currency.isalpha() else None
    return Decimal(0) if free else None, None
