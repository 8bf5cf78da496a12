"""What a person types to correct an event, as the columns of its record."""

import datetime as dt
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.values import find_prices, parse_amount
from shopcrawl.extraction.values.dates import parse_day
from shopcrawl.extraction.values.dates.recurrence import weekly
from shopcrawl.extraction.values.dates.rules import (
    WEEKDAYS,
    ended,
    last_day,
    next_day,
    skipped_days,
    skipping,
    unbroken,
)
from shopcrawl.extraction.values.places import city_name
from shopcrawl.extraction.wanted import checked_city
from shopcrawl.store.columns import storable_number, storable_text

FIELDS = ("name", "start", "end", "time", "end_time", "doors", "repeats", "city", "venue", "price")
RHYTHMS = ("weekly", "fortnightly", "monthly")
CORRECTABLE: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("name", "city", "venue", "currency", "repeats"), str),
    **dict.fromkeys(("start_date", "end_date"), dt.date.fromisoformat),
    **dict.fromkeys(("start_time", "end_time", "doors"), dt.time.fromisoformat),
    "price": Decimal,
}
"""The columns, each with how it is read back from JSON."""
_LONGEST = 600
_HOUR = re.compile(r"([01]?\d|2[0-4])(?: ?[:.,] ?([0-5]\d))? ?h?")


def encoded(cells: Mapping[str, Any]) -> dict[str, str | None]:
    return {key: None if cell is None else storable_text(str(cell)) for key, cell in cells.items()}


def decoded(cells: Mapping[str, str | None]) -> dict[str, Any]:
    return {key: None if cell is None else CORRECTABLE[key](cell) for key, cell in cells.items()}


def typed_changes(typed: Mapping[str, str], row: Mapping[Any, Any]) -> dict[str, Any]:
    """The columns in which the typed fields differ from the record. An empty text clears a field."""
    given = {field: _checked(field, text) for field, text in typed.items()}
    cells: dict[str, Any] = {field: given[field] or None for field in given.keys() & {"name", "venue"}}
    if "city" in given:
        cells["city"] = city_name(checked_city(given["city"])) if given["city"] else None
    for field, column in (("time", "start_time"), ("end_time", "end_time"), ("doors", "doors")):
        if field in given:
            cells[column] = _hour(given[field])
    if "price" in given:
        cells |= _price(given["price"], row["currency"])
    if given.keys() & {"start", "end", "repeats"}:
        cells |= _days(given, row)
    return {column: cell for column, cell in cells.items() if cell != row[column]}


def _checked(field: str, text: str) -> str:
    text = " ".join(storable_text(text).split())
    if field not in FIELDS:
        known = ", ".join(FIELDS)
        raise InputError(
            message("event.no_field", "an event has no field '{field}'; it has {known}", field=field, known=known)
        )
    if len(text) > _LONGEST:
        raise InputError(message("event.too_long", "a field takes at most {most} characters", most=_LONGEST))
    if not text and field in ("name", "start"):
        raise InputError(message("event.needs_name", "an event needs a name and a first day"))
    return text


def _hour(text: str) -> dt.time | None:
    match = _HOUR.fullmatch(text)
    if text and not match:
        raise InputError(message("event.not_an_hour", "'{text}' is not a time of day; write 19:30", text=text))
    return dt.time(int(match[1]) % 24, int(match[2] or 0)) if match else None


def _price(text: str, currency: str | None) -> dict[str, Any]:
    if not text:
        return {"price": None, "currency": None}
    whole = next((each for each in find_prices(text, "cs") if each.start == 0 and each.end == len(text)), None)
    amount = whole.amount if whole else parse_amount(text, "cs")
    if amount is None or amount < 0 or storable_number(amount) is None:
        raise InputError(message("event.not_a_price", "'{text}' is not a price; write 250 Kč, or 0", text=text))
    return {"price": amount, "currency": ((whole and whole.currency) or currency) if amount else None}


def _days(given: Mapping[str, str], row: Mapping[Any, Any]) -> dict[str, Any]:
    """The `end` of a series is its last day."""
    start = parse_day(given["start"], row["start_date"]) if "start" in given else row["start_date"]
    old_last = last_day(row["start_date"], row["end_date"], row["repeats"])
    last = None if old_last in (row["start_date"], dt.date.max) else old_last
    if "end" in given:
        last = parse_day(given["end"], start) if given["end"] else None
    old_rule = row["repeats"] or ""
    rule = _rule(given["repeats"], start) if "repeats" in given else unbroken(old_rule).partition(";UNTIL")[0]
    if row["repeats"] and not rule and last == old_last:
        last = None
    if last and last < start:
        raise InputError(
            message("event.days_swapped", "the first day, {first}, is after the last, {last}", first=start, last=last)
        )
    if not rule:
        return {"start_date": start, "end_date": last if last != start else None, "repeats": None}
    if next_day(start, rule, start) != start:
        raise InputError(message("event.off_series", "the series does not take place on {day}", day=start))
    rule = skipping(start, rule, set(skipped_days(old_rule)) - {start})
    return {"start_date": start, "end_date": None, "repeats": ended(start, rule, last) if last else rule}


def _rule(rhythm: str, start: dt.date) -> str:
    if rhythm and rhythm not in RHYTHMS:
        known = ", ".join(RHYTHMS)
        raise InputError(message("event.no_rhythm", "'repeats' is empty, or one of {known}", known=known))
    if rhythm == "monthly":
        week = (start.day - 1) // 7 + 1
        return f"FREQ=MONTHLY;BYDAY={-1 if week > 4 else week}{WEEKDAYS[start.weekday()]}"
    return rhythm and weekly([start.weekday()], rhythm == "fortnightly")
