"""Whether dates announce events. News, reviews, deliveries and contracts have dates too."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.facts import read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.events.roles import words_before
from shopcrawl.extraction.events.rows import shape
from shopcrawl.extraction.values.dates import Mention
from shopcrawl.extraction.values.places import Hint

ENOUGH = 2.5
RULED_OUT = float("-inf")
"""The score of a list that is known to hold something else than events."""
_SAMPLE = 40
_DELIVERY_DAYS = 14
_HISTORY_YEARS = 25
_NEAR = 200
_SHORTEST_PARAGRAPH = 80


def credible(reader: Reader, dates: list[Dated]) -> list[Dated]:
    """The dates without loose (14.4) and relative ones (tomorrow), unless those open a programme's rows."""
    transcript = reader.transcript
    columns: dict[object, list[Dated]] = defaultdict(list)
    for dated in dates:
        line = transcript.line(dated.span.start)
        if line.start == dated.span.start and (
            line.end <= dated.span.end or dated.mention.time or not dated.mention.relative
        ):
            holder = transcript.holder(dated.span)
            # A month's grid has its days in every column of the table.
            column = holder.tag == "td" and not transcript.of(dated.span).isdigit() and holder.index
            columns[shape(holder), holder.tag, holder.get("class"), column].append(dated)
    trusted = {dated.span for days in columns.values() if _is_column_of_days(reader, days) for dated in days}
    return [dated for dated in dates if _is_plain(dated.mention) or dated.span in trusted or reader.tolerant]


def _is_plain(mention: Mention) -> bool:
    return not (mention.loose or mention.relative)


def _is_column_of_days(reader: Reader, column: list[Dated]) -> bool:
    mentions = [dated.mention for dated in column]
    if 3 * sum(not each.relative and (not each.loose or each.time is not None) for each in mentions) >= len(mentions):
        return True
    numbering = sum(one.start.day == other.start.day for one, other in pairwise(mentions) if one.start != other.start)
    return reader.is_programme and len(mentions) >= 3 and 3 * numbering < len(mentions)


