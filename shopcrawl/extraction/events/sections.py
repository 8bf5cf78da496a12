"""A home page prints its news and its events by one template, under two headings."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from shopcrawl.extraction.events.cues import cue, names_events
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page.outline import Outline


def news_apart(transcript: Transcript, rows: list[Row], dividers: list[int]) -> list[list[Row]]:
    """The rows as one list, or as two where some sections of them look like news."""
    if len(rows) < 2:
        return [rows]
    starts, months = [row.span.start for row in rows], set(dividers)

    def heads_section(heading: Span) -> bool:
        number = bisect_right(starts, heading.start)
        return heading.start not in months and not (number and heading.start < rows[number - 1].span.end)

    sections: dict[tuple[Span, ...], list[Row]] = defaultdict(list)
    for row in rows:
        above = transcript.page.once(Outline).above(transcript.on_page(row.span.start))
        sections[tuple(filter(heads_section, (transcript.span(each.node) for each in above)))].append(row)
    lists: dict[bool, list[Row]] = defaultdict(list)
    for headings, own in sections.items():
        lists[_is_news(transcript, headings, own)] += own
    return [sorted(each, key=lambda row: row.span) for each in lists.values()]


def _is_news(transcript: Transcript, headings: tuple[Span, ...], rows: list[Row]) -> bool:
    """By the nearest heading that tells. Under none, by bare days that run backward."""
    for heading in headings:
        text = transcript.folded[slice(*heading)]
        if names_events(text) or cue("news", "notices").search(text):
            return not names_events(text)
    mentions = [row.dates[0].mention for row in rows]
    backward = len(rows) > 2 and all(later.start <= earlier.start for earlier, later in pairwise(mentions))
    return backward and not any(each.time or each.end for each in mentions)
