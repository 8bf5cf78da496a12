"""One number with its unit: signs, fractions, clock times and compounds such as 1 h 30 min."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from math import gcd

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.numerals import NUMERAL, open_mark, read_numeral
from shopcrawl.extraction.values.units import Unit, catalog_unit, plain, unit_at
from shopcrawl.extraction.values.vocabulary import LETTER, pattern, table

MINUS = "−"
"""Unlike a dash, it never parts a number from its label."""
VULGAR = "¼½¾⅓⅔⅛⅜⅝⅞"
_FIGURE = re.compile(
    rf"""(?P<sign>[-+]\ ?)?(?:
        (?:(?P<whole>[0-9]{{1,4}})\ ?)?(?P<vulgar>[{VULGAR}])
      | (?P<mixed>[0-9]{{1,3}})[ -](?P<above>[13579]|1[135])/(?P<below>[2348]|16|32|64)(?![0-9]|[.,][0-9])
      | (?P<clock>[0-9]{{1,3}}(?::[0-5][0-9]){{1,2}})(?![0-9]|[.,][0-9])
      | (?P<first>{NUMERAL}|\.[0-9]++)
        (?:\ ?:\ ?(?P<against>1(?![0-9]|[.,][0-9]|\ ?{LETTER}{{1,2}}\b))
          | :(?P<ratio>{NUMERAL})
          | (?P<slashed>(?:(?:/|\ /\ ){NUMERAL}){{1,8}})
        )?
    )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(rf"[ -]?({LETTER}{{1,30}})(\. ?(?={LETTER}))?")


@dataclass(frozen=True, slots=True)
class Amount:
    number: Decimal
    unit: Unit | None
    end: int
    doubt: Message | None = None
    multiplier: int = 1
    """1,000,000 after a word such as million. `number` is already multiplied."""
    slashed: tuple[Decimal, ...] = ()
    """All the numbers of 60/85/58."""

    @property
    def dimension(self) -> str | None:
        return self.unit.dimension if self.unit else None


