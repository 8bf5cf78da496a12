"""The days that a series skips, as in "except 28 October and 17 November"."""

import datetime as dt
import re

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values.dates.recurrence import SERIES_WORDS

_OPENS = r"<<except>>:? (?:<<dates.fillers>> )?\(?\Z"
_JOINS = r"[ ,.]*(?:<<dates.and>> )?"
_CLOSES = re.compile(r"[.,]? ?(?:[);]|\Z|\n)|(?:\.|(?<=\.)) [A-Z]")
_LONGEST_LEAD = 25
_LONGEST_GAP_DAYS = 100


def exceptions(transcript: Transcript, dates: list[Dated]) -> list[list[Dated]]:
    """Each run of dates that a word such as "except" opens."""
    runs: list[list[Dated]] = []
    for before, dated in zip([None, *dates], dates, strict=False):
        start = dated.span.start
        follows = before and runs and runs[-1][-1] is before
        if before and follows and (before.span == dated.span or _joins(transcript, before.span.end, start)):
            runs[-1].append(dated)
        elif transcript.says(SERIES_WORDS.pattern(_OPENS), (start - _LONGEST_LEAD, start)):
            runs.append([dated])
    return runs


def skipped_in(transcript: Transcript, dates: list[Dated], line: Span, first: dt.date) -> list[dt.date] | None:
    """The days that a line skips after a series' first. None if it skips something else too, such as holidays."""
    runs = exceptions(transcript, dates)
    words = SERIES_WORDS.listed("except").findall(transcript.folded, *line)
    if len(runs) < len(words) or not all(_CLOSES.match(transcript.text, run[-1].span.end) for run in runs):
        return None
    days = []
    for mention in (dated.mention for run in runs for dated in run):
        if not mention.has_year:
            earlier = (mention.start.month, mention.start.day) < (first.month, first.day)
            mention = mention.in_year(first.year + earlier)
        length = ((mention.end or mention.start) - mention.start).days
        if length > _LONGEST_GAP_DAYS:
            return None
        days += [mention.start + dt.timedelta(each) for each in range(length + 1)]
    return days


def _joins(transcript: Transcript, start: int, end: int) -> bool:
    return bool(SERIES_WORDS.pattern(_JOINS).fullmatch(transcript.folded, start, end))
