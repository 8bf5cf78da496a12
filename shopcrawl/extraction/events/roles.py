"""Which of a page's dates may be an event's: not those of publication, deadlines, deliveries and the like."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue, lead
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.sheet import Sheet
from shopcrawl.extraction.events.tables import head_of

_STAMP = re.compile(
    r"publish|posted|pubdate|updated|modified|created|byline|author|dateline|timestamp"
    r"|(?:post|entry|article|news|blog)[-_]*(?:date|time|meta|info)",
    re.IGNORECASE,
)
_DELIVERY = re.compile("deliver|shipping", re.IGNORECASE)
_OTHER_FIELD = re.compile(r"[|·•]")
_SECONDS = re.compile(r"\d:\d\d:(?!00)\d\d")
_DATELINE = re.compile(r"(?:[^\W\d_]+,? ){1,4}\(?")
_AFTER_DATELINE = re.compile(r"\.?(?:\)| \([^()]{2,30}\))? ?[-–—:] ")
_LONGEST_LABEL = 40
_LEAD = 90
_OWN_VERB = 12
_LONGEST_PAUSE = 300
_LONGEST_RUN_DAYS = 550
_PROSE_WORDS = 5


def event_dates(sheet: Sheet, dates: list[Dated], today: dt.date) -> list[Dated]:
    kept: list[Dated] = []
    for dated in _without_superseded(sheet, dates):
        if _is_stamp(sheet, dated, today) or _is_excused(sheet, dated):
            continue
        if not _is_last_day(sheet, dated):
            kept.append(dated)
        elif kept and _closes(sheet, kept[-1], dated):
            first, last = kept[-1].mention, dated.mention.start
            kept[-1] = replace(kept[-1], mention=replace(first, end=last if last > first.start else None))
    return kept


def _without_superseded(sheet: Sheet, dates: list[Dated]) -> Iterator[Dated]:
    """Of "moved from one day to another", the other."""
    for span, group in groupby(dates, key=lambda dated: dated.span):
        before = Span(max(sheet.line(span.start).start, span.start - _LEAD), span.start)
        if not (sheet.says(lead("moved_from"), before) and sheet.says(cue("moved"), (before.start, span.end + _LEAD))):
            yield from group
            continue
        # The words between the two may have made a range or a list of them.
        first, *others = group
        if first.mention.end and not others and sheet.says(cue("moved_to"), span):
            yield replace(first, mention=replace(first.mention, start=first.mention.end, end=None))
        yield from others


def is_prose(sheet: Sheet, dated: Dated) -> bool:
    """Whether a date is part of a sentence, rather than a field of a row or the value of a label."""
    span = dated.span
    sentence = sheet.sentence(span)
    before, after = sheet.of((sentence.start, span.start)), sheet.of((span.end, sentence.end))
    if before.endswith((":", "?", "|", "–", "-", "·", "•", "/")) and len(before) < _LEAD:
        return False
    closed = sheet.text[sentence.end - 1] in ".!" and bool(after)
    if (
        not (after or sheet.says(cue("happens"), sentence))
        and sentence == sheet.line(span.start)
        and len(before) < _LEAD
    ):
        return False
    lower = sum(word[0].islower() for word in f"{before} {after}".split())
    if not before:
        return after[:1].islower() and lower >= _PROSE_WORDS and closed
    return lower >= _PROSE_WORDS or (lower >= 2 and closed)


def words_before(sheet: Sheet, span: Span) -> Span:
    """The start of a date's sentence, or the label on the line above."""
    start = max(sheet.sentence(span).start, span.start - _LEAD)
    if start and sheet.text[start - 1] == "\n" and span.start - start <= len("until "):
        above = sheet.line(start - 1)
        if above.size <= _LONGEST_LABEL and _labels(sheet, above, span):
            start = above.start
    return Span(start, span.start)