class Line:
    """A text prepared for reading. Offsets are the same in the printed, the plain and the folded text.

    `typed` is for a text that a person gave as a value, in which every character is meant.
    """

    def __init__(self, text: str, lang: str | None, *, typed: bool = False) -> None:
        self.printed, self.typed = text, typed
        self.text = plain(text).replace("×", "x")
        self.folded = fold(self.text)
        self.lang = lang if lang in LANGUAGES else None

    def match(self, template: str, position: int) -> re.Match[str] | None:
        return pattern(template).match(self.folded, position)

    def amount_at(self, start: int) -> Amount | None:
        amount = self._part_at(start)
        while amount and (longer := self._with_smaller_part(amount)):
            amount = longer
        return amount

    def bare_amount_at(self, start: int) -> Amount | None:
        """The number alone, whatever follows it."""
        figure = _FIGURE.match(self.text, start)
        return figure and self._read(figure, None, figure.end())

    def unit_after(self, position: int) -> tuple[Unit, int] | None:
        for gap in ("", " ", "  ", "-"):
            start = position + len(gap)
            if self.text.startswith(gap, position) and self.text[start : start + 1] not in " .-":
                found = unit_at(self.text, start, self.lang)
                return None if found and self._is_prose(position, start, found[1]) else found
        return None

    def _is_prose(self, number_end: int, start: int, end: int) -> bool:
        """`2 in 1` and `5 in stock` hold no inches."""
        if start == number_end or self.text[start:end] not in _also_words(self.lang):
            return False
        if re.search(r"[.,/][0-9]+\Z", self.text[max(0, number_end - 6) : number_end]):
            return False
        follower = self.text[end + 1 : end + 2]
        continues = self.text[end : end + 1] in (" ", "-") and (follower.islower() or follower.isdigit())
        return continues and not self.match(r" (?:x|<<range>>|<<by>>) ?[-+0-9]", end)

    def _part_at(self, start: int) -> Amount | None:
        figure = _FIGURE.match(self.text, start)
        if not figure:
            return None
        multiplier, end, unit_start = self._multiplier_at(figure.end())
        unit, end = self.unit_after(unit_start) or (None, end)
        amount = self._read(figure, unit, end, multiplier)
        if amount and unit and abs(amount.number) < unit.least:
            return self._read(figure, None, figure.end())
        return amount

    def _multiplier_at(self, position: int) -> tuple[int, int, int]:
        """A word such as million: its size, its end, and where a unit may follow."""
        found = _NEXT_WORD.match(self.folded, position)
        if found and found[1] in multipliers():
            return multipliers()[found[1]], found.end(1), found.end()
        # 921k dots, but 2700 K and 4K video.
        if (kilo := self.match(r" ?k(?=[ -])", position)) and (following := self.unit_after(kilo.end())):
            return (1000, kilo.end(), kilo.end()) if following[0].dimension == "pixels" else (1, position, position)
        return 1, position, position

    def _with_smaller_part(self, amount: Amount) -> Amount | None:
        if not amount.unit or not amount.unit.splits or amount.number < 0 or amount.number != int(amount.number):
            return None
        name, size = amount.unit.splits
        gap = self.match(r"\.?(?:,? | <<and>> )?(?=[0-9])", amount.end)
        part = gap and self._part_at(gap.end())
        if not part or part.number >= size:
            return None
        unit_left_out = not part.unit and part.end == len(self.text) and "," not in self.text[amount.end : part.end]
        if part.unit != catalog_unit(name) and not (unit_left_out and name in ("min", "inch")):
            return None
        return Amount(amount.number * size + part.number, catalog_unit(name), part.end, amount.doubt or part.doubt)

    def _read(self, figure: re.Match[str], unit: Unit | None, end: int, multiplier: int = 1) -> Amount | None:
        if figure["clock"]:
            amount = _clock(figure["clock"], unit, end)
        elif figure["vulgar"]:
            above, below = unicodedata.normalize("NFKC", figure["vulgar"]).split("⁄")
            amount = Amount(int(figure["whole"] or 0) + Decimal(above) / int(below), unit, end)
        elif figure["mixed"]:
            amount = Amount(int(figure["mixed"]) + Decimal(figure["above"]) / int(figure["below"]), unit, end)
        else:
            amount = self._read_numerals(figure, unit, end, multiplier)
        if amount is None:
            return None
        if unit and self.text[figure.end() : end].strip() in table("units")["unclear"]:
            amount = replace(amount, doubt=doubts.BITS_OR_BYTES)
        sign = -1 if (figure["sign"] or "").startswith("-") else 1
        return replace(amount, number=sign * multiplier * amount.number, multiplier=multiplier)

    def _read_numerals(self, figure: re.Match[str], unit: Unit | None, end: int, multiplier: int) -> Amount | None:
        others = figure["ratio"] or (figure["slashed"] or "").strip("/ ")
        printed = [figure["first"], *(other.strip() for other in others.split("/") if other)]
        small = multiplier > 1 or bool(unit and unit.coarse)
        numerals = [read_numeral(each, self.lang, guess_decimal=small) for each in printed]
        numbers = [numeral.number for numeral in numerals if numeral]
        if len(numbers) < len(printed):
            return None
        # Specifications copied from English keep its comma, and nobody means 5 mAh by 5,000 mAh.
        copied = unit and not small and open_mark(printed[0]) == "," and numbers[0] < 1000
        certain = not copied and all(numeral and numeral.certain for numeral in numerals)
        doubt = None if certain else doubts.unclear_mark(figure[0])
        if len(numbers) == 1:
            return Amount(numbers[0], unit, end, doubt)
        if figure["ratio"]:
            return _ratio(numbers[0], numbers[1], unit, end)
        number, slash_doubt = _slashed(numbers, unit)
        return Amount(number, unit, end, slash_doubt or doubt, slashed=tuple(numbers))


def _clock(printed: str, unit: Unit | None, end: int) -> Amount | None:
    parts = [int(part) for part in printed.split(":")]
    if len(parts) == 3:
        return Amount(Decimal(parts[0] * 3600 + parts[1] * 60 + parts[2]), catalog_unit("s"), end)
    if unit and unit.name in ("h", "min") and unit.splits:
        return Amount(Decimal(parts[0] * 60 + parts[1]), catalog_unit(unit.splits[0]), end)
    return _ratio(Decimal(parts[0]), Decimal(parts[1]), unit, end)


def _ratio(left: Decimal, right: Decimal, unit: Unit | None, end: int) -> Amount:
    return Amount(left / right if right else left, unit, end, doubts.RATIO_OR_TIME)


def _slashed(numbers: list[Decimal], unit: Unit | None) -> tuple[Decimal, Message | None]:
    """`1/2.3"` and `1/4000 s` are fractions, `8/16 GB` are alternatives, and `1/2 kg` may be either."""
    above, below, *more = numbers
    name = unit.name if unit else None
    if below and not more:
        usual = below in (2, 3, 4, 8, 16, 32) and above < below and above % 1 == 0 and gcd(int(above), int(below)) == 1
        four_thirds = above == 4 and below == 3
        if (name in ("inch", "s") and above == 1) or (name == "inch" and (usual or four_thirds)):
            return above / below, None
        if usual or (above == 1 and not unit):
            return above / below, doubts.SLASH_FRACTION
    return above, doubts.SLASH_LIST


@cache
def multipliers() -> dict[str, int]:
    return {
        fold(name): int(size)
        for lang in LANGUAGES
        for size, names in words(lang, "values").get("multipliers", {}).items()
        for name in names
    }


@cache
def _also_words(lang: str | None) -> frozenset[str]:
    return frozenset(name for each in ([lang] if lang else LANGUAGES) for name in words(each, "units").get("prose", ()))
