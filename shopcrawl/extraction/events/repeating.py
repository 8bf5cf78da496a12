"""Events that repeat: a range of days with "every Thursday" is a series, and does not run on the days between."""

import datetime as dt
import re
from dataclasses import replace

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.facts import read_start
from shopcrawl.extraction.events.gaps import skipped_in
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.reader import Found, Reader
from shopcrawl.extraction.events.schedules import as_series
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values.dates import lexicon
from shopcrawl.extraction.values.dates.recurrence import SERIES_WORDS, Recurrence, weekdays_in, weekly
from shopcrawl.extraction.values.dates.rules import WEEKDAYS, last_day, next_day, parts_of, skipped_days, unbroken

_WEEK = dt.timedelta(days=7)
_DAY_AND_HOUR = r"<<day>>,? (?:<<dates.at>> )?\d\d?[:.]\d\d(?![.\d])"
_EVERY_SHORT = rf"\b{any_of(folded_words('agenda', 'every'))} <<weekday>>"
_SINCE = r"(?:<<events.since|dates.since>>|<<events.begins>>):? ?(?:<<dates.fillers>> )?\Z"


def with_series(reader: Reader, found: Found, dated: Dated | None, lines: list[Span]) -> Found:
    """`lines` are the event's own."""
    transcript, event = reader.transcript, found.event
    if event.repeats:
        return _checked(reader, found, lines)
    if not dated:
        return found
    opens = transcript.says(SERIES_WORDS.pattern(_SINCE), (dated.span.start - 20, dated.span.start))
    if not (event.end - event.start >= _WEEK if event.end else opens or dated.mention.repeats):
        return found
    stated = [each for line in lines for each in reader.calendar.recurrences_within(line)]
    stated = [
        each for each in stated if not transcript.says(cue("closed"), transcript.sentence((each.start, each.end)))
    ]
    own = [each for each in stated if _is_own(transcript, event, dated, each.start)]
    rule = dated.mention.repeats or (own[0].rule if own else _by_the_week(transcript, event, dated, lines))
    rule = rule or _by_its_ends(transcript, event, dated, lines)
    if not rule:
        unclear = (
            event.end and event.type != "exhibition" and (stated or _hints_at_series(transcript, event, dated, lines))
        )
        return _doubted(found) if unclear else found
    told = [transcript.sentence(span) for span in (dated.span, *((each.start, each.end) for each in own))]
    if any(transcript.says(SERIES_WORDS.listed("fortnightly"), span) for span in told) and "INTERVAL" not in rule:
        rule = rule.replace("FREQ=WEEKLY", "FREQ=WEEKLY;INTERVAL=2")
    gaps = [skipped_in(transcript, reader.calendar.dated_within(line), line, event.start) for line in lines]
    skipped = [day for days in gaps for day in days or ()]
    if not (laid := as_series(event, rule, skipped)):
        return _doubted(found)
    first = laid.start
    # The hours beside a long range were taken for opening hours.
    phrases = [Span(each.start, transcript.line(each.start).end) for each in own]
    start = None if event.time else read_start(transcript, [*phrases, *lines], dated.span)
    series = replace(
        found, event=replace(laid, time=start.time if start else event.time, text=_text(reader, event, own))
    )
    vague = "WEEKLY" in rule and any(transcript.says(SERIES_WORDS.listed("irregular"), span) for span in told)
    # Which of two weeks is meant shows only in a printed first day, and the last one must bear it out.
    ends_right = not event.end or next_day(first, rule, event.end) == event.end
    unanchored = "INTERVAL" in rule and not (first == event.start and ends_right)
    named = weekdays_in(" ".join(transcript.folded[slice(*span)] for span in told[1:]))
    several = len({each.rule for each in own}) > 1 or any(WEEKDAYS[day] not in rule.split("BYDAY")[1] for day in named)
    return _doubted(series) if dated.mention.repeats or None in gaps or vague or unanchored or several else series