def _labels(sheet: Sheet, above: Span, span: Span) -> bool:
    """Not the button that ends the row before."""
    if sheet.text[above.end - 1] in ":?":
        return True
    node = sheet.holder(above)
    pair = sheet.span(sheet.holder((above.start, span.end)))
    alone = pair.start == above.start and pair.end <= sheet.line(span.end).end
    return node.tag in ("dt", "th", "label") or (alone and node.tag != "a" and len(sheet.of(above).split()) <= 3)


def _is_stamp(sheet: Sheet, dated: Dated, today: dt.date) -> bool:
    span = dated.span
    holder = sheet.holder(span)
    if sheet.is_furniture(holder) or _SECONDS.search(sheet.text, *span):
        return True
    for node in holder.lineage():
        if node.end - node.start > span.size + _LEAD:
            break
        names = f"{node.get('class')} {node.get('itemprop')} {node.get('property')}"
        # Sites that keep their events as posts use the same classes, but for a coming day or with its hour.
        posted = _STAMP.search(names) and "event" not in names.lower() and not _is_announced(dated, today)
        if posted or (_DELIVERY.search(names) and not dated.mention.time):
            return True
    line = sheet.line(span.start)
    story = line.size > 2 * _LEAD or (line.size > _LEAD and dated.mention.start <= today)
    opens = story and _DATELINE.fullmatch(sheet.text, line.start, span.start)
    return bool(opens and not dated.mention.time and _AFTER_DATELINE.match(sheet.text, span.end))


def _is_announced(dated: Dated, today: dt.date) -> bool:
    time = dated.mention.time
    coming = dated.sure_year and dated.mention.start > today
    return coming or bool(dated.mention.end) or (time is not None and time.minute % 30 == 0)


def _is_excused(sheet: Sheet, dated: Dated) -> bool:
    head = head_of(sheet, sheet.holder(dated.span))
    if head and sheet.says(cue("published", "deadlines", "unrelated"), head):
        return True
    before = words_before(sheet, dated.span)
    excuses = list(cue("published", "deadlines", "unrelated").finditer(sheet.folded, *before))
    # In "Register for the race that takes place on…" the nearer words decide.
    overruled = excuses and sheet.says(cue("happens", "when"), (excuses[-1].end() + _OWN_VERB, before.end))
    overruled = overruled or (excuses and sheet.says(lead("types"), (excuses[-1].end() + 1, before.end)))
    if excuses and not overruled and not _OTHER_FIELD.search(sheet.text, excuses[-1].end(), before.end):
        return True
    after = Span(dated.span.end, min(sheet.sentence(dated.span).end, dated.span.end + 30))
    excuse = sheet.says(cue("deadlines", "cancelled", "closed"), after)
    return bool(excuse and not dated.mention.time and len(sheet.of((after.start, excuse.start())).strip("-–:.")) < 5)


def _is_last_day(sheet: Sheet, dated: Dated) -> bool:
    if dated.mention.end:
        return False
    if _is_headed(sheet, dated, "until"):
        return True
    # Read as a German Thursday, "Do" is inside the date.
    return bool(sheet.says(lead("until"), words_before(sheet, dated.span)))


def _is_headed(sheet: Sheet, dated: Dated, key: str) -> bool:
    head = head_of(sheet, sheet.holder(dated.span))
    return bool(head and sheet.says(lead(key), head))


def _closes(sheet: Sheet, first: Dated, last: Dated) -> bool:
    days = (last.mention.start - first.mention.start).days
    if first.mention.end or not 0 <= days < _LONGEST_RUN_DAYS or last.span.start - first.span.end > _LONGEST_PAUSE:
        return False
    if _is_headed(sheet, last, "until"):
        return sheet.holder((first.span.start, last.span.end)).tag == "tr"
    if sheet.says(lead("since"), words_before(sheet, first.span)):
        return sheet.text.count("\n", first.span.end, last.span.start) <= 3
    return sheet.line(first.span.end) == sheet.line(last.span.start)
