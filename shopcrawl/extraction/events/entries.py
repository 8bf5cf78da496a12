"""The dated things of a page: the rows of its lists, and the dates that stand alone. Any may be an event."""

from dataclasses import dataclass
from functools import cached_property

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.columns import credible, without_details
from shopcrawl.extraction.events.cues import lead
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.days import split_day
from shopcrawl.extraction.events.fields import Field
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.events.roles import event_dates, is_prose, words_before
from shopcrawl.extraction.events.rows import read_lists, shape
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.events.years import with_years

NEAR = 250
_LONGEST_CARD = 600
_MOST_ALONE = 200


@dataclass(eq=False)
class Entry:
    reader: Reader
    row: Row
    lines: list[Span]
    """Its row's lines, its sentence, or the lines near a date that stands alone."""
    kind: str
    """`row` of a list, `card` that is the only one of its kind, `lone` date, or date in `prose`."""

    @property
    def dated(self) -> Dated:
        return self.row.dates[0]

    @property
    def span(self) -> Span:
        return Span(self.lines[0].start, self.lines[-1].end) if self.lines else self.row.span

    @cached_property
    def fields(self) -> list[Field]:
        if self.kind == "prose":
            return []
        if self.kind == "lone":
            return [field for line in self.lines for field in self.reader.fields.read(line, self.row.date_span)]
        return self.reader.fields.read(self.row.span, self.row.date_span)


Group = list[Entry]
"""The rows of one list, or an entry by itself."""


def find_groups(reader: Reader) -> list[Group]:
    transcript = reader.transcript
    dates = event_dates(transcript, credible(reader, reader.calendar.dates()), reader.today)
    dates = _with_new_date(transcript, dates)
    in_prose = {dated.span for dated in dates if is_prose(transcript, dated)} - _opening_rows(transcript, dates)
    dates = without_details(reader, dates, in_prose)
    found = read_lists(transcript, [dated for dated in dates if dated.span not in in_prose], reader.calendar.dividers)
    # A number and nothing else is the last day of a picker.
    found = [[row for row in rows if not transcript.of(row.span).isdigit()] for rows in found]
    lists = [with_years(reader, [each for row in rows for each in split_day(transcript, row)]) for rows in found]
    groups = [[_of_row(reader, row, "row") for row in rows] for rows in lists if len(rows) > 1]
    reader.listed = sorted(entry.row.span for group in groups for entry in group)
    alone = [rows[0] for rows in lists if len(rows) == 1][:_MOST_ALONE]
    groups += [[_alone(reader, row)] for row in alone]
    for dated in [dated for dated in dates if dated.span in in_prose][:_MOST_ALONE]:
        sentence = transcript.sentence(dated.span)
        groups.append([Entry(reader, Row((dated,), sentence, transcript.holder(sentence)), [sentence], "prose")])
    return groups


def _of_row(reader: Reader, row: Row, kind: str) -> Entry:
    return Entry(reader, row, list(reader.transcript.lines(row.span)), kind)


def _alone(reader: Reader, row: Row) -> Entry:
    """A small box with a heading of its own is a card, such as the one coming event in a sidebar."""
    transcript, headline, date = reader.transcript, reader.page.headline, row.date_span
    titled = headline and row.node.start <= headline.start < row.node.end
    headed = any(node.tag in ("h2", "h3", "h4", "h5") for node in row.node.subtree()) if not titled else False
    labelled = transcript.says(lead("when"), words_before(transcript, date))
    if headed and row.span.size <= _LONGEST_CARD and not labelled:
        return _of_row(reader, row, "card")
    reach = Span(transcript.line(max(date.start - NEAR, 0)).start, transcript.line(date.end + NEAR).end)
    # What stands above the headline is the site's header and menu.
    top = transcript.span(headline).start if headline and transcript.span(headline).start <= date.start else 0
    lines = [line for line in reader.free_lines(reach) if line.end > max(date.start - NEAR, top)]
    lines = [line for line in lines if line.end > date.start or not _is_menu_item(transcript, line)]
    return Entry(reader, row, lines or [transcript.line(date.start)], "lone")


def _is_menu_item(transcript: Transcript, line: Span) -> bool:
    node = transcript.holder(line)
    return node.tag == "a" and node.parent is not None and node.parent.tag == "li"


def _with_new_date(transcript: Transcript, dates: list[Dated]) -> list[Dated]:
    """A page with two days, one of them called the new one, has not been cleared of the old."""
    if len({dated.mention.start for dated in dates}) != 2:
        return dates
    new = {
        each.mention.start for each in dates if transcript.says(lead("new_date"), words_before(transcript, each.span))
    }
    stale = [each for each in dates if each.mention.start not in new]
    labelled = all(transcript.says(lead("when"), words_before(transcript, each.span)) for each in stale)
    return [each for each in dates if each not in stale] if new and labelled else dates


def _opening_rows(transcript: Transcript, dates: list[Dated]) -> set[Span]:
    """Dates that open several like lines head rows, even where those go on as sentences."""
    columns: dict[object, set[Span]] = {}
    for dated in dates:
        if dated.span.start - (line := transcript.line(dated.span.start)).start <= len("on "):
            columns.setdefault(shape(transcript.holder(line)), set()).add(dated.span)
    return {span for spans in columns.values() if len(spans) > 2 for span in spans}