def _checked(reader: Reader, found: Found, lines: list[Span]) -> Found:
    """A series from markup. The text may skip further days, or give it other ones."""
    event, transcript, rule = found.event, reader.transcript, found.event.repeats or ""
    gaps = [skipped_in(transcript, reader.calendar.dated_within(line), line, event.start) for line in lines]
    skipped = [*skipped_days(rule), *(day for days in gaps for day in days or ())]
    stated = {parts_of(each.rule)["BYDAY"] for line in lines for each in reader.calendar.recurrences_within(line)}
    last = last_day(event.start, None, rule)
    ranged = replace(event, end=None if last == dt.date.max else last)
    laid = as_series(ranged, unbroken(rule).partition(";UNTIL")[0], skipped)
    found = replace(found, event=laid or event)
    return found if laid and None not in gaps and stated <= {parts_of(rule)["BYDAY"]} else _doubted(found)


def _is_own(transcript: Transcript, event: Event, dated: Dated, at: int) -> bool:
    """Whether the words at the offset tell of the event itself, and not of "guided tours every Sunday"."""
    sentence = transcript.sentence((at, at))
    if sentence.start <= dated.span.start <= sentence.end and (at < dated.span.end or event.type != "exhibition"):
        return True
    known = SERIES_WORDS.listed("runs", "weekly", "fortnightly", "events.when", "dates.this", "dates.at")
    rest = known.sub("", transcript.folded[sentence.start : at])
    if event.type:
        rest = cue(f"types.{event.type}", "occasions").sub("", rest)
    return not re.search("[a-z]", rest)


def _by_the_week(transcript: Transcript, event: Event, dated: Dated, lines: list[Span]) -> str | None:
    """The rule for "weekly", on the weekdays that its line names or else on that of the first day."""
    for line in lines:
        word = transcript.says(SERIES_WORDS.listed("weekly", "fortnightly"), line)
        if word and _is_own(transcript, event, dated, word.start()):
            days = weekdays_in(transcript.folded[line.start : line.end])
            if days or not event.end or event.end.weekday() == event.start.weekday():
                return weekly(days or [event.start.weekday()], bool(SERIES_WORDS.listed("fortnightly").match(word[0])))
    return None


def _by_its_ends(transcript: Transcript, event: Event, dated: Dated, lines: list[Span]) -> str | None:
    """The rule for a course's "Thursday 19:00" beside a range from one Thursday to another."""
    if not (event.end and event.end.weekday() == event.start.weekday()):
        return None
    days = (SERIES_WORDS.pattern(_DAY_AND_HOUR).match(transcript.folded, *line) for line in lines)
    named = weekdays_in(
        " ".join(day[0] for day in days if day and not dated.span.start <= day.start() < dated.span.end)
    )
    return weekly(named) if named == [event.start.weekday()] else None


def _hints_at_series(transcript: Transcript, event: Event, dated: Dated, lines: list[Span]) -> bool:
    """Whether the range has a word for a series, or a weekday together with an hour or with whole weeks."""
    hints = [SERIES_WORDS.listed("irregular", "weekly", "fortnightly"), SERIES_WORDS.pattern(_DAY_AND_HOUR)]
    hints.append(lexicon(transcript.page.language).pattern(_EVERY_SHORT))
    if event.time or (event.end and event.end.weekday() == event.start.weekday()):
        hints.append(SERIES_WORDS.listed("day"))
    found = (match for line in lines for hint in hints for match in hint.finditer(transcript.folded, *line))
    return any(not dated.span.start <= match.start() < dated.span.end for match in found)


def _text(reader: Reader, event: Event, own: list[Recurrence]) -> str:
    phrases = (reader.transcript.of((each.start, each.end)) for each in own)
    return " | ".join([event.text, *(each for each in phrases if each not in event.text)])


def _doubted(found: Found) -> Found:
    return replace(found, doubts=found.doubts | {EventDoubt.SERIES})
