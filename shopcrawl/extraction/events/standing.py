"""Whether an event still takes place as printed."""

from collections.abc import Iterable
from dataclasses import replace

from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Found
from shopcrawl.extraction.events.transcript import Transcript


def with_standing(found: Found, transcript: Transcript, lines: Iterable[Span]) -> Found:
    """Marks the event as called off, or doubts it if postponed with no new day. "Cancelled if it rains" is neither."""
    plain = [line for line in lines if not transcript.says(cue("conditions"), line)]
    if any(transcript.says(cue("cancelled"), line) for line in plain):
        return replace(found, called_off=True)
    if any(
        transcript.says(cue("postponed"), line) and not any(map(str.isdigit, transcript.of(line))) for line in plain
    ):
        return replace(found, doubts=found.doubts | {EventDoubt.POSTPONED})
    return found