def list_evidence(reader: Reader, rows: list[Row]) -> float:
    transcript, today = reader.transcript, reader.today
    sample = rows[:: len(rows) // _SAMPLE + 1]
    if _is_notice(reader, rows[0].span.start):
        return RULED_OUT

    def share(test: Callable[[Row], object]) -> float:
        return sum(bool(test(row)) for row in sample) / len(sample)

    def says(row: Row, *keys: str) -> bool:
        return any(
            line.size <= LONGEST_FIELD and transcript.says(cue(*keys), line) for line in transcript.lines(row.span)
        )

    timed = share(lambda row: _hour(reader, row) > 0) - 3 * share(lambda row: _hour(reader, row) < 0)
    worded = share(lambda row: says(row, "types", "occasions", "tickets"))
    coming = share(lambda row: (row.dates[0].mention.end or row.dates[0].mention.start) > today)
    soon = all(0 <= (row.dates[0].mention.start - today).days <= _DELIVERY_DAYS for row in rows)
    context = _context(reader, rows[0], coming)
    if soon and timed + worded + context <= 0:
        return 0
    placed = share(lambda row: says(row, "venues") or _has_town(reader, row.span))
    ranged = share(lambda row: row.dates[0].mention.end)
    if timed < 0.5 and (share(lambda row: says(row, "goods")) > 0.5 or _are_price_bands(reader, rows, ranged, placed)):
        return RULED_OUT
    told = share(lambda row: any(line.size > LONGEST_FIELD for line in transcript.lines(row.span))) * (1 - coming)
    newsy = share(lambda row: says(row, "news", "published")) * (1 - coming)
    newsy += share(lambda row: says(row, "unrelated")) * (timed < 0.5)
    weekdays = share(lambda row: row.dates[0].mention.weekdays)
    return 2 * timed + 2.5 * coming + 2 * placed + 1.5 * (worded + ranged + context - newsy) + 0.5 * weekdays - told


def _are_price_bands(reader: Reader, rows: list[Row], ranged: float, placed: float) -> bool:
    """Whether the rows are periods of ticket prices: ranges with no place, under a heading such as "Tickets"."""
    return (
        ranged > 0.5
        and not placed
        and bool(cue("price", "tickets").search(headings_over(reader, rows[0].span.start)[0]))
    )


def _is_notice(reader: Reader, offset: int) -> bool:
    """Whether the nearest telling heading announces outages, collections of waste or the like."""
    for text in headings_over(reader, offset):
        if names_events(text):
            return False
        if cue("notices").search(text):
            return True
    return False


def headings_over(reader: Reader, offset: int) -> list[str]:
    """The folded headings above an offset, nearest first, and then the page's title."""
    return [*(fold(reader.transcript.of(span)) for span in reader.headings_above(offset)), fold(reader.page.title)]


def names_events(text: str) -> bool:
    words = cue("types", "occasions", "programme").findall(text)
    return not all(map(cue("vague").fullmatch, words))


def _context(reader: Reader, row: Row, coming: float) -> float:
    """A score from what the nearest telling heading calls the list. Rows on coming days cannot be news posts."""
    transcript = reader.transcript
    start = transcript.line(row.span.start).start
    above = transcript.line(max(start - 1, 0))
    captions = [above] if above.size < 40 and not transcript.is_furniture(transcript.holder(above)) else []
    for heading in captions + reader.headings_above(start):
        if transcript.says(cue("unrelated", "deadlines"), heading):
            return -1.5
        if transcript.says(cue("programme"), heading):
            return 1.7
        if transcript.says(cue("news"), heading):
            return -1.5 * (1 - coming)
        if transcript.says(cue("types"), heading):
            return 1
    return reader.is_programme - bool(cue("news").search(fold(reader.page.title))) * (1 - coming)


def _hour(reader: Reader, row: Row) -> int:
    """1 for a round time, as events have; -1 for the odd minute of a posting; 0 for none."""
    start = read_start(reader.transcript, reader.transcript.lines(row.span), row.date_span)
    time = row.dates[0].mention.time or (start.time if start else None)
    return 0 if time is None else -1 if time.minute % 5 else 1


def _has_town(reader: Reader, span: Span) -> bool:
    cities = reader.cities
    return any(cities.is_in_field(each) and cities.hint(each) >= Hint.FIELD for each in cities.within(span))


def date_evidence(reader: Reader, dated: Dated, prose: bool) -> float:
    """A score of how likely a date that is in no list is an event's."""
    transcript, mention = reader.transcript, dated.mention
    sentence = transcript.sentence(dated.span)
    before = words_before(transcript, dated.span)
    labelled = before.size <= 40 and bool(transcript.says(cue("when"), before))
    happens = bool(transcript.says(cue("happens"), sentence))
    worded = bool(transcript.says(cue("types", "occasions"), sentence))
    written = reader.calendar.written
    coming = (mention.end or mention.start) > written
    timed = 0 if mention.time is None else -2 if mention.time.minute % 5 else 1
    if mention.start.year < written.year - _HISTORY_YEARS or (
        prose and not (happens or worded or (coming and (timed > 0 or reader.is_about_event)))
    ):
        return 0
    if not (prose or labelled or mention.end or timed > 0) and mention.start in (
        reader.today,
        reader.calendar.published,
    ):
        return 0
    if not (prose or labelled) and _is_otherwise_explained(reader, dated.span, coming):
        return 0
    if not worded and _is_notice(reader, dated.span.start):
        return 0
    own = (
        timed
        + (1 if prose else 1.5) * coming
        + bool(mention.end)
        + 0.5 * bool(mention.weekdays)
        + worded
        + 1.5 * happens
        + labelled
    )
    if not own:
        return 0  # A bare past date, as under a headline.
    near = sentence if prose else Span(max(sentence.start - _NEAR, 0), sentence.end + _NEAR)
    located = transcript.says(cue("venues", "where"), near) or reader.cities.best(near, Hint.FIELD)
    ticketed = transcript.says(cue("tickets", "free"), near)
    return (
        own
        + 0.5 * reader.is_about_event
        + (0.5 if prose and not coming else 1) * bool(located)
        + bool(ticketed and not prose)
    )


def _is_otherwise_explained(reader: Reader, date: Span, coming: bool) -> bool:
    """Whether the date is no event's: it stands under "Opening hours", by an author's name, or dates an article."""
    transcript, line = reader.transcript, reader.transcript.line(date.start)
    headings = [heading for heading in reader.headings_above(date.start)[:1] if heading.size < 40]
    if any(transcript.says(cue("unrelated") if coming else cue("unrelated", "comments"), each) for each in headings):
        return True
    return not coming and (
        bool(transcript.says(cue("published"), (line.start - 40, line.end + 40))) or _is_byline(reader, line)
    )


def _is_byline(reader: Reader, line: Span) -> bool:
    """Whether the line stands between the headline and a paragraph that has a date of its own."""
    transcript, headline = reader.transcript, reader.page.headline
    below = transcript.line(line.end + 1)
    if not headline or transcript.span(headline).end + 1 != line.start or below.size < _SHORTEST_PARAGRAPH:
        return False
    return bool(reader.calendar.dates_within(below)) and not transcript.says(cue("venues", "tickets"), line)
