"""A day's heading over several events."""

from collections import Counter

from shopcrawl.extraction.events.cutter import SLACK, Row, heading_of
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.rows import kind_of
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.values.dates import find_clocks, lexicon


def split_day(transcript: Transcript, row: Row) -> list[Row]:
    """A row for each box with a heading, a time or a link under the date, or for each line that opens with a time."""
    date = row.date_span
    if below := _spanned(transcript, row):
        return [row, *(Row(row.dates, transcript.span(each), each) for each in below)]
    heads_row = transcript.line(date.start).size - date.size <= SLACK and date.start - row.span.start <= SLACK
    if row.dates[0].mention.time or not heads_row:
        return [row]
    words = lexicon(transcript.page.language)
    body = Span(transcript.line(date.end).end + 1, row.span.end)
    lines = list(transcript.lines(body))
    headed = [line for line in lines if heading_of(transcript, line)]
    clocks = [(line, found[0]) for line in lines if (found := find_clocks(transcript.folded, *line, words))]
    timed = [line for line, clock in clocks if clock.start == line.start]
    for marks in (headed, timed):
        if boxes := _boxes(transcript, marks):
            return [Row(row.dates, transcript.span(box), box) for box in boxes]
    if items := _items(transcript, lines):
        return [Row(row.dates, transcript.span(item), item) for item in items]
    # Times under a name are its showings, or its doors and its start.
    if len(timed) < 2 or timed[0].start != body.start:
        return [row]
    ends = [*(line.start - 1 for line in timed[1:]), body.end]
    return [
        Row(row.dates, Span(line.start, end), transcript.holder(line)) for line, end in zip(timed, ends, strict=True)
    ]


def _items(transcript: Transcript, lines: list[Span]) -> list[Node]:
    """The linked items of a list that follows the day at once. One that follows a name is its cast or its details."""
    if not lines:
        return []
    whole = transcript.holder((lines[0].start, lines[-1].end))
    items = [each for each in whole.children if not each.is_empty and transcript.span(each).start >= lines[0].start]
    items = [each for each in items if transcript.span(each).end <= lines[-1].end]
    links = [next((node.get("href") for node in each.subtree() if node.tag == "a"), "") for each in items]
    alike = len({kind_of(each) for each in items}) == 1 and all(links) and len(set(links)) == len(items) > 1
    boxed = all(each.tag in ("li", "tr") or "\n" in transcript.text[slice(*transcript.span(each))] for each in items)
    return items if alike and boxed and transcript.span(items[0]).start == lines[0].start else []


def _spanned(transcript: Transcript, row: Row) -> list[Node]:
    """The further rows of a table that a date's cell reaches over, if each has an hour of its own."""
    line = row.node
    cell = next((node for node in transcript.holder(row.date_span).lineage() if node.parent is line), None)
    count = cell.get("rowspan") if cell else ""
    if not (line.tag == "tr" and line.parent and count.isdecimal() and len(count) < 3) or row.dates[0].mention.time:
        return []
    words = lexicon(transcript.page.language)
    below = line.parent.children[line.index + 1 : line.index + int(count)]
    return [each for each in below if find_clocks(transcript.folded, *transcript.span(each), words)]


def _boxes(transcript: Transcript, marks: list[Span]) -> list[Node]:
    """Sibling elements that are built alike, each with one of the marks and some more text."""
    if len(marks) < 2:
        return []
    whole = transcript.holder((marks[0].start, marks[-1].end))
    boxes: dict[Node, None] = {}
    for mark in marks:
        box = next((node for node in transcript.holder(mark).lineage() if node.parent is whole), None)
        if box is None or transcript.span(box).size <= mark.size:
            return []
        boxes[box] = None
    kinds = Counter((box.tag, *box.get("class").split()[:1]) for box in boxes)
    return list(boxes) if len(boxes) > 1 and len(kinds) <= (len(boxes) + 1) // 2 else []
