from datetime import date

import pytest

from shopcrawl import Page, find_events

TODAY = date(2027, 3, 10)


@pytest.fixture
def make_page():
    def make(body, title="Ukázka", lang="cs", head="", url="https://akce.example/"):
        return Page(f'<html lang="{lang}"><head><title>{title}</title>{head}</head><body>{body}</body></html>', url)

    return make


@pytest.fixture
def events(make_page):
    return lambda *args, **options: find_events(make_page(*args, **options), today=TODAY)


@pytest.fixture
def summary(events):
    """Each event as "start time name / venue / city", with what is missing left out."""

    def line(event):
        when = f"{event.start}{f'..{event.end}' if event.end else ''}{f' {event.time:%H:%M}' if event.time else ''}"
        return f"{when} {' / '.join(filter(None, (event.name, event.venue, event.city)))}"

    return lambda *args, **options: [line(event) for event in events(*args, **options)]
