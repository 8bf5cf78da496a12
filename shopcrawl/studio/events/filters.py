"""The form that narrows the events, and the query that it stands for."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Literal
from urllib.parse import urlencode

import sqlalchemy as sa
from fastapi import Depends

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.values.dates import parse_day
from shopcrawl.extraction.wanted import Wanted
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.queries import Query, event_query
from shopcrawl.store.studio.events import narrowed
from shopcrawl.store.studio.listing import LONGEST_QUERY
from shopcrawl.studio.words import RefusalError


@dataclass(frozen=True)
class Filter:
    type: str = ""
    q: str = ""
    city: str = ""
    first: str = ""
    last: str = ""
    past: bool = False
    """Without it and with no day given, the list begins today."""
    domain: str = ""
    status: Literal["", "accepted", "review", "confirmed", "rejected"] = ""

    def address(self, **changes: object) -> str:
        """This filter, with the changes, as the query string of a link."""
        return urlencode({name: value for name, value in (vars(self) | changes).items() if value})

    def query(self, connection: sa.Connection) -> Query:
        query = event_query(connection, storable_text(self.domain) or None, self._wanted(), self.status or None)
        return narrowed(connection, query, self.q, self.type)

    def _wanted(self) -> Wanted:
        first, last = _day(self.first), _day(self.last)
        if first and last and first > last:
            raise RefusalError("events.days_swapped")
        if not (first or last or self.past):
            first = local_time(datetime.now(UTC)).date()
        return Wanted(self.city.strip()[:LONGEST_QUERY] or None, first, last)


def _day(text: str) -> date | None:
    try:
        return parse_day(text[:LONGEST_QUERY]) if text.strip() else None
    except InputError:
        raise RefusalError("events.no_day", text=text[:LONGEST_QUERY]) from None


Asked = Annotated[Filter, Depends()]
