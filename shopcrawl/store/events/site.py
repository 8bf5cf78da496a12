"""What a whole site says of its events: the towns of its venues, and a person's answers."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.findings import DOUBTFUL, Status
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.page.more import without_position
from shopcrawl.extraction.wanted import one_city
from shopcrawl.store.events.addresses import home_town, venue_towns
from shopcrawl.store.events.chunks import rows_with
from shopcrawl.store.events.grouping import Group
from shopcrawl.store.events.merging import EventRow, event_row
from shopcrawl.store.events.sighting import Sighting, proper_words
from shopcrawl.store.events.tables import event_answers
from shopcrawl.store.models import pages

NEWS = message("event.news", "A person has said that its list is news.")


def list_of(url: str) -> object:
    """The same for all pages of one list."""
    return host_of(url).removeprefix("www."), without_position(url)


class Site:
    """It is read for the given sightings only."""

    def __init__(self, connection: sa.Connection, domain: str, told: Collection[Sighting]) -> None:
        standing = (event_answers.c.domain == domain) & event_answers.c.withdrawn_at.is_(None)
        answers = connection.execute(sa.select(event_answers).where(standing)).all()
        self._city = next((each.city for each in answers if each.city), None)
        self._news: set[int] = set()
        if lists := [list_of(each.url) for each in answers if each.url]:
            read = rows_with(connection, sa.select(pages.c.id, pages.c.url), pages.c.id, {s.page_id for s in told})
            self._news = {row["id"] for row in read if list_of(row["url"]) in lists}
        self.venues = {each.venue_key for each in told if each.venue_key}
        self.towns = venue_towns(connection, domain, self.venues)
        self.home = home_town(connection, domain)

    def applied(self, row: dict[str, Any], group: Group, old: EventRow) -> dict[str, Any]:
        """`row` is what the group's own pages say."""
        if not any(each.is_placed for each in group):
            row = self._placed(row, group, old)
        elif self._city and not one_city(row["city"], self._city) and row["status"] == Status.ACCEPTED:
            note = message(
                "event.other_city", "A person has said that this site's events are in {city}.", city=self._city
            )
            row = row | {"status": Status.REVIEW.value, "relevance": DOUBTFUL, "note": note}
        return row | {"status": Status.REJECTED.value, "note": NEWS} if self._is_news(group) else row

    def _placed(self, row: dict[str, Any], group: Group, old: EventRow) -> dict[str, Any]:
        if self._city:
            return event_row([each.placed_in(self._city) for each in group], old)
        # Each town has its "House of Culture".
        named = (each for each in group if each.venue == row["venue"] and proper_words(each.venue))
        town = next((self.towns.get(each.venue_key or "") for each in named), None)
        if not town:
            at_home = self.home and not proper_words(row["venue"]) and not cue("online").search(fold(row["text"]))
            fits = self.home and at_home and one_city(row["city"] or self.home, self.home)
            return event_row([each.placed_in(self.home) for each in group], old) if self.home and fits else row
        if row["city"] and not one_city(row["city"], town):
            return event_row([replace(each, city=town) for each in group], old)
        return event_row([each.placed_in(town) for each in group], old)

    def _is_news(self, group: Group) -> bool:
        """An item's own page is news too, unless it declares an event or another list has it."""
        others = [each for each in group if each.page_id not in self._news]
        return len(others) < len(group) and all(each.own and each.method != "markup" for each in others)
