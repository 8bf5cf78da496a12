"""Units that a value's label gives: `Width [mm]`, `Warranty in months`, `Yearly energy use`."""

import re
from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.values.units import Unit, divisor_at, plain, whole_unit
from shopcrawl.extraction.values.vocabulary import stands_before

_LONGEST = 200
_PART = re.compile(r"(?:dB ?\(A\)|[^()\[\]:])+")
_CLOCK = re.compile(r"\b(?:h(?=h:))?(\w+):(?:min|mm|s|ss|sec)\b")
_WORD_START = re.compile(r"(?<![^ ,;/])[^ ,;]")


@lru_cache(maxsize=1024)
def label_units(label: str, lang: str | None) -> tuple[Unit, ...]:
    """The units that end the label or a bracket in it."""
    text = _CLOCK.sub(r"\1", plain(label[:_LONGEST]))
    units = (_closing_unit(part.strip(" *"), lang) for part in _PART.findall(text))
    return tuple(unit for unit in units if unit)


@lru_cache(maxsize=1024)
def label_divisors(label: str, lang: str | None) -> tuple[Unit, ...]:
    """What the label says that the value is counted per."""
    text = " " + plain(label[:_LONGEST]).replace("(", " ").lower()
    found = (divisor_at(text, gap.start(), lang) for gap in re.finditer("[ /]", text))
    return tuple(divisor[0] for divisor in found if divisor)


def _closing_unit(part: str, lang: str | None) -> Unit | None:
    folded = fold(part)
    for word in _WORD_START.finditer(part):
        start = word.start()
        if not (unit := whole_unit(part[start:], lang)):
            continue
        if start == 0 or stands_before(r"[,;] ?| / ?|<<in>> ", folded, start):
            return unit
        # Neither the V of "Š x V" nor the year of "use per year" is the value's unit.
        lone_letter = part[start:].isalpha() and len(part) - start == 1 and not part[start].islower()
        if not lone_letter and not stands_before(r"<<per>> |[0-9] |\bx ", folded, start):
            return unit
    return None
