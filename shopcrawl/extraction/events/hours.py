"""When the doors open and when an event ends."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values.dates import Clock, find_clocks, lexicon
from shopcrawl.extraction.values.dates.recurrence import SERIES_WORDS

DAWN = dt.time(6)
_LABEL = r"(?:(?P<doors><<dates.doors>>)|(?P<closing><<dates.closing>>)|(?P<begins><<events.begins|dates.show>>))"
_BEFORE = rf"{_LABEL}(?:[\s:.]|<<dates.at|dates.fillers|dates.linking>>){{0,8}}\Z"
_AFTER = rf" ?[-–(]? ?{_LABEL}(?=\)| ?[,;/|\n]|\Z)"
_LEAD = 45
_LONGEST_WAIT = 4


def with_hours(transcript: Transcript, event: Event, lines: list[Span]) -> Event:
    clocks = list(_clocks(transcript, lines))
    labelled = {label: clock.time for label, clock in reversed(clocks)}
    doors, start = labelled.get("doors", event.doors), event.time
    if doors and start in (None, doors) and labelled.get("begins", doors) > doors:
        start = labelled["begins"]
    if doors and start and not (doors < start and start.hour - doors.hour <= _LONGEST_WAIT):
        doors = None
    ranges = (clock.until for label, clock in clocks if clock.time == start and clock.until)
    end = next(ranges, None) or labelled.get("closing") or (event.end_time if start == event.time else None)
    if not (start and end and (end > start or event.end or (end <= DAWN and end != start))):
        end = None
    return replace(event, time=start, doors=doors, end_time=end)


def _clocks(transcript: Transcript, lines: list[Span]) -> Iterator[tuple[str | None, Clock]]:
    """Each time of day, with what it is called."""
    words, floor = lexicon(transcript.page.language), lines[0].start if lines else 0
    for line in lines:
        for clock in find_clocks(transcript.folded, *line, words):
            # A clock takes in the "from" or "start" before it.
            digit = next(at for at in range(clock.start, clock.end) if transcript.text[at].isdigit())
            label = transcript.says(SERIES_WORDS.pattern(_BEFORE), (max(floor, digit - _LEAD), digit))
            label = label or SERIES_WORDS.pattern(_AFTER).match(transcript.folded, clock.end, line.end)
            floor = max(clock.end, label.end() if label else 0)
            yield label.lastgroup if label else None, clock
