"""Rewrites other ways to print a number as digits with a sign, which is all that the readers of quantities know.

drei Jahre → 3 Jahre      minus 18 °C → −18 °C      ,25 kg → 0,25 kg      7.5E-5 kg → 0.000075 kg
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from shopcrawl.base.locales.patterns import LETTER
from shopcrawl.extraction.values.amounts import MINUS, Line
from shopcrawl.extraction.values.number_words import Spelled, spelled_numbers
from shopcrawl.extraction.values.vocabulary import any_of, listed, pattern, stands_before

_REACH = 60
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+")
_DIGITS = r"[0-9]{1,9}(?:[.,][0-9]{1,9})?"
_BEFORE_NUMBER = r"\A|[-+~<>≤≥±=:;/(\[] ?|[0-9 ][x*] ?|<<qualifiers|range|and|or|minus|plus>>\.? "
_LIST_JOINER = r"(?: ?[-/] ?|, | (?:x|<<range|and|or|by>>) )(?:<<minus|plus>> )?"
# After a count of pieces: dva moduly po 8 GB.
_COUNTED = rf"(?: {LETTER}{{2,12}})? (?:x|<<times>>) ?"
_POWER = re.compile(
    rf"(?<![\w.,-])(?P<sign>-?)(?P<digits>{_DIGITS})"
    r"(?:e(?P<e>[-+]?[0-9]{1,2})| ?[x*·] ?10(?:\^(?P<caret>[-+]?[0-9]{1,2})|(?P<raised>-?[⁰¹²³⁴-⁹]{1,2})))(?![0-9])"
)
_SPREADSHEET_POWER = re.compile(r"-?[0-9](?:[.,][0-9]+)?e[-+][0-9]{2}")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class Rewritten:
    """The rewritten `line`, and the way back from its offsets to those of the printed text."""

    def __init__(self, text: str, lang: str | None, *, typed: bool = False) -> None:
        self.line = Line(text, lang, typed=typed)
        self._steps: list[tuple[list[_Edit], list[int]]] = []
        for step in _STEPS:
            if edits := list(step(self.line)):
                self._apply(edits)

    def printed_span(self, start: int, end: int) -> tuple[int, int]:
        for edits, starts in reversed(self._steps):
            start = _traced(start, edits, starts, is_end=False)
            end = _traced(end, edits, starts, is_end=True)
        return start, end

    def _apply(self, edits: list[_Edit]) -> None:
        old, pieces, starts, done, shift = self.line, [], [], 0, 0
        for edit in edits:
            pieces += [old.printed[done : edit.start], edit.text]
            starts.append(edit.start + shift)
            done, shift = edit.end, shift + len(edit.text) - (edit.end - edit.start)
        self._steps.append((edits, starts))
        self.line = Line("".join(pieces) + old.printed[done:], old.lang, typed=old.typed)


def _traced(offset: int, edits: list[_Edit], starts: list[int], *, is_end: bool) -> int:
    """An offset from after the edits as it was before them. `starts` are where the edits stand afterwards."""
    number = (bisect_left if is_end else bisect_right)(starts, offset) - 1
    if number < 0:
        return offset
    edit, past = edits[number], offset - starts[number] - len(edits[number].text)
    return edit.end + past if past >= 0 else edit.end if is_end else edit.start


def _invisible_marks(line: Line) -> Iterator[_Edit]:
    """One of them between a sign and its digits would hide the sign."""
    return (_Edit(*found.span(), "") for found in _INVISIBLE.finditer(line.text))


def _number_words(line: Line) -> list[_Edit]:
    """Only those with a unit, their own or that of their list. Any other may mean anything: one size."""
    edits: list[_Edit] = []
    for readings in reversed(list(spelled_numbers(line.folded, line.lang))):
        following = edits[-1].start if edits else len(line.text) + 1
        if edit := next(filter(None, (_as_digits(line, each, following) for each in readings)), None):
            edits.append(edit)
    return edits[::-1]


def _as_digits(line: Line, spelled: Spelled, following: int) -> _Edit | None:
    """`following` is where the next rewritten number begins."""
    start, end, number = spelled
    rest = line.text[end : end + _REACH]
    if number < 1 and (whole := stands_before(r"(?<![0-9.,])([0-9]{1,4}) <<and>> ", line.folded, start)):  # 2 a půl
        start, number = whole.start(), number + int(whole[1])
    elif number >= 100 and stands_before("[0-9] ?", line.folded, start):  # 2 thousand
        return None
    digits = f"{number.normalize():f}"
    counted = line.match(_COUNTED, end) or line.match(_multiplied(), end)
    if number > 1 and counted and (counted.end() == following or _has_unit(line, counted.end())):
        return _Edit(start, end, digits)
    if number >= 100 and line.match(" [0-9]", end):
        # The plus keeps "dva tisíce 500 W" from being read as one number, or as 500 W with no doubt.
        return _Edit(start, end, f"{digits} +")
    if rest[:1].isalpha():
        return _Edit(start, end, f"{digits} ") if _unit_length(line, f"{digits} ", rest) > 3 else None
    # A lone capital is more often a part of a name: One X, PET A.
    has_unit = _unit_length(line, digits, rest) > (1 if rest[1:2].isupper() else 0)
    is_alone = not start and line.match(r"\.? ?(?:\Z|[(\[])", end)
    joiner = line.match(_LIST_JOINER, end)
    is_listed = joiner and (joiner.end() == following or (number > 1 and _has_unit(line, joiner.end())))
    return _Edit(start, end, digits) if has_unit or is_alone or is_listed else None


def _unit_length(line: Line, digits: str, rest: str) -> int:
    """That of the unit which would follow the digits; 0 for none."""
    amount = Line(digits + rest, line.lang).amount_at(0)
    return len(rest[: amount.end - len(digits)].strip(" -")) if amount and amount.unit else 0


def _has_unit(line: Line, start: int) -> bool:
    amount = line.amount_at(start)
    return amount is not None and amount.unit is not None


@cache
def _multiplied() -> str:
    """The word may be glued to its count: dvakrát."""
    return f" ?{any_of(listed('multiplied'))} ?"


def _times_signs(line: Line) -> Iterator[_Edit]:
    """`2krát 8 GB`"""
    return (
        _Edit(*found.span(), " x ") for found in pattern(f"(?<=[0-9]){_multiplied()}(?=[0-9])").finditer(line.folded)
    )


def _unspoken_one(line: Line) -> Iterator[_Edit]:
    """A text that opens with `a year` or `rok`, and says no more before a bracket or `and a half`."""
    found = line.match(r"(?:<<articles>> )?(?=<<single_units>>(?:\Z| ?[(\[]| <<and>> <<halves>>))", 0)
    if found:
        yield _Edit(0, found.end(), "1 ")


def _trailing_halves(line: Line) -> Iterator[_Edit]:
    """`2 roky a půl`"""
    for found in pattern(rf"(?<![0-9.,])([0-9]{{1,4}}) {LETTER}{{3,12}}( <<and>> <<halves>>)").finditer(line.folded):
        yield from (_Edit(found.end(1), found.end(1), ".5"), _Edit(*found.span(2), ""))


def _leading_zeros(line: Line) -> Iterator[_Edit]:
    for found in re.finditer(r"(?<![0-9.,])[.,](?=[0-9])", line.text):
        if stands_before(_BEFORE_NUMBER, line.folded, found.start()):
            yield _Edit(*found.span(), f"0{found[0]}")


def _powers_of_ten(line: Line) -> Iterator[_Edit]:
    """Only before a unit, or as a spreadsheet's whole cell (1,3E+03), since 5E-2 is as likely to be a model's code."""
    for found in _POWER.finditer(line.folded):
        if line.unit_after(found.end()) or _SPREADSHEET_POWER.fullmatch(line.folded):
            power = int((found["e"] or found["caret"] or found["raised"]).translate(_LOWERED))
            digits = f"{Decimal(found['digits'].replace(',', '.')).scaleb(power):f}"
            # Exactly three decimals could be read as thousands.
            yield _Edit(found.start("digits"), found.end(), digits + "0" * (digits[-4:-3] == "."))


def _signs_before(line: Line) -> Iterator[_Edit]:
    """`minus 18`, `plus minus 2` and `max.-18`"""
    signs = r"(?:(?P<both><<plus>>[ /-]{0,3}<<minus>>)|(?P<minus><<minus>>)|<<plus>>) ?|<<qualifiers>>\.(?P<dash>-)"
    for found in pattern(rf"(?:{signs})(?=[0-9])").finditer(line.folded):
        if found["dash"]:
            yield _Edit(found.start("dash"), found.start("dash"), " ")
        elif found["both"]:
            yield _Edit(*found.span(), "±")
        elif not _follows_amount(line, found.start()):
            yield _Edit(*found.span(), MINUS if found["minus"] else "+")


def _follows_amount(line: Line, position: int) -> bool:
    """In `5 kg minus 200 g` the word is no sign."""
    last = stands_before(r"[0-9]+[^0-9]*", line.folded, position)
    amount = last and line.amount_at(last.start())
    return amount is not None and not line.text[amount.end : position].strip()


def _signs_after(line: Line) -> Iterator[_Edit]:
    """`18 °C pod nulou`. After a range with one unit, the words hold for both ends."""
    ends = (
        rf"(?<![0-9.,+-])(?:(?P<first>{_DIGITS}) ?(?:-|<<range>>) ?)?(?P<last>{_DIGITS})(?P<unit>[^0-9,;()]{{1,20}}?)"
    )
    words = r"(?P<words> (?:(?P<below><<below_zero>>|<<minus>>(?! ?[0-9a-z]))|<<above_zero>>))"
    if not pattern(words).search(line.folded):
        return
    for found in pattern(ends + words).finditer(line.folded):
        unit = line.unit_after(found.end("last"))
        if unit and unit[0].dimension in ("temperature", "angle") and unit[1] == found.end("unit"):
            signed = [name for name in ("first", "last") if found[name] and found["below"]]
            yield from (_Edit(*found.span(name), MINUS + found[name]) for name in signed)
            yield _Edit(found.start("unit"), found.end(), line.printed[slice(*found.span("unit"))])


_STEPS: tuple[Callable[[Line], Iterable[_Edit]], ...] = (
    _invisible_marks,
    _number_words,
    _times_signs,
    _unspoken_one,
    _trailing_halves,
    _leading_zeros,
    _powers_of_ten,
    _signs_before,
    _signs_after,
)
