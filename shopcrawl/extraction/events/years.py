"""What a list shows of the years that its rows leave out."""

import datetime as dt
from dataclasses import replace

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.reader import Reader

_FEWEST_LIVE_DAYS, _LIVE_DAYS, _SEASON_DAYS = 5, 10, 90


def with_years(reader: Reader, rows: list[Row]) -> list[Row]:
    """The rows, with each year marked as sure that the list or the row's own words bear out."""
    firsts = [row.dates[0] for row in rows]
    if all(each.sure_year for each in firsts):
        return rows
    live = _is_live(firsts, reader.today)
    sure = [each.mention.start for each in firsts if each.sure_year]
    days = [each.mention.start for each in firsts]
    ordered = sure and sorted(days) in (days, days[::-1])

    def dated(each: Dated, row: Row) -> Dated:
        day = each.mention.start
        coming = live and (day - reader.today).days >= -_LIVE_DAYS
        between = ordered and min(sure[0], sure[-1]) <= day <= max(sure[0], sure[-1])
        named = len(rows) > 1 and f" {day.year}" in reader.transcript.of(row.span)
        # A weekday that does not fit the year is a doubt of its own.
        fits = not each.mention.weekdays and bool(coming or between or named)
        return replace(each, sure_year=each.sure_year or fits)

    return [replace(row, dates=tuple(dated(each, row) for each in row.dates)) for row in rows]


def _is_live(dates: list[Dated], today: dt.date) -> bool:
    """A long list that begins at about today is kept up to date, so its missing years are the coming ones."""
    ahead = {(each.mention.start - today).days for each in dates if not each.mention.end}
    coming = [days for days in ahead if -_LIVE_DAYS <= days <= _SEASON_DAYS]
    over = sum(-_SEASON_DAYS <= days < -_LIVE_DAYS for days in ahead)
    return len(coming) >= _FEWEST_LIVE_DAYS and min(coming) <= _LIVE_DAYS and 10 * over <= len(coming)
