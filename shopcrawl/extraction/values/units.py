"""The units that we know, under all their spellings."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from difflib import get_close_matches
from functools import cache

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.messages import message
from shopcrawl.extraction.values.vocabulary import LETTER, pattern, table

_LOOK_ALIKES = {
    " ": "\u00a0\u202f\u2009\u2007\t",
    '"': "”“″„˝",
    "'": "’′´‘`",
    "-": "−–—‐‑‒⁻―⁃˗₋﹣－﹘─➖⎯⸺⸻",
    "+": "＋⁺﹢➕",
    "°": "º˚",
    "/": "⁄",
}
_PLAIN = str.maketrans({char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars})
_TOKEN = re.compile(rf"""[ .\-]{{0,2}}(?:{LETTER}{{1,30}}+(?:\^?[23](?![0-9]|[.,][0-9]))?|1(?![0-9])|[/"'%°℃℉㎡·()])""")
_MOST_TOKENS = 4
_PER = r"(?:(?P<tight>\.?/)(?! )|\.? ?/ ?|\.? <<per>> )(?:(?P<count>24|1[ .,]?000|100|1) ?)?"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = field(compare=False)
    dimension: str
    base: str = "count"
    times: Decimal = Decimal(1)
    splits: tuple[str, int] | None = field(default=None, compare=False)
    coarse: bool = field(default=False, compare=False)
    least: int = field(default=0, compare=False)
    alone: str | None = field(default=None, compare=False)
    parts: tuple["Unit", "Unit"] | None = field(default=None, compare=False)
    """For a rate, the units above and below the line."""

    def scaled(self, name: str, factor: Decimal) -> "Unit":
        return Unit(name, self.dimension, self.base, self.times * factor, coarse=factor > 1)

    def per(self, other: "Unit") -> "Unit":
        ratio = f"{self.dimension}/{other.dimension}"
        dimension = table("units")["rates"].get(ratio, ratio)
        base = f"({self.base}) / ({other.base})"
        return Unit(f"{self.name}/{other.name}", dimension, base, self.times / other.times, parts=(self, other))


def plain(text: str) -> str:
    """One character for each family of spaces, quotes and dashes. The length is kept."""
    return text.translate(_PLAIN)


def check_unit(unit: str) -> None:
    """Raise a ValueError for a catalog unit that values cannot be converted to."""
    catalog_unit(unit)


def dimension_of(unit: str) -> str:
    return catalog_unit(unit).dimension


@cache
def units_like(name: str) -> tuple[str, ...]:
    """This unit, then the others of its dimension."""
    own = catalog_unit(name)
    others = {unit: unit.name for unit in _symbols().values() if unit.dimension == own.dimension and unit != own}
    return name, *others.values()


@cache
def catalog_unit(name: str) -> Unit:
    if unit := whole_unit(plain(name).strip(), None):
        return unit
    if close := get_close_matches(name, list(_symbols()), n=1):
        hint = message("value.unit_hint.close", "did you mean '{unit}'?", unit=close[0])
    else:
        hint = message("value.unit_hint.examples", "use one such as g, mm, GB or month, or none for a count")
    raise InputError(message("value.unknown_unit", "'{unit}' is no known unit; {hint}", unit=name, hint=hint))


def whole_unit(text: str, lang: str | None) -> Unit | None:
    found = unit_at(text, 0, lang)
    return found[0] if found and text[found[1] :] in ("", ".") else None


def unit_at(text: str, start: int, lang: str | None) -> tuple[Unit, int] | None:
    """The unit printed at this place of a plain text, and its end."""
    found = _simple_unit_at(text, start, lang)
    if not found or found[0].parts:
        return found
    unit, end = found
    if below := divisor_at(text, end, lang):
        divisor, rate_end, tight = below
        usual = f"{unit.dimension}/{divisor.dimension}" in table("units")["rates"]
        # 200 g/pc is a mass, and 230 V / 100 W is two values.
        if usual or (tight and divisor.dimension not in ("count", "factor", "temperature", unit.dimension)):
            return unit.per(divisor), rate_end
    return (_symbols()[unit.alone] if unit.alone else unit), end


def divisor_at(text: str, start: int, lang: str | None) -> tuple[Unit, int, bool] | None:
    """`/h`, ` per 100 cycles` or ` yearly`: the unit, its end, and whether it is a lone unit after a bare slash."""
    adverb = pattern(rf" ({LETTER}{{1,30}})").match(text, start)
    if adverb and (period := _periods().get(fold(adverb[1]))):
        return period, adverb.end(), False
    if annum := pattern(r"/a\b").match(text, start):
        return _symbols()["year"], annum.end(), True
    per = pattern(_PER).match(text, start)
    found = per and _simple_unit_at(text, per.end(), lang)
    if not per or not found or found[0].parts:
        return None
    unit, end = found
    if count := re.sub(r"\D", "", per["count"] or ""):
        unit = unit.scaled(f"{count} {unit.name}", Decimal(count))
    return unit, end, bool(per["tight"] and not count)


def _simple_unit_at(text: str, start: int, lang: str | None) -> tuple[Unit, int] | None:
    ends = [start]
    while len(ends) <= _MOST_TOKENS and (token := _TOKEN.match(text, ends[-1])):
        ends.append(token.end())
    for end in reversed(ends[1:]):
        if unit := _look_up(text[start:end], lang):
            return unit, end
    # The sign of 10cmx20cm.
    if len(ends) > 1 and (glued := pattern(rf"({LETTER}{{1,6}})x ?[0-9]").match(text, start)):
        unit = _look_up(glued[1], lang)
        return (unit, glued.end(1)) if unit else None
    return None


def _look_up(printed: str, lang: str | None) -> Unit | None:
    if not printed.isascii():
        printed = unicodedata.normalize("NFKC", printed)
    printed = printed.replace("^", "").replace("° ", "°").replace(" (", "(")
    if unit := _symbols().get(printed):
        return unit
    if len(printed) == 1:
        return None
    return _caseless_symbols().get(printed.lower()) or _names(lang).get(_name_key(printed))


def _name_key(name: str) -> str:
    return fold(name).replace(". ", " ").replace(".", " ").replace("-", " ")


@cache
def _symbols() -> dict[str, Unit]:
    symbols: dict[str, Unit] = {}
    for dimension, units in table("units")["units"].items():
        for name, entry in units.items():
            details = {key: given for key, given in entry.items() if key not in ("also", "prefixes", "times")}
            unit = Unit(name, dimension, times=Decimal(entry.get("times", 1)), **details)
            spellings = [name, *entry.get("also", ())]
            symbols |= dict.fromkeys(spellings, unit)
            for prefix in entry.get("prefixes", ()):
                prefixed = unit.scaled(prefix + name, Decimal(table("units")["prefixes"][prefix]))
                symbols |= {prefix + spelling: prefixed for spelling in spellings}
    for rate, spellings in table("units")["rate_symbols"].items():
        above, below = rate.split("/")
        symbols |= dict.fromkeys(spellings, replace(symbols[above].per(symbols[below]), name=spellings[0]))
    return symbols


@cache
def _caseless_symbols() -> dict[str, Unit]:
    """Where case tells two symbols apart, the first in the table takes the other spellings."""
    return {symbol.lower(): unit for symbol, unit in reversed(_symbols().items())}


@cache
def _names(lang: str | None) -> dict[str, Unit]:
    """Unit words of every language; the given one wins a clash."""
    if lang is None:
        return {name: unit for language in reversed(LANGUAGES) for name, unit in _names_in(language)}
    return _names(None) | dict(_names_in(lang))


def _names_in(lang: str) -> Iterator[tuple[str, Unit]]:
    file, symbols = words(lang, "units"), _symbols()
    endings = {fold(ending) for ending in file.get("endings", ())}
    for symbol, names in file.get("names", {}).items():
        keys = [_name_key(name) for name in names]
        forms = {key.replace("~", ending) for key in keys for ending in endings}
        prefixes = {name: prefix for name, prefix in file["prefixes"].items() if prefix + symbol in symbols}
        for name, prefix in {"": "", **prefixes}.items():
            yield from ((name + form, symbols[prefix + symbol]) for form in forms)


@cache
def _periods() -> dict[str, Unit]:
    return {
        fold(name): _symbols()[symbol]
        for lang in LANGUAGES
        for symbol, names in words(lang, "units").get("periods", {}).items()
        for name in names
    }
