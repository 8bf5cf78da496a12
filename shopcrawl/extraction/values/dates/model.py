from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, replace

from dateutil.relativedelta import relativedelta


@dataclass(frozen=True, slots=True)
class Mention:
    """A day, or a range of days, in a text."""

    start: dt.date
    end: dt.date | None
    time: dt.time | None
    span: tuple[int, int]
    """Where it stands, with its weekday and time. The days of one list share a span."""
    has_year: bool = True
    weekdays: frozenset[int] = frozenset()
    """What the printed weekday may be, from 0 for Monday."""
    relative: bool = False
    """Counted from today, as "tomorrow" is."""
    loose: bool = False
    """It may as well be another number, as 14.4 may."""
    repeats: str | None = None
    """The rule of "every Tuesday" where no day is printed. The mention is then the next such day."""

    def in_year(self, year: int) -> Mention:
        shift = relativedelta(years=year - self.start.year)
        return replace(self, start=self.start + shift, end=self.end and self.end + shift)


def calendar_day(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None


def nearest_day(month: int, day: int, today: dt.date, weekdays: frozenset[int] = frozenset()) -> dt.date | None:
    """The date nearest to today, for a day printed without a year. A printed weekday may pick the second nearest."""
    reach = 4 if (month, day) == (2, 29) else 1
    days = filter(None, (calendar_day(today.year + shift, month, day) for shift in range(-reach, reach + 1)))
    nearest = sorted(days, key=lambda each: (abs(each - today), each < today))[:2]
    return next((each for each in nearest if each.weekday() in weekdays), nearest[0] if nearest else None)
