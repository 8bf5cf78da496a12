"""A page's dates, completed from the headings above them."""

import datetime as dt
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, pairwise

from shopcrawl.extraction.events.cues import cue, lead
from shopcrawl.extraction.events.leaves import with_leaves
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.values.dates import Mention, calendar_day, find_clocks, lexicon, nearest_day, scan_dates
from shopcrawl.extraction.values.dates.clock import clock_after
from shopcrawl.extraction.values.dates.recurrence import Recurrence, find_recurrences
from shopcrawl.extraction.values.dates.rules import next_day

_PERIOD = re.compile(r"^(?:(?P<word>[a-z]{3,12})[ ,/]*)?(?P<year>(?:19|20)\d\d)?:?$", re.MULTILINE)
_YEAR = re.compile(r"(?<![\d.])(?P<year>(?:19|20)\d\d)(?P<season> ?[-/–] ?(?:20)?\d\d)?(?!\d)")
_BARE_DAY = (
    r"(?m)^(?:(?P<before><<weekday>>)\.?,?\s)?(?P<day>[0-3]?\d)(?P<dot>\.)?(?:\s(?P<after><<weekday>>)\.?)?"
    r"(?=$| \d\d?[:.]\d\d|(?(dot) [a-z]|(?!)))"
)
_PICKED = re.compile(r"\n(?:[a-z]{2,3}\s)?(?:\d\d?\.?|\W+)(?:\s[a-z]{2,3})?(?:\n|\Z)")
_WORD_FOLLOWS = re.compile(" [a-z]")
_DAY_IN_TEXT = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/](\d\d)[-/](\d\d)(?!\d)")
_SEASON_OPENS = 8
_PAGER = 12
_SERIES_REACH = 250
_PROSE_LINE = 100
_LONGEST_LEAF_BOX = 300
_LONGEST_STEP_MONTHS = 5
_LONGEST_PROGRAMME_MONTHS = 24
_HEADING_LIKE = frozenset({*HEADINGS, "b", "strong", "th", "dt", "caption", "summary", "button"})


@dataclass(frozen=True, slots=True)
class Dated:
    """A mention with the year that its page gives it."""

    mention: Mention
    sure_year: bool

    @property
    def span(self) -> Span:
        return Span(*self.mention.span)

    @property
    def is_certain(self) -> bool:
        return self.sure_year and not self.mention.loose


@dataclass(frozen=True, slots=True)
class _Period:
    """A line with only a month, a year or both."""

    span: Span
    month: int | None
    year: int | None
    reach: int
    """The offset up to which the heading holds: the end of the element that it heads."""


