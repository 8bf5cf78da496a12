"""A site's figures as the database has them, whichever runs have stored or confirmed its pages."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Kind, Status
from shopcrawl.store.causes import UNSORTED
from shopcrawl.store.models import IS_SHOWN, NOT_PDF, events, history, pages, values
from shopcrawl.store.value import Presence, Value
from shopcrawl.store.watch.baselines import Group, Range

_FEWEST_FOR_A_RANGE = 5
_CHUNK = 2000

_LIVE = pages.c.joined_to.is_(None) & pages.c.redirected_to.is_(None) & pages.c.gone_at.is_(None)
_PRODUCT = pages.c.kind == Kind.PRODUCT.value
_PRESENT = values.c.presence == Presence.PRESENT.value
_SUSPECT = _PRESENT & values.c.suspicion.is_not(None) & (values.c.status == Status.REVIEW.value)
_DECIDED = values.c.decision.is_not(None)
_OWN_HISTORY = (history.c.page_id == values.c.page_id) & (history.c.parameter == values.c.parameter)
MEASURES = {
    "found": _PRESENT & ((values.c.relevance >= ANSWERED) | _DECIDED),
    "sure": _PRESENT & ((values.c.relevance >= TRUSTED) | _DECIDED),
    "ruled": _PRESENT & (values.c.relevance >= ANSWERED) & values.c.rule.is_not(None),
}


@dataclass(frozen=True)
class Suspects:
    count: int
    url: str
    example: Value


class Figures:
    def __init__(self, connection: sa.Connection, domain: str) -> None:
        self._connection, self._domain, self._of_site = connection, domain, pages.c.domain == domain
        # Datasheets are no pages of a site, and print other values than its pages do. A source of PDFs has only them.
        if connection.scalar(sa.select(sa.exists().where(self._of_site, NOT_PDF))):
            self._of_site &= NOT_PDF
        # A page counts once, by the item that it shows. Suspect values are marked on all of its items.
        self._own, self._live_items = self._of_site & IS_SHOWN, self._of_site & _LIVE
        self._live = self._own & _LIVE

    def pages(self, since: datetime | None = None) -> dict[str, int]:
        """How many live pages there are of each kind; with `since`, only those seen after it."""
        seen = self._live if since is None else self._live & (pages.c.seen_at > since)
        return dict(self._rows(sa.select(pages.c.kind, sa.func.count()).where(seen).group_by(pages.c.kind)))

    def lost_page(self, since: datetime | None, *, product: bool) -> str | None:
        """The address of a page that the site had, and that was not seen `since` or has stopped being a product."""
        unseen = (pages.c.seen_at <= since if since else sa.false()) | ~_LIVE
        lost = _has_values() & (unseen | ~_PRODUCT) if product else unseen
        query = sa.select(pages.c.url).where(self._own, pages.c.joined_to.is_(None), lost)
        return self._first_url(query.order_by(pages.c.seen_at.desc()))

    def has_yielded(self) -> bool:
        """Whether the site has ever given a product or an event."""
        product = sa.exists().where(pages.c.domain == self._domain, _PRODUCT | _has_values())
        event = sa.exists().where(events.c.domain == self._domain)
        return bool(self._connection.scalar(sa.select(product | event)))

    def seen_at(self) -> datetime | None:
        newest: datetime | None = self._connection.scalar(sa.select(sa.func.max(pages.c.seen_at)).where(self._own))
        return newest

    def products(self) -> dict[str | None, int]:
        """How many each category has. A page with values counts, even if broken rules hide that it is a product."""
        query = sa.select(pages.c.category, sa.func.count()).where(self._live, _PRODUCT | _has_values())
        return dict(self._rows(query.group_by(pages.c.category)))

    def filled(self) -> dict[tuple[str | None, str], dict[str, int]]:
        """By category and parameter: how many values meet each of `MEASURES`, and how many are `missing`."""
        tests = MEASURES | {"missing": values.c.presence == Presence.MISSING.value}
        group = pages.c.category, values.c.parameter
        query = self._values(*group, *(sa.func.count(sa.case((test, 1))) for test in tests.values()))
        rows = self._rows(query.group_by(*group))
        return {(category, key): dict(zip(tests, counts, strict=True)) for category, key, *counts in rows}

    def unfilled_page(self, parameter: str, measure: str, categories: list[str | None]) -> str | None:
        """The address of a product that lacks the value; if possible, the one that lost it most recently."""
        own = (values.c.page_id == pages.c.id) & (values.c.parameter == parameter)
        query = sa.select(pages.c.url).outerjoin(values, own).where(self._live)
        query = query.where(sa.func.coalesce(pages.c.category, "").in_([key or "" for key in categories]))
        query = query.where(sa.case((values.c.page_id.is_(None), _PRODUCT), else_=~MEASURES[measure]))
        order = values.c.page_id.is_(None), values.c.seen_at.desc(), pages.c.id.desc()
        return self._first_url(query.order_by(*order))

    def losers(
        self, parameter: str, measure: str, categories: list[str | None], new_since: datetime
    ) -> list[tuple[int, str]]:
        """The id and address of each product that lacks the value, and either has had one or is new."""
        own = (values.c.page_id == pages.c.id) & (values.c.parameter == parameter)
        is_new = _PRODUCT & (pages.c.first_seen_at > new_since)
        has_had = ~MEASURES[measure] & ((values.c.status != Status.SUGGESTED.value) | is_new)
        query = sa.select(pages.c.id, pages.c.url).outerjoin(values, own).where(self._live).order_by(pages.c.id)
        query = query.where(sa.func.coalesce(pages.c.category, "").in_([key or "" for key in categories]))
        return self._rows(query.where(sa.case((values.c.page_id.is_(None), is_new), else_=has_had)))

    def ranges(self, run_id: int) -> dict[Group, Range]:
        """The lowest, median and highest of each group's positive numbers that need no review."""
        found: dict[Group, array[float]] = defaultdict(lambda: array("d"))
        for group, number in self._numbers(values.c.status.in_([Status.ACCEPTED.value, Status.CONFIRMED.value])):
            found[group].append(number)
        enough = {group: numbers for group, numbers in found.items() if len(numbers) >= _FEWEST_FOR_A_RANGE}
        return {group: Range(min(each), median(each), max(each), run_id) for group, each in enough.items()}

    def newcomers(self, ranges: dict[Group, Range]) -> dict[Group, list[float]]:
        """The numbers that have come since their range was measured: those of new pages, and suspects."""
        found = defaultdict(list)
        for run_id in {usual.run_id for usual in ranges.values()}:
            for group, number in self._numbers((values.c.run_id > run_id) & (_is_first() | _SUSPECT)):
                if group in ranges and ranges[group].run_id == run_id:
                    found[group].append(number)
        return found

    def first_values(self, group: Group, after_run: int) -> Iterator[list[Value]]:
        """In chunks: accepted values that have no earlier one to be compared with."""
        category, parameter, unit = group
        same = (pages.c.category == category) & (values.c.parameter == parameter) & (values.c.unit == unit)
        return self._chunks(self._live_items & same & (values.c.run_id > after_run) & _is_first())

    def levelled(self, after_run: int, fewest: int, cause: Message) -> list[tuple[str, str]]:
        """Each parameter and text that has replaced `fewest` different values, on half of the pages read or more.

        It also counts where the replaced values were already suspect for `cause`, and so alike.
        """
        read = self._values(values.c.parameter, sa.func.count()).where(pages.c.run_id > after_run, _PRESENT)
        totals = dict(self._rows(read.group_by(values.c.parameter)))
        were = sa.func.count(sa.distinct(sa.func.coalesce(history.c.value, history.c.text)))
        again = sa.func.count(sa.case((history.c.reasons["suspicion", "code"].as_string() == cause.code, 1)))
        query = self._values(values.c.parameter, values.c.text, sa.func.count())
        query = query.join(history, _OWN_HISTORY & (history.c.replaced_at == values.c.found_at))
        query = query.where(values.c.run_id > after_run, history.c.status != Status.SUGGESTED.value)
        rows = self._rows(
            query.group_by(values.c.parameter, values.c.text).having((were >= fewest) | (again >= fewest))
        )
        return [(key, text) for key, text, count in rows if 2 * count >= totals.get(key, 0)]

    def new_values(self, parameter: str, text: str, after_run: int) -> Iterator[list[Value]]:
        same = (values.c.parameter == parameter) & (values.c.text == text)
        return self._chunks(self._live_items & same & (values.c.run_id > after_run) & ~_DECIDED)

    def suspect_values(self, parameter: str) -> Iterator[list[Value]]:
        return self._chunks(self._of_site & _SUSPECT & (values.c.parameter == parameter))

    def suspects(self) -> dict[str, Suspects]:
        """For each parameter with suspect values: their count and the newest one."""
        # By the index of what waits for review, so that not all of the site's values are read.
        doubt = values.alias()
        doubted = sa.select(doubt.c.page_id).where(doubt.c.cause >= UNSORTED, doubt.c.suspicion.is_not(None))
        counts = self._values(values.c.parameter, sa.func.count()).where(_SUSPECT, pages.c.id.in_(doubted))
        examples = self._values(values, pages.c.url).where(_SUSPECT).order_by(values.c.found_at.desc()).limit(1)
        return {
            key: Suspects(count, row["url"], Value.from_row(row))
            for key, count in self._rows(counts.group_by(values.c.parameter))
            for row in self._connection.execute(examples.where(values.c.parameter == key)).mappings().all()
        }

    def _values(self, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
        return sa.select(*columns).join_from(values, pages).where(self._live)

    def _first_url(self, query: sa.Select[Any]) -> str | None:
        url: str | None = self._connection.scalar(query.limit(1))
        return url

    def _rows(self, query: sa.Select[*tuple[Any, ...]]) -> list[Any]:
        return list(self._connection.execute(query))

    def _numbers(self, condition: sa.ColumnElement[bool]) -> Iterator[tuple[Group, float]]:
        number = sa.type_coerce(values.c.number, sa.Double)
        query = self._values(pages.c.category, values.c.parameter, values.c.unit, number).where(condition, number > 0)
        with self._connection.execute(query.execution_options(yield_per=_CHUNK)) as rows:
            yield from (((category, key, unit), float(number)) for category, key, unit, number in rows)

    def _chunks(self, condition: sa.ColumnElement[bool]) -> Iterator[list[Value]]:
        """No cursor stays open, so the caller may write each chunk."""
        query, last = sa.select(values).join(pages).where(condition).order_by(values.c.page_id).limit(_CHUNK), 0
        while rows := self._connection.execute(query.where(values.c.page_id > last)).mappings().all():
            yield [Value.from_row(row) for row in rows]
            last = rows[-1]["page_id"]


def _has_values() -> sa.ColumnElement[bool]:
    return sa.exists().where(values.c.page_id == pages.c.id, values.c.status != Status.SUGGESTED.value)


def _is_first() -> sa.ColumnElement[bool]:
    return (values.c.status == Status.ACCEPTED.value) & ~sa.exists().where(_OWN_HISTORY)
