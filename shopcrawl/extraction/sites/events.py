"""The step that finds a page's events."""

from datetime import date, datetime

from shopcrawl.base.locales import fold
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.events import Event, find_events
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.declared import declared_events
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.values.dates import find_dates

_BEFORE_HEADLINE, _AFTER_HEADLINE = 200, 1_000


def events_of(page: Page, kind: Kind, fetched_at: datetime) -> list[Event]:
    """Relative days count from the fetch, by the local clock. A product gives only the event that it sells."""
    if page.is_pdf:
        return []  # The dates of a datasheet are those of its issue and of standards.
    today = local_time(fetched_at).date()
    if kind is Kind.PRODUCT and not (declared_events(page, today) or _opens_like_event(page, today)):
        return []
    events = find_events(page, today)
    days = {local_time(fetched_at, city).date() for city in {event.city for event in events} if city}
    if days and today not in days:
        events = find_events(page, days.pop())
    if any(map(_is_bare_period, events)) and cue("shopping").search(page.visible.folded):
        events = [event for event in events if not _is_bare_period(event)]
    if kind is not Kind.PRODUCT:
        return events
    return [event for event in events if event.method == "markup" or _is_sold(event)]


def _is_bare_period(event: Event) -> bool:
    """Whether it is a range of days with no hour, venue or type. It may be a sale, which Czech also calls "akce"."""
    return event.method == "page" and bool(event.end) and not (event.time or event.venue or event.type)


def _is_sold(event: Event) -> bool:
    """Whether the product is a ticket to this event. A day and an hour are not enough: a delivery has those too."""
    told = event.venue or event.type or cue("tickets", "occasions", "when").search(fold(event.text))
    return bool(told) and words_of(event.name) <= words_of(f"{event.title} {event.headline}")


def _opens_like_event(page: Page, today: date) -> bool:
    """A cheap test for a ticket: near its name is a date, with an hour or with a word about events."""
    at = page.headline.start if page.headline else 0
    opening = slice(max(at - _BEFORE_HEADLINE, 0), at + _AFTER_HEADLINE)
    dates = find_dates(page.visible.text[opening], today, page.language)
    return bool(
        dates and (any(each.time for each in dates) or pattern("<<events>>").search(page.visible.folded[opening]))
    )
