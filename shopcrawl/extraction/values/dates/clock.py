"""Times of day, in folded text."""

import datetime as dt
import re
from typing import NamedTuple

from shopcrawl.extraction.values.dates.lexicon import DASH, GAP, Lexicon

_HALF = r"[ap](?:m(?![a-z])|\. ?m\b\.?)"
_CLOCK = (
    r"(?<![\d.:])(?P<hour>[0-2]?\d)"
    rf"(?:(?P<mark>:{GAP}?|[.,]|h{GAP}?)(?P<minute>[0-5]\d)(?::[0-5]\d|{GAP}?min\b)?)?(?!\d|[.,:/]\d)"
    rf"(?:\.?{GAP}?(?:(?P<half>{_HALF})|(?P<unit><<hours>>)))?"
    rf"(?:{GAP}?(?:(?P<range>{DASH}|<<until>>)|<<and>>){GAP}?"
    rf"(?P<last>[0-2]?\d)(?P<last_minute>[:.][0-5]\d)?(?!\d|\. ?\d|/)"
    rf"(?:{GAP}?(?:(?P<last_half>{_HALF})|(?P<last_unit><<hours>>))|(?(last_minute)|(?!))))?"
)
_LINK = rf"(?:{GAP}|{DASH}|[,.:;|/@()•·]|<<weekday>>|<<fillers>>|(?P<at><<at>>))"
_AFTER_DATE = rf"(?:t(?=\d)|{_LINK}{{0,14}}){_CLOCK}"
_ANYWHERE = rf"(?:(?P<at><<at>>)[.:]?\s?)?{_CLOCK}"
_NO_TIME = rf"{GAP}?(?:<<measures>>|[€$£%]|,{DASH}|\.{GAP}?\d)"


class Clock(NamedTuple):
    time: dt.time
    start: int
    end: int
    announced: bool
    """A word such as "from" or "start" stands before it."""
    until: dt.time | None = None
    """The end of a range of hours."""


def clock_after(text: str, position: int, limit: int, words: Lexicon) -> Clock | None:
    """The time that follows a date with nothing of substance between."""
    match = words.pattern(_AFTER_DATE).match(text, position, limit)
    return _read(match, words, beside_date=True) if match else None


def find_clocks(text: str, start: int, end: int, words: Lexicon) -> list[Clock]:
    matches = words.pattern(_ANYWHERE).finditer(text, start, end)
    return [clock for match in matches if (clock := _read(match, words, beside_date=False))]


def _read(match: re.Match[str], words: Lexicon, beside_date: bool) -> Clock | None:
    hour, minute, mark = int(match["hour"]), int(match["minute"] or 0), (match["mark"] or "").strip()
    # Before a German date, "am" is a preposition.
    half = (match["half"] or match["last_half"]) if hour <= 12 else None
    if not (half or match["unit"] or match["last_unit"] or mark in (":", "h")):
        plausible = mark == "." and (match["at"] or (beside_date and minute % 5 == 0))
        if not plausible or words.pattern(_NO_TIME).match(match.string, match.end()):
            return None
    if not (mark or half or beside_date or match["at"] or hour > 7):
        return None  # 2 hours
    if half:
        afternoon = half[0] == "p" and bool(match["half"] or hour % 12 <= int(match["last"]) % 12)
        hour = hour % 12 + 12 * afternoon
    if hour > 24:
        return None
    return Clock(dt.time(hour % 24, minute), match.start(), match.end(), bool(match["at"]), _until(match, hour))


def _until(match: re.Match[str], first_hour: int) -> dt.time | None:
    if not match["range"]:
        return None
    hour, minute = int(match["last"]), int((match["last_minute"] or ":0")[1:])
    if match["last_half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["last_half"][0] == "p")
    elif match["half"] and hour < first_hour < hour + 12:
        hour += 12
    return dt.time(hour % 24, minute) if hour <= 24 else None