class Calendar:
    def __init__(self, transcript: Transcript, today: dt.date) -> None:
        self._transcript, self.today = transcript, today
        self._words = lexicon(transcript.page.language)
        scanned = scan_dates(transcript.text, transcript.folded, today, transcript.page.language)
        self._printed = [mention for mention in scanned if not self._takes_heading(mention)]
        self._starts = [mention.span[0] for mention in self._printed]
        self._printed = sorted([*self._printed, *self._stated_days()], key=lambda mention: mention.span[0])
        self._printed = with_leaves(transcript, self._printed, today)
        self._starts = [mention.span[0] for mention in self._printed]
        self._periods = list(self._read_periods())
        self.dividers = [period.span.start for period in self._periods]
        """Where the headings of months and years stand."""
        self._years = [period for period in self._periods if period.year]
        self._full = {(each.start.month, each.start.day): each.start for each in self._printed if _prints_year(each)}

    def dates(self) -> list[Dated]:
        return list(self._dates)

    def dated_within(self, span: Span) -> list[Dated]:
        first, last = (bisect_left(self._dates, at, key=lambda each: each.span.start) for at in span)
        return self._dates[first:last]

    def recurrences_within(self, span: Span) -> list[Recurrence]:
        first, last = (bisect_left(self._recurrences, at, key=lambda each: each.start) for at in span)
        return self._recurrences[first:last]

    @cached_property
    def _recurrences(self) -> list[Recurrence]:
        return list(find_recurrences(self._transcript.folded))

    def _undated_series(self) -> Iterator[Mention]:
        """The next day of each series that has an hour, and no first day printed near it."""
        transcript = self._transcript
        for rule, start, end in self._recurrences:
            line = transcript.line(start)
            clock = clock_after(transcript.folded, end, line.end, self._words)
            if not clock or transcript.says(cue("doors", "closed", "unrelated"), (line.start - _PAGER * 2, line.end)):
                continue
            near = self.dates_within(self._card(line) or Span(line.start - _SERIES_REACH, line.end + _SERIES_REACH))
            closing = (each.start > end and transcript.says(lead("until"), (end, each.start)) for each in near)
            if all(closing) and (day := next_day(self.today, rule, self.today)):
                yield Mention(day, None, clock.time, (start, clock.end), repeats=rule)

    def _card(self, line: Span) -> Span | None:
        """The small box around the line that has a linked heading. The dates outside it are other events'."""
        for box in islice(self._transcript.holder(line).lineage(), 4):
            if box.end - box.start > 2 * _SERIES_REACH:
                break
            if headings := [node for node in box.subtree() if node.tag in HEADINGS]:
                linked = box.tag == "a" or any(node.tag == "a" for node in headings[0].subtree())
                return self._transcript.span(box) if linked and headings[0].tag != "h1" else None
        return None

    @cached_property
    def _dates(self) -> list[Dated]:
        mentions = sorted(
            [*self._printed, *self._bare_days(), *self._undated_series()], key=lambda mention: mention.span[0]
        )
        dates = [Dated(each, True) if each.has_year else self._with_year(each) for each in mentions]
        columns: dict[object, list[int]] = {}
        for number, dated in enumerate(dates):
            if not dated.sure_year and (line := self._transcript.line(dated.span.start)).size < _PROSE_LINE:
                holder = self._transcript.holder((dated.span.start, min(dated.span.end, line.end)))
                columns.setdefault((holder.depth, holder.tag, holder.get("class")), []).append(number)
        for numbers in columns.values():
            for number, mention in zip(numbers, _in_order([dates[n].mention for n in numbers]), strict=True):
                dates[number] = Dated(mention, False)
        return dates

    def dates_within(self, span: Span) -> list[Span]:
        inside = self._printed[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]
        return list(dict.fromkeys(Span(*each.span) for each in inside if not each.loose))

    @cached_property
    def published(self) -> dt.date | None:
        """The day of publication, from the page's markup or its address."""
        page = self._transcript.page
        markup = page.once(Markup)
        articles = markup.things("Article", "NewsArticle", "BlogPosting")
        stated = markup.meta.get("article:published_time") or text_of([each.get("datePublished") for each in articles])
        match = _DAY_IN_TEXT.search(stated) or _DAY_IN_TEXT.search(page.url.replace("-", "_"))
        return calendar_day(*map(int, match.groups())) if match else None

    @cached_property
    def written(self) -> dt.date:
        """The day from which the page's sentences count: that of publication, or a past one under the headline."""
        headline = self._transcript.page.headline
        if self.published or not headline:
            return self.published or self.today
        end = self._transcript.span(headline).end
        number = bisect_left(self._starts, end)
        for each in self._printed[number : number + 1]:
            line = self._transcript.line(each.span[0])
            byline = each.span[0] - end < _PROSE_LINE and line.size < _PROSE_LINE
            if byline and each.has_year and not each.end and self._transcript.text[line.end - 1] != ".":
                return min(each.start, self.today)
        return self.today

    def _stated_days(self) -> Iterator[Mention]:
        """The dates of `time` elements that print only a part of the date in their attribute."""
        transcript = self._transcript
        for node in transcript.visible.tagged("time"):
            span, match = transcript.span(node), _DAY_IN_TEXT.match(node.get("datetime"))
            day = calendar_day(*map(int, match.groups())) if match and span.size < _PROSE_LINE else None
            printed = day and re.search(rf"(?<![\d:])0?{day.day}(?![\d:])", transcript.of(span))
            if day and printed and not (self._is_in_date(span.start) or self.dates_within(span)):
                clocks = find_clocks(transcript.folded, *span, self._words)
                yield Mention(day, None, clocks[0].time if clocks else None, span)

    def _takes_heading(self, mention: Mention) -> bool:
        """Whether a date was wrongly pieced together from a month's heading and the first number under it."""
        transcript, (start, end) = self._transcript, mention.span
        first = transcript.line(start)
        if first.end >= end or not self._words.month(transcript.folded[first.start : first.end]):
            return False
        month, day, both = transcript.holder(first), transcript.holder((end - 1, end)), transcript.holder(mention.span)
        return day.depth - month.depth > 2 or both.end - both.start > _LONGEST_LEAF_BOX

    def _read_periods(self) -> Iterator[_Period]:
        for match in _PERIOD.finditer(self._transcript.folded):
            month = self._words.month(match["word"] or "")
            if (month or (match["year"] and not match["word"])) and not self._is_in_date(match.start()):
                span = Span(*match.span())
                node = self._transcript.holder(span)
                # A link to a month is an archive's or a pager's, and a plain year may be a film's.
                linked = node.tag == "a" and node.get("href")[:1] not in ("", "#")
                heads = month or match[0].endswith(":") or self._opens_parent(node)
                heads = heads or any(each.tag in _HEADING_LIKE for each in islice(node.lineage(), 3))
                if heads and not linked and not self._transcript.is_furniture(node):
                    box = next((each for each in node.lineage() if each.end > node.end + _PAGER), node)
                    reach = len(self._transcript.text) if month else self._transcript.span(box).end
                    yield _Period(span, month, int(match["year"]) if match["year"] else None, reach)

    def _opens_parent(self, node: Node) -> bool:
        parent = node.parent or node
        return parent.start == node.start and parent.end - parent.start > _PROSE_LINE

    def _is_in_date(self, offset: int) -> bool:
        number = bisect_right(self._starts, offset)
        return number > 0 and offset < self._printed[number - 1].span[1] and not self._printed[number - 1].loose

    def _bare_days(self) -> Iterator[Mention]:
        """Rows such as "12 Fri" under a month's heading."""
        transcript = self._transcript
        for period, end in zip(self._periods, [*self.dividers[1:], len(transcript.text)], strict=False):
            if not period.month:
                continue
            for match in self._words.pattern(_BARE_DAY).finditer(transcript.folded, period.span.end, end):
                weekdays = self._words.weekdays.get(match["before"] or match["after"], frozenset())
                day = nearest_day(period.month, int(match["day"]), self.today, weekdays)
                # In a picker of days, a number is followed by the next.
                picks = _PICKED.match(transcript.folded, match.end()) or match.end() + 1 == end
                if day and not picks and not self._is_in_date(match.start("day")):
                    sure = bool(weekdays) or (
                        bool(match["dot"]) and not _WORD_FOLLOWS.match(transcript.folded, match.end())
                    )
                    yield Mention(day, None, None, match.span(), has_year=False, weekdays=weekdays, loose=not sure)

    def _with_year(self, mention: Mention) -> Dated:
        def fits(dated: Mention) -> bool:
            return not mention.weekdays or dated.start.weekday() in mention.weekdays

        start = mention.start
        year = self._stated_year(mention) or self._heading_year(mention)
        if not year and (twin := self._full.get((start.month, start.day))):
            year = twin.year
        if year and fits(dated := mention.in_year(year)):
            return Dated(dated, True)
        # A programme that was first published years ago is kept up to date; an article is not.
        if self._transcript.line(mention.span[0]).size > _PROSE_LINE:
            near = nearest_day(start.month, start.day, self.written, mention.weekdays)
            mention = mention.in_year(near.year) if near and self.written != self.today else mention
        return Dated(mention, bool(mention.weekdays) and fits(mention))

    def _stated_year(self, mention: Mention) -> int | None:
        """The year in the attribute of a `time` element around the mention."""
        for node in islice(self._transcript.holder(mention.span).lineage(), 3):
            match = _DAY_IN_TEXT.match(node.get("datetime") or node.get("content") or node.get("data-date"))
            if match and (int(match[2]), int(match[3])) == (mention.start.month, mention.start.day):
                return int(match[1])
        return None

    def _heading_year(self, mention: Mention) -> int | None:
        transcript, offset, month = self._transcript, mention.span[0], mention.start.month
        number = bisect_right(self._years, offset, key=lambda period: period.span.start)
        period = self._years[number - 1] if number and offset < self._years[number - 1].reach else None
        for heading in transcript.page.once(Outline).above(transcript.on_page(offset)):
            if period and transcript.span(heading.node).start <= period.span.start:
                break
            if (match := _YEAR.search(heading.text)) and self._dates_section(
                transcript.span(heading.node), match, offset
            ):
                return int(match["year"]) + bool(match["season"] and month < _SEASON_OPENS)
        if not (period and period.year):
            return None
        return period.year + bool(period.month and period.month - month > 6)

    def _dates_section(self, heading: Span, year: re.Match[str], offset: int) -> bool:
        """Whether a heading's year holds for the date at the offset. A row's own name ("Odyssey 2001") does not."""
        if heading.end < offset and self.dates_within(heading):
            return False
        near = 0 <= int(year["year"]) - self.today.year <= 1
        about = self._transcript.says(cue("programme", "occasions"), heading) or year["season"] or len(year.string) < 6
        headline = self._transcript.page.headline
        own = headline and self._transcript.span(headline) == heading and self._transcript.says(cue("types"), heading)
        return near or bool(about or own)


def _in_order(mentions: list[Mention]) -> list[Mention]:
    """A programme runs forward, so its far end is in the coming year even where last year's day is nearer."""
    steps = [(later.start.month - earlier.start.month) % 12 for earlier, later in pairwise(mentions)]
    if not steps or max(steps) > _LONGEST_STEP_MONTHS or all(a.start <= b.start for a, b in pairwise(mentions)):
        return mentions
    first = mentions[0].start
    if not 0 < sum(steps) <= _LONGEST_PROGRAMME_MONTHS:
        return mentions
    months = accumulate(steps, initial=first.month - 1)
    return [mention.in_year(first.year + month // 12) for mention, month in zip(mentions, months, strict=True)]


def _prints_year(mention: Mention) -> bool:
    return mention.has_year and not (mention.relative or mention.loose)
