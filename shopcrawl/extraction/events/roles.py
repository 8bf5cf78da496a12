"""Which of a page's dates may be an event's: not those of publication, deadlines, deliveries and the like."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue, lead
from shopcrawl.extraction.events.gaps import exceptions
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.tables import head_of
from shopcrawl.extraction.events.transcript import Transcript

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


def event_dates(transcript: Transcript, dates: list[Dated], today: dt.date) -> list[Dated]:
    kept: list[Dated] = []
    skipped = {dated.span for run in exceptions(transcript, dates) for dated in run}
    for dated in _without_superseded(transcript, dates):
        if dated.span in skipped or _is_stamp(transcript, dated, today) or _is_excused(transcript, dated):
            continue
        if not _is_last_day(transcript, dated):
            kept.append(dated)
        elif kept and _closes(transcript, kept[-1], dated):
            first, last = kept[-1].mention, dated.mention.start
            kept[-1] = replace(kept[-1], mention=replace(first, end=last if last > first.start else None))
    return kept


def _without_superseded(transcript: Transcript, dates: list[Dated]) -> Iterator[Dated]:
    """The dates without the old day of "moved from one day to another"."""
    for span, group in groupby(dates, key=lambda dated: dated.span):
        before = Span(max(transcript.line(span.start).start, span.start - _LEAD), span.start)
        if not (
            transcript.says(lead("moved_from"), before)
            and transcript.says(cue("moved"), (before.start, span.end + _LEAD))
        ):
            yield from group
            continue
        # The words between the two may have made a range or a list of them.
        first, *others = group
        if first.mention.end and not others and transcript.says(cue("moved_to"), span):
            yield replace(first, mention=replace(first.mention, start=first.mention.end, end=None))
        yield from others


def is_prose(transcript: Transcript, dated: Dated) -> bool:
    """Whether a date is part of a sentence, rather than a field of a row or the value of a label."""
    span = dated.span
    sentence = transcript.sentence(span)
    before, after = transcript.of((sentence.start, span.start)), transcript.of((span.end, sentence.end))
    if before.endswith((":", "?", "|", "–", "-", "·", "•", "/")) and len(before) < _LEAD:
        return False
    closed = transcript.text[sentence.end - 1] in ".!" and bool(after)
    if (
        not (after or transcript.says(cue("happens"), sentence))
        and sentence == transcript.line(span.start)
        and len(before) < _LEAD
    ):
        return False
    lower = sum(word[0].islower() for word in f"{before} {after}".split())
    if not before:
        return after[:1].islower() and lower >= _PROSE_WORDS and closed
    return lower >= _PROSE_WORDS or (lower >= 2 and closed)


def words_before(transcript: Transcript, span: Span) -> Span:
    """The start of a date's sentence, or the label on the line above."""
    start = max(transcript.sentence(span).start, span.start - _LEAD)
    if start and transcript.text[start - 1] == "\n" and span.start - start <= len("until "):
        above = transcript.line(start - 1)
        if above.size <= _LONGEST_LABEL and _labels(transcript, above, span):
            start = above.start
    return Span(start, span.start)


def _labels(transcript: Transcript, above: Span, span: Span) -> bool:
    """Whether the line above is the date's label, and not the button that ends the row before."""
    if transcript.text[above.end - 1] in ":?":
        return True
    node = transcript.holder(above)
    pair = transcript.span(transcript.holder((above.start, span.end)))
    alone = pair.start == above.start and pair.end <= transcript.line(span.end).end
    short = len(transcript.of(above).split()) <= 3 or bool(cue("when").match(transcript.folded, *above))
    return node.tag in ("dt", "th", "label") or (alone and node.tag != "a" and short)


def _is_stamp(transcript: Transcript, dated: Dated, today: dt.date) -> bool:
    span = dated.span
    holder = transcript.holder(span)
    if transcript.is_furniture(holder) or _SECONDS.search(transcript.text, *span):
        return True
    if abs(dated.mention.start - today).days <= 1 and transcript.says(
        cue("name_day"), (span.start, span.end + _LONGEST_LABEL)
    ):
        return True
    for node in holder.lineage():
        if node.end - node.start > span.size + _LEAD:
            break
        names = f"{node.get('class')} {node.get('itemprop')} {node.get('property')}"
        # Sites that keep their events as posts use the same classes, but for a coming day or with its hour.
        posted = _STAMP.search(names) and "event" not in names.lower() and not _is_announced(dated, today)
        if posted or (_DELIVERY.search(names) and not dated.mention.time):
            return True
    line = transcript.line(span.start)
    story = line.size > 2 * _LEAD or (line.size > _LEAD and dated.mention.start <= today)
    opens = story and _DATELINE.fullmatch(transcript.text, line.start, span.start)
    return bool(opens and not dated.mention.time and _AFTER_DATELINE.match(transcript.text, span.end))


def _is_announced(dated: Dated, today: dt.date) -> bool:
    time = dated.mention.time
    coming = dated.sure_year and dated.mention.start > today
    return coming or bool(dated.mention.end) or (time is not None and time.minute % 30 == 0)


def _is_excused(transcript: Transcript, dated: Dated) -> bool:
    head = head_of(transcript, transcript.holder(dated.span))
    if head and transcript.says(cue("published", "deadlines", "unrelated"), head):
        return True
    before = words_before(transcript, dated.span)
    excuses = list(cue("published", "deadlines", "unrelated").finditer(transcript.folded, *before))
    # In "Register for the race that takes place on…" the nearer words decide.
    overruled = excuses and transcript.says(cue("happens", "when"), (excuses[-1].end() + _OWN_VERB, before.end))
    overruled = overruled or (excuses and transcript.says(lead("types"), (excuses[-1].end() + 1, before.end)))
    if excuses and not overruled and not _OTHER_FIELD.search(transcript.text, excuses[-1].end(), before.end):
        return True
    after = Span(dated.span.end, min(transcript.sentence(dated.span).end, dated.span.end + 30))
    excuse = transcript.says(cue("deadlines", "cancelled", "closed"), after)
    return bool(
        excuse and not dated.mention.time and len(transcript.of((after.start, excuse.start())).strip("-–:.")) < 5
    )


def _is_last_day(transcript: Transcript, dated: Dated) -> bool:
    if dated.mention.end:
        return False
    if _is_headed(transcript, dated, "until"):
        return True
    # Read as a German Thursday, "Do" is inside the date.
    return bool(transcript.says(lead("until"), words_before(transcript, dated.span)))


def _is_headed(transcript: Transcript, dated: Dated, key: str) -> bool:
    head = head_of(transcript, transcript.holder(dated.span))
    return bool(head and transcript.says(lead(key), head))


def _closes(transcript: Transcript, first: Dated, last: Dated) -> bool:
    days = (last.mention.start - first.mention.start).days
    if first.mention.end or not 0 <= days < _LONGEST_RUN_DAYS or last.span.start - first.span.end > _LONGEST_PAUSE:
        return False
    if _is_headed(transcript, last, "until"):
        return transcript.holder((first.span.start, last.span.end)).tag == "tr"
    if transcript.says(lead("since"), words_before(transcript, first.span)):
        return transcript.text.count("\n", first.span.end, last.span.start) <= 3
    return transcript.line(first.span.end) == transcript.line(last.span.start)
