"""Proof that something dated is there to be attended. Exams, rounds and shifts have hours and places too."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.evidence import headings_over, names_events
from shopcrawl.extraction.events.reader import Found, Reader

_SAMPLE = 40
_FEWEST_SIGNS = 4


def with_signs(reader: Reader, group: Sequence[Found], offset: int) -> list[Found]:
    """Doubts the events of a list, or a single one, unless the page shows that they are events: all or none."""
    if not group or _are_events(reader, group[:: len(group) // _SAMPLE + 1], offset):
        return [replace(found, doubts=found.doubts - {EventDoubt.EVENT}) for found in group]
    return list(group)


def _are_events(reader: Reader, sample: Sequence[Found], offset: int) -> bool:
    """It takes several independent signs, and one of them must be a word that says so."""

    def most(test: Callable[[Found], object]) -> bool:
        return 2 * sum(bool(test(found)) for found in sample) >= len(sample)

    def says(*keys: str) -> bool:
        return most(lambda found: reader.transcript.says(cue(*keys), found.core))

    words = (
        any(map(names_events, headings_over(reader, offset))),
        says("types"),
        says("tickets", "free"),
    )
    circumstances = (
        most(lambda found: found.event.end or (found.event.time and not found.event.time.minute % 5)),
        most(lambda found: found.event.venue) or bool(cue("venues").search(fold(reader.page.title))),
        most(lambda found: found.event.price is not None),
        any((found.event.end or found.event.start) > reader.today for found in sample),
    )
    return any(words) and sum(words) + sum(circumstances) >= _FEWEST_SIGNS
