"""Sentences that call an event off or move it. They may be misread, so they send it to review and never drop it."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import islice

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.reader import Found, Reader
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values.dates import calendar_day
from shopcrawl.extraction.values.dates.recurrence import SERIES_WORDS

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_OF_TICKETS = r"<<holding>> [^,]{0,30}<<events.tickets>>"
_MOST_NOTICES = 300
_SHORT = 45
_LEAD = 40
_ABOVE, _BELOW = 800, 1500
Day = tuple[int, int]


@dataclass(frozen=True)
class Notice:
    sentence: Span
    cancels: bool
    old: frozenset[Day]
    """The days that it gives up."""
    new: frozenset[Day]
    plain: bool
    """It is short, or has a word of notices, so it needs no event's name to be one."""


def read_notices(reader: Reader) -> list[Notice]:
    transcript, notices = reader.transcript, dict[Span, Notice]()
    for word in islice(_words().finditer(transcript.folded), _MOST_NOTICES):
        sentence = transcript.sentence(word.span())
        if word["new_day"] and sentence.end - word.end() <= 1:
            sentence = Span(sentence.start, transcript.line(sentence.end + 1).end)  # A label above its value.
        if sentence not in notices and not _is_idle(reader, word, sentence):
            notices[sentence] = _notice(reader, word, sentence)
    return list(notices.values())


def doubt_from(
    reader: Reader, notices: list[Notice], found: Found, dated: Dated | None, rows: list[Span]
) -> EventDoubt | None:
    """`rows` are those rows of the page's lists that hold a notice."""
    event, day = found.event, (found.event.start.month, found.event.start.day)
    about = [each for each in notices if _is_about(reader, each, found, dated, rows)]
    # A notice that brings the event to this day explains the others.
    arrived = any(day in each.new or (each.old and day not in each.old and not each.cancels) for each in about)
    for each in about:
        if any(_takes_place(event, old) for old in each.old) and day not in each.new:
            return EventDoubt.CANCELLED if each.cancels and not each.new else EventDoubt.MOVED
        if not each.old and not arrived:
            return EventDoubt.CANCELLED if each.cancels else EventDoubt.MOVED if each.new else EventDoubt.POSTPONED
    return None


def is_given_up(transcript: Transcript, date: Span) -> bool:
    """Whether the date is struck out, or is called the former one."""
    holders = (transcript.holder((at, at + 1)) for at in (date.start, (date.start + date.end) // 2))
    nodes = (node for holder in holders for node in islice(holder.lineage(), 3))
    struck = any(node.tag in ("s", "del", "strike") or "line-through" in node.get("style") for node in nodes)
    return struck or _follows(transcript, "former", date)


def _notice(reader: Reader, word: re.Match[str], sentence: Span) -> Notice:
    transcript, old, new = reader.transcript, set(), set()
    moves = not word["off"] or any(each["off"] is None for each in _words().finditer(transcript.folded, *sentence))
    for dated in reader.calendar.dated_within(sentence):
        span, mention = dated.span, dated.mention
        day = mention.start.month, mention.start.day
        if mention.relative or mention.repeats or transcript.says(_leading("events.until"), _before(span)):
            if moves and _follows(transcript, "onto", span):
                new.add(day)
        elif is_given_up(transcript, span) or (moves and _follows(transcript, "away_from", span)):
            old.add(day)
            # "From one day to another" reads as a range.
            new |= {(mention.end.month, mention.end.day)} if mention.end else set()
        elif moves and (span.start > word.start() or _follows(transcript, "onto", span)):
            new.add(day)
        elif not transcript.says(SERIES_WORDS.listed("refunds"), (sentence.start, span.start)):
            old.add(day)
    worded = transcript.says(SERIES_WORDS.listed("notice", "refunds"), sentence)
    plain = sentence.size <= _SHORT or worded or old or new or transcript.says(cue("types", "occasions"), sentence)
    return Notice(sentence, bool(word["off"]), frozenset(old), frozenset(new), bool(plain))


def _is_idle(reader: Reader, word: re.Match[str], sentence: Span) -> bool:
    """Whether the sentence is a condition, a term of sale, a question, a denial or history."""
    transcript, listed = reader.transcript, SERIES_WORDS.listed
    before, after = (sentence.start, word.end()), (word.end(), sentence.end)
    node = transcript.holder(word.span())
    if transcript.is_furniture(node) or node.tag in ("button", "option") or transcript.of(sentence).endswith("?"):
        return True
    if transcript.says(listed("history"), before) or _follows(transcript, "denials", Span(*word.span())):
        return True
    # "If you have tickets" is no condition of the event.
    condition = transcript.says(listed("unless"), before)
    if condition and not transcript.says(SERIES_WORDS.pattern(_OF_TICKETS), (condition.end(), word.start())):
        return True
    if transcript.says(listed("unless"), after) and not transcript.says(listed("refunds"), after):
        return True
    booking = transcript.says(listed("bookings"), (sentence.start, min(sentence.end, word.end() + 15)))
    if booking and not transcript.says(cue("types", "occasions"), (sentence.start, booking.start())):
        return True
    years = [int(year) for year in _YEAR.findall(transcript.folded, *sentence)]
    return bool(years) and max(years) < reader.today.year - 1


def _is_about(reader: Reader, notice: Notice, found: Found, dated: Dated | None, rows: list[Span]) -> bool:
    sentence, name = notice.sentence, fold(found.event.name)
    text = reader.transcript.folded[sentence.start : sentence.end]
    if found.listed and found.span.start <= sentence.start < found.span.end:
        return notice.plain or name in text
    if any(row.start <= sentence.start < row.end for row in rows):
        return False
    if name in text or any(_takes_place(found.event, day) for day in notice.old):
        return True
    # Among the dates of one production, a lone word is the badge of a single one.
    subject = not found.listed or (name in fold(reader.headline or "") and len(text.split()) > 1)
    at = dated.span if dated else found.core
    return subject and notice.plain and at.start - _ABOVE < sentence.start < at.end + _BELOW


def _takes_place(event: Event, day: Day) -> bool:
    days = (calendar_day(year, *day) for year in (event.start.year, event.start.year + 1))
    return any(each and event.covers(each) for each in days)


def _follows(transcript: Transcript, key: str, span: Span) -> bool:
    return bool(transcript.says(_leading(key), _before(span)))


def _before(span: Span) -> Span:
    return Span(span.start - _LEAD, span.start)


def _leading(key: str) -> re.Pattern[str]:
    return SERIES_WORDS.pattern(rf"<<{key}>>(?::\s?| )?\Z")


@cache
def _words() -> re.Pattern[str]:
    """A phrase with a gap matches only its first part, so that a date may stand in the gap."""

    def phrases(key: str) -> str:
        entries = [entry.split(" … ") for entry in sorted(folded_words("agenda", key))]
        whole = any_of((entry[0] for entry in entries if len(entry) == 1), "[a-z]*")
        parts = ([any_of([part], "[a-z]*") for part in entry] for entry in entries if len(entry) > 1)
        split = (rf"{first}(?= (?:[^\n,;]{{1,70}} )?{last}\b)" for first, last in parts)
        return f"(?P<{key}>{'|'.join((whole, *split))})"

    return re.compile(rf"\b(?:{'|'.join(map(phrases, ('off', 'shifted', 'new_day')))})\b")
