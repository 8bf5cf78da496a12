"""When an event begins and what it costs."""

import datetime as dt
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.fields import LONGEST_FIELD
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values import find_prices
from shopcrawl.extraction.values.dates import Clock, find_clocks, lexicon

_LEAD = 30
_HOUR = r"\b([01]?\d|2[0-3])[:.]([0-5][05])\b(?!\.\d)"
_BARE = re.compile(r"(0?[7-9]|1\d|2[0-3])[. ](00|15|30|45)")
_SHOWINGS = rf"{_HOUR}(?:, {_HOUR}){{0,5}} <<and>> {_HOUR}"


class Start(NamedTuple):
    time: dt.time
    span: Span


class Cost(NamedTuple):
    amount: Decimal
    currency: str | None
    span: Span


def read_start(transcript: Transcript, lines: Iterable[Span], date: Span, labelled_only: bool = False) -> Start | None:
    """The time that is called the start, else the first one that is not that of the doors."""
    words = lexicon(transcript.page.language)
    first: Start | None = None
    for line in lines:
        floor = line.start - _LEAD if transcript.text[line.start].isdigit() else line.start
        # A German Thursday reads as the Czech "until".
        floor = max(floor, date.end) if date.end <= line.start else floor
        for clock in find_clocks(transcript.folded, *line, words) or _bare_clock(transcript, line):
            if date.start <= clock.start < date.end:
                continue
            lead = (max(floor, clock.start - _LEAD), clock.end)
            floor = clock.end
            start = Start(clock.time, transcript.sentence((clock.start, clock.end)))
            if transcript.says(cue("doors", "deadlines"), lead) or transcript.says(
                cue("until"), (lead[0], clock.start)
            ):
                continue
            if transcript.says(cue("begins"), lead):
                return start
            if not (first or labelled_only) and line.size <= LONGEST_FIELD:
                first = start
    return first


def _bare_clock(transcript: Transcript, line: Span) -> list[Clock]:
    """A cell with only "19.30", or with the minutes raised."""
    match = _BARE.fullmatch(transcript.text, *line)
    if not match or (" " in match[0] and transcript.holder(match.span(2)).tag != "sup"):
        return []
    return [Clock(dt.time(int(match[1]), int(match[2])), *line, announced=False)]


def further_starts(transcript: Transcript, row: Span, first: dt.time | None) -> list[dt.time]:
    """The later showings in "15:00 and 19:00"."""
    match = lexicon(transcript.page.language).pattern(_SHOWINGS).search(transcript.folded, *row) if first else None
    times = [dt.time(int(hour), int(minute)) for hour, minute in re.findall(_HOUR, match[0])] if match else []
    return times[1:] if times[:1] == [first] and times == sorted(times) else []


def read_cost(transcript: Transcript, lines: Iterable[Span], labelled_only: bool = False) -> Cost | None:
    """The price of entry. In a description, only an amount that is called the price counts."""
    for line in lines:
        if free := transcript.says(cue("free"), line):
            return Cost(Decimal(0), None, transcript.sentence(free.span()))
        for price in find_prices(transcript.text[line.start : line.end], transcript.page.language):
            span = (line.start + price.start, line.start + price.end)
            if transcript.is_furniture(transcript.holder(span)):
                continue  # Struck out.
            sentence = transcript.sentence(span)
            short = line.size <= LONGEST_FIELD
            lead = transcript.line(max(line.start - 1, 0)).start if short else sentence.start
            if (short and not labelled_only) or transcript.says(
                cue("price"), (max(lead, line.start - 80), sentence.end)
            ):
                return Cost(price.amount, price.currency, sentence)
    return None
