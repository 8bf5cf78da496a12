"""All events that a page's visible text announces."""

from dataclasses import replace
from itertools import islice

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue, lead
from shopcrawl.extraction.events.cutter import SLACK, Row
from shopcrawl.extraction.events.days import split_day
from shopcrawl.extraction.events.evidence import ENOUGH, RULED_OUT, credible, date_evidence, list_evidence
from shopcrawl.extraction.events.lists import Listing
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Found, Reader, is_generic
from shopcrawl.extraction.events.roles import event_dates, is_prose, words_before
from shopcrawl.extraction.events.rows import read_lists, shape
from shopcrawl.extraction.events.signs import with_signs
from shopcrawl.extraction.events.single import Single
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.page.markup import Markup

_LONGEST_CARD = 600
_LONGEST_CONFERENCE_DAYS = 7
_MOST_SINGLES = 200
_FEW = 3
_NO_MAIN = Span(0, 0)


def visible_events(reader: Reader) -> list[Found]:
    transcript = reader.transcript
    dates = event_dates(transcript, credible(reader, reader.calendar.dates()), reader.today)
    dates = _with_new_date(transcript, dates)
    in_prose = {dated.span for dated in dates if is_prose(transcript, dated)} - _opening_rows(transcript, dates)
    lone = [dated for dated in dates if dated.span in in_prose]
    enough = ENOUGH - reader.tolerant + (2.5 if dates and _sells_goods(reader) else 0)
    lists: list[list[Row]] = []
    groups = read_lists(transcript, [dated for dated in dates if dated.span not in in_prose], reader.calendar.dividers)
    boxes = {_kind(node) for rows in groups if len(rows) > 1 for node in islice(rows[0].node.lineage(), 1, 4)}
    for rows in groups:
        entries = [entry for row in rows for entry in split_day(transcript, row)]
        if len(rows) == 1 and not (_is_card(reader, rows[0], boxes) or (len(entries) > 1 and reader.is_programme)):
            lone += rows[0].dates
        elif (score := list_evidence(reader, entries)) >= enough + (len(entries) == 1):
            lists.append(entries)
        elif score > RULED_OUT and len(rows) <= _FEW and not all(_is_teaser(transcript, row) for row in rows):
            # The date of a page's one event may be built like a date that is something else.
            lone += [dated for row in rows for dated in row.dates]
    if lists:
        reader.cities.set_aside([row.span for rows in lists for row in rows])
    listed = [
        each for rows in lists for each in with_signs(reader, [*Listing(reader, rows).events()], rows[0].span.start)
    ]
    singles = _singles(reader, lone, listed, enough)
    return sorted([*singles, *_without_agenda(listed, singles)], key=lambda found: found.span.start)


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


def _is_teaser(transcript: Transcript, row: Row) -> bool:
    """Whether the row is only a link to another page, with a date and little else."""
    linked = sum(transcript.span(node).size for node in row.node.subtree() if node.tag == "a")
    return linked > 0 and row.span.size - row.date_span.size - linked < SLACK


def _sells_goods(reader: Reader) -> bool:
    """Whether the page sells a product other than a ticket or a course, which shops also mark up as products."""
    declared = reader.page.once(Markup).things("Product")
    return bool(declared) and not (reader.is_programme or reader.is_about_event)


def _kind(box: Node) -> object:
    return box.parent, box.tag, box.get("class")


def _is_card(reader: Reader, row: Row, boxes: set[object]) -> bool:
    """A box with a heading of its own: the one coming event in a sidebar, or a twin of `boxes` with several dates."""
    transcript, headline = reader.transcript, reader.page.headline
    if row.span.size > _LONGEST_CARD or (headline and row.node.start <= headline.start < row.node.end):
        return False
    if transcript.says(lead("when"), words_before(transcript, row.date_span)):
        return False
    headings = [node for node in row.node.subtree() if node.tag in HEADINGS]
    linked = any(each.tag == "a" for node in headings for each in (*node.subtree(), *node.lineage()))
    names = [transcript.of(transcript.span(node)) for node in headings]
    listed = linked or reader.is_programme or _kind(row.node) in boxes
    return listed and any(not is_generic(n) and n not in reader.page.title for n in names)


def _singles(reader: Reader, dates: list[Dated], listed: list[Found], enough: float) -> list[Found]:
    """The best supported date is the page's own event. Others need more, as they may be its details."""
    transcript = reader.transcript
    scored = [(date_evidence(reader, dated, is_prose(transcript, dated)), dated) for dated in dates]
    scored = sorted((each for each in scored if each[0] >= enough), key=lambda each: (-each[0], each[1].span))
    days = {found.event.start for found in listed}
    taken = [found.span for found in listed]
    singles: list[Found] = []
    main = None
    for score, dated in scored[:_MOST_SINGLES]:
        mention = dated.mention
        heads_programme = mention.end and listed and transcript.says(cue("programme"), transcript.sentence(dated.span))
        if heads_programme or (mention.start in days and not mention.end and is_prose(transcript, dated)):
            continue
        main = main or (_NO_MAIN if reader.is_programme and len(listed) > 2 else dated.span)
        if dated.span != main and score < enough + 0.5:
            continue
        [found] = with_signs(reader, [Single(reader, dated, dated.span == main, taken).found()], dated.span.start)
        twin = next((n for n, each in enumerate(singles) if _repeats(found, each)), None)
        if twin is None:
            singles.append(found)
        elif found.event.end and not singles[twin].event.end:
            event = replace(singles[twin].event, start=found.event.start, end=found.event.end)
            singles[twin] = replace(singles[twin], event=event)
    return singles


def _repeats(found: Found, earlier: Found) -> bool:
    elsewhere = found.own_city and earlier.own_city and found.event.city != earlier.event.city
    return not elsewhere and (earlier.event.covers(found.event.start) or found.event.covers(earlier.event.start))


def _without_agenda(listed: list[Found], singles: list[Found]) -> list[Found]:
    """The days and talks of a conference are not events of their own, unless they have their own pages."""
    if not singles:
        return listed
    whole = singles[0].event
    if ((whole.end or whole.start) - whole.start).days > _LONGEST_CONFERENCE_DAYS:
        return listed
    inside = [found for found in listed if whole.covers(found.event.start) and not found.event.url]
    return [] if len(inside) == len(listed) else listed
