from datetime import UTC, date, datetime, time, timedelta

import pytest
import sqlalchemy as sa

from shopcrawl.extraction.events import Event
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.wanted import EVERYTHING
from shopcrawl.store import Store, models
from shopcrawl.store.events.saving import save_events, see_events_again
from shopcrawl.store.pages import Visit
from tests.runs import Crawl

SITE = "https://akce.example/"


class Venue:
    """Stores crawls of a site, each an hour after the last."""

    def __init__(self, store, domain="akce.example"):
        self.domain, self.site = domain, f"https://{domain}/"
        self.store, self.now, self.run = store, datetime(2027, 3, 5, 8, tzinfo=UTC), None

    @staticmethod
    def event(name="Hamlet", day=14, hour=19, city="Brno", link=None, own=False, doubt=None, **fields):
        """In April 2027. `own` makes it the subject of the page that tells of it."""
        given = {"name": name, "start": date(2027, 4, day), "time": hour and time(hour), "city": city, "text": name}
        given |= {"url": link and SITE + link, "headline": name if own else "Program", "title": "Divadlo"}
        given |= {"relevance": doubt.relevance, "note": doubt.note} if doubt else {}
        blank = dict.fromkeys(("type", "end", "venue", "price", "currency"))
        return Event(**blank | {"relevance": 0.95, "method": "page"} | given | fields)

    def crawl(self, pages, unchanged=(), gone=(), wanted=EVERYTHING):
        """`pages` maps a path to its events. Each page is a batch of its own."""
        self.now += timedelta(hours=1)
        with Crawl(self.store, self.domain, wanted=wanted) as crawl:
            self.run = crawl.id
            self._visit(crawl, pages, unchanged, gone, wanted)

    def _visit(self, crawl, pages, unchanged, gone, wanted):
        with self.store.database.writing() as connection:
            connection.execute(sa.update(models.runs).where(models.runs.c.id == self.run).values(started_at=self.now))
        for path, events in pages.items():
            self.now += timedelta(seconds=1)
            reading = Reading(Page(f"<p>{events}", self.site + path), self.site + path, self.domain, kind=Kind.EVENT)
            reading.events, reading.fetched_at = list(filter(wanted.matches, events)), self.now
            crawl.save([reading])
        with self.store.database.writing() as connection:
            see_events_again(connection, self._ids(connection, unchanged), self.now)
            visits = [Visit(key, None, None, None) for key in self._ids(connection, gone)]
            save_events(connection, self.run, visits, wanted)
            reached = models.pages.c.id.in_(self._ids(connection, [*unchanged, *gone]))
            connection.execute(sa.update(models.pages).where(reached).values(seen_at=self.now))

    def _ids(self, connection, paths):
        query = sa.select(models.pages.c.id).where(models.pages.c.url.in_([self.site + path for path in paths]))
        return connection.scalars(query).all()

    @property
    def events(self):
        return list(self.store.events())

    @property
    def shown(self):
        return [(each.name, each.start.day, each.status) for each in self.events]

    @property
    def counted(self):
        return self.store.count_events(self.run)


@pytest.fixture
def venue(database_url):
    with Store(database_url) as store:
        yield Venue(store)
