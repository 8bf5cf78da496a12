"""Keeps an item's points in step with its values of price and availability."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import Status
from shopcrawl.store.database import upsert
from shopcrawl.store.models import history, pages
from shopcrawl.store.prices.tables import points
from shopcrawl.store.shop.bulk import chunks

WATCHED = {"price": {"price": "number", "currency": "unit"}, "availability": {"availability": "value"}}
"""For each parameter, the columns of a point, and those of the value that fill them."""
_GAP = dict.fromkeys(("price", "currency", "availability"))
_INSTANT = timedelta(microseconds=1)
ValueRow = Mapping[str, Any]


class Point(NamedTuple):
    page_id: int
    since: datetime
    price: Decimal | None
    currency: str | None
    availability: str | None


def load_points(connection: sa.Connection, ids: Collection[int]) -> dict[int, list[Point]]:
    """By item, the oldest first."""
    found = defaultdict(list)
    for row in connection.execute(sa.select(points).where(points.c.page_id.in_(ids)).order_by(*points.primary_key)):
        found[row.page_id].append(Point(*row))
    return found


def latest_since(*conditions: sa.ColumnElement[bool]) -> sa.ScalarSelect[Any]:
    """For a query of pages: when the last point of each began. The conditions are on `points`."""
    own = sa.select(points.c.since).where(points.c.page_id == pages.c.id, *conditions)
    return own.order_by(points.c.since.desc()).limit(1).correlate(pages).scalar_subquery()


def note_visits(connection: sa.Connection, rows: Iterable[ValueRow], visited: Mapping[int, datetime | None]) -> None:
    """Adds a point for each item whose offer has changed. `rows` has all the values of the `visited` items.

    An item's time is that of its download, or None where its page gave nothing.
    """
    offers = {key: dict(_GAP) for key in visited}
    for row in rows:
        if row["parameter"] in WATCHED:
            offers[row["page_id"]] |= _cells(row)
    latest, new = _latest(connection, visited), []
    for key, offer in offers.items():
        last, at = latest.get(key), visited[key] or datetime.now(UTC)
        if not _has(last, offer):
            # A download that is read again corrects its own point. Clocks of several machines may differ.
            since = last.since + _INSTANT if last and at < last.since else at
            new.append({"page_id": key, "since": since, **offer})
    upsert(connection, points, ["page_id", "since"], new)


def note_verdicts(connection: sa.Connection, rows: Iterable[ValueRow]) -> None:
    """For values that were confirmed, corrected or put in doubt between visits. The page has not changed, so
    what it is now known to have said takes the place of what was believed."""
    watched = [row for row in rows if row["parameter"] in WATCHED]
    latest = _latest(connection, {row["page_id"] for row in watched})
    for row in watched:
        key, cells = row["page_id"], _cells(row)
        if not _has(latest.get(key), cells):
            mended = _misread(load_points(connection, [key])[key], row)
            upsert(connection, points, ["page_id", "since"], [point._asdict() | cells for point in mended])


def _misread(own: list[Point], row: ValueRow) -> list[Point]:
    """The points that stand for the text which the verdict is on."""
    since = min(row["found_at"], row["seen_at"])
    last = own[-1] if own else Point(row["page_id"], since, None, None, None)
    believed = {name: getattr(last, name) for name in WATCHED[row["parameter"]]}
    if any(cell is not None for cell in believed.values()):
        return list(takewhile(lambda point: _has(point, believed), reversed(own)))
    # The gap may have begun with another text.
    return [last._replace(since=max(last.since, since))]


def write_history(connection: sa.Connection, replaced: Iterable[ValueRow]) -> None:
    """Adds replaced values to the history, where a routine change of price or stock displaces the one before it.

    The points keep what that one said. The latest stays whole, for the checks of health and for `repair`.
    """
    rows = [{**row, "is_routine": _is_routine(row)} for row in replaced]
    for parameter in WATCHED:
        for some in chunks(row["page_id"] for row in rows if row["is_routine"] and row["parameter"] == parameter):
            own = history.c.page_id.in_(some) & (history.c.parameter == parameter)
            connection.execute(sa.delete(history).where(own, history.c.is_routine == sa.true()))
    if rows:
        connection.execute(sa.insert(history), rows)


def _is_routine(row: ValueRow) -> bool:
    return row["parameter"] in WATCHED and row["status"] == Status.ACCEPTED


def _cells(row: ValueRow) -> dict[str, Any]:
    # A person may keep a value that has left its page, but nobody can buy at that price.
    is_sure = row["status"] in (Status.ACCEPTED, Status.CONFIRMED) and row["presence"] == "present"
    return {name: row[column] if is_sure else None for name, column in WATCHED[row["parameter"]].items()}


def _has(point: Point | None, cells: Mapping[str, Any]) -> bool:
    return all(getattr(point, name, None) == cell for name, cell in cells.items())


def _latest(connection: sa.Connection, ids: Iterable[int]) -> dict[int, Point]:
    last = points.alias()
    query = sa.select(last).join_from(pages, last, (last.c.page_id == pages.c.id) & (last.c.since == latest_since()))
    found = (row for some in chunks(ids) for row in connection.execute(query.where(pages.c.id.in_(some))))
    return {row.page_id: Point(*row) for row in found}
