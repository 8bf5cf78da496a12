"""Whether an event still takes place as printed."""

from collections.abc import Iterable
from dataclasses import replace

from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Found
from shopcrawl.extraction.events.sheet import Sheet


def with_standing(found: Found, sheet: Sheet, lines: Iterable[Span]) -> Found:
    """Called off, or in doubt where it is postponed and no other day is named. What happens in rain is neither."""
    plain = [line for line in lines if not sheet.says(cue("conditions"), line)]
    if any(sheet.says(cue("cancelled"), line) for line in plain):
        return replace(found, called_off=True)
    if any(sheet.says(cue("postponed"), line) and not any(map(str.isdigit, sheet.of(line))) for line in plain):
        return replace(found, doubts=found.doubts | {EventDoubt.POSTPONED})
    return found
