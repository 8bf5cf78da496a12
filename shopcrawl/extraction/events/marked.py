"""Markup joined with the visible page. Where the two differ, what a reader sees wins."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.declared import declared_events
from shopcrawl.extraction.events.doubts import EventDoubt, unproven
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.notices import is_given_up
from shopcrawl.extraction.events.reader import Found, Reader
from shopcrawl.extraction.values.dates.rules import last_day

_WORD = re.compile(r"\w+")
_MOST_COMPARED = 50
_MONTH_DAYS = 31


def with_markup(reader: Reader, visible: list[Found]) -> list[Found]:
    declared = declared_events(reader.page, reader.today)
    if not declared:
        return visible
    found: list[Found | None] = list(visible)
    twins = _Twins(visible)
    on_page = _words(f"{reader.page.title} {reader.transcript.text}")
    alone: list[Event] = []
    for event, called_off in declared:
        number = twins.take(event)
        if number is None and event.repeats:
            number = twins.take_run(event)
        if number is not None:
            found[number] = None if called_off else _joined(visible[number], event, on_page)
        elif not called_off:
            alone.append(event)
    # A name that the page gives another day means stale markup.
    contradicted = {_words(each.event.name) for each in visible}
    dates = (dated for dated in reader.calendar.dates() if not is_given_up(reader.transcript, dated.span))
    printed = {(dated.mention.start.month, dated.mention.start.day) for dated in dates}
    # The page of one event may still print its old day somewhere, in a breadcrumb or a line on tickets.
    lone = len(declared) == 1 and any(
        not each.listed and _words(each.event.name) <= _words(declared[0][0].name) for each in visible
    )
    for event in alone:
        name, shown = _words(event.name), (event.start.month, event.start.day) in printed
        if name <= on_page and not twins.is_taken(event) and (shown or name not in contradicted):
            found.append(_unseen(reader, event, shown and not lone))
    return list(filter(None, found))


class _Twins:
    """The visible events by day, each to be matched once."""

    def __init__(self, visible: list[Found]) -> None:
        self._free: dict[object, dict[int, Found]] = defaultdict(dict)
        self._taken: set[object] = set()
        for number, found in enumerate(visible):
            self._free[found.event.start.month, found.event.start.day][number] = found

    def take(self, event: Event) -> int | None:
        free, name = self._free[event.start.month, event.start.day], _words(event.name)
        near = (pair for pair, _ in zip(free.items(), range(_MOST_COMPARED), strict=False))
        fitting = [(number, found.event) for number, found in near if _agree(found, event, name)]
        if not fitting:
            return None
        number, _ = max(fitting, key=lambda pair: (pair[1].time == event.time, pair[1].city == event.city))
        del free[number]
        self._taken.add((name, event.start, event.time))
        return number

    def take_run(self, series: Event) -> int | None:
        """The text may print a range around a series, or its next day."""
        for free in self._free.values():
            for found in islice(free.values(), _MOST_COMPARED):
                seen = found.event
                if (seen.covers(series.start) or series.covers(seen.start)) and _words(seen.name) == _words(
                    series.name
                ):
                    return self.take(replace(series, start=seen.start))
        return None

    def is_taken(self, event: Event) -> bool:
        """Pages declare one event twice, as JSON-LD and as microdata."""
        return (_words(event.name), event.start, event.time) in self._taken


def _agree(found: Found, marked: Event, name: frozenset[str]) -> bool:
    seen = found.event
    # The row of a tour prints only the place.
    if marked.venue and marked.city == seen.city and _words(marked.venue) == _words(seen.name):
        return True
    return not found.listed or 2 * len(name & _words(seen.text)) > len(name) or _words(seen.name) <= name


def _joined(found: Found, marked: Event, on_page: frozenset[str]) -> Found:
    seen = found.event
    dated = seen if found.sure_year and seen.start != marked.start and not marked.repeats else marked
    # A town printed in the row overrules the markup's, which may be the seller's own.
    placed = EventDoubt.CITY not in found.doubts
    city = seen.city if found.listed and found.own_city and placed else marked.city or seen.city
    priced = seen if seen.price is not None else marked
    if marked.city:
        placed = marked.city == seen.city or not (placed and found.own_city)
    name = _words(marked.name)
    doubts = unproven(event=True, day=dated is marked, city=placed, name=2 * len(name & on_page) > len(name))
    event = replace(
        seen,
        name=marked.name,
        type=marked.type or seen.type,
        start=dated.start,
        end=seen.end if seen.end and seen.start == dated.start and not marked.repeats else dated.end,
        repeats=marked.repeats,
        time=seen.time or marked.time,
        end_time=marked.end_time if seen.time in (None, marked.time) else None,
        doors=marked.doors,
        city=city,
        venue=marked.venue or seen.venue,
        price=priced.price,
        currency=priced.currency,
        url=seen.url or marked.url,
        method="markup",
    )
    missing = [part for part in (event.name, event.venue) if part and fold(part) not in fold(seen.text)]
    event = replace(event, text=" | ".join([seen.text, *missing]))
    own_city = found.own_city or marked.city is not None
    doubts |= found.doubts & {EventDoubt.POSTPONED} | _doubts_of(marked)
    if (
        marked.repeats
        and seen.end
        and not 0 <= (seen.end - last_day(marked.start, None, marked.repeats)).days < _MONTH_DAYS
    ):
        doubts |= {EventDoubt.SERIES}
    return replace(found, event=event, doubts=doubts, sure_year=True, own_city=own_city)


def _unseen(reader: Reader, marked: Event, shown: bool) -> Found:
    """An event from markup whose name is on the page, though no visible row or sentence was taken for it."""
    home = None if marked.city else reader.cities.of_page
    city = marked.city or (home.name if home else None)
    when = f"{marked.start}{f' – {marked.end}' if marked.end else ''}{f' {marked.time:%H:%M}' if marked.time else ''}"
    price = f"{marked.price} {marked.currency or ''}".strip() if marked.price else None
    event = replace(
        marked,
        note=None,
        city=city,
        text=" | ".join(filter(None, (marked.name, when, marked.venue, city, price))),
        title=reader.page.title or None,
        headline=reader.headline,
    )
    doubts = unproven(event=True, day=shown, city=marked.city is not None, name=True) | _doubts_of(marked)
    return Found(event, Span(0, 0), Span(0, 0), doubts, own_city=marked.city is not None)


def _doubts_of(marked: Event) -> frozenset[EventDoubt]:
    return frozenset({EventDoubt.SERIES} if marked.note else ())


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))
