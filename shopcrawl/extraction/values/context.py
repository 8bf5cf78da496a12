"""What the words around a mention, and the mentions beside it, say about it."""

import re
from dataclasses import replace
from itertools import pairwise

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.amounts import Line
from shopcrawl.extraction.values.numerals import groups_with_commas
from shopcrawl.extraction.values.quantities import ADDITIVE, Form, Quantity
from shopcrawl.extraction.values.vocabulary import LETTER, listed, stands_before

TWO_NUMBERS = message("value.two_numbers", "The first digits may belong to the word before them.")
_SPLITTABLE = re.compile(r"[0-9]{1,3} [1-9][0-9]{2}")
_LISTING = r" ?(?:[.,;/+|&]|<<or>>|<<and>>)? ?"
_LEADS = r"<<{}>>\.?:? ?"


def word_before(line: Line, quantity: Quantity, label: str) -> bool:
    """Whether a word before the number may own it, as in `Bluetooth 5` but not `about 5`."""
    word = stands_before(rf"({LETTER}{{2,}}) ", line.folded, quantity.start)
    return word is not None and word[1] not in listed("qualifiers") and word[1] not in fold(label)


def word_after(line: Line, quantity: Quantity) -> bool:
    return line.match(rf"[ -]?(?!<<qualifiers>>)(?:{LETTER}|[$€£])", quantity.end) is not None


def neighbour_doubt(line: Line, best: Quantity, mentions: list[Quantity], label: str) -> Message | None:
    """`8 or 16 GB` prints the unit once for two values, and `10 W x 2` may mean one piece or both."""
    for left, right in pairwise(mentions):
        if best.start not in (left.start, right.start):
            continue
        unit_shared = right.start == best.start and not left.dimension and not word_before(line, left, label)
        if unit_shared and _joined(line, left, right, _LISTING):
            return doubts.LISTED_VALUES
        counted = {left.dimension, right.dimension} & {None, "count", "factor"}
        added = left.dimension == right.dimension and _joined(line, left, right, r" (?=\+[0-9])| ?\+ ?")
        if added or (counted and _joined(line, left, right, r"\.? ?(?:[x*]|<<times>>) ?")):
            return doubts.PIECE_OR_ALL
    # Where commas group thousands, any word may own the first digits.
    loose = groups_with_commas(line.lang) and line.match("[0-9]+ [0-9]{3}", best.start)
    if may_be_two_numbers(line.folded, best.start) or (loose and word_before(line, best, label)):
        return TWO_NUMBERS
    if best.form == "dimensions" and stands_before(
        r"[0-9] ?(?:-|<<range>>) ?[0-9.,]+ ?[x*] ?", line.folded, best.start
    ):
        return doubts.SIDE_IS_RANGE
    if best.dimension is None and line.match(rf"[0-9]{{1,2}}\. {LETTER}", best.start):
        return doubts.ORDINAL
    return None


def may_be_two_numbers(folded: str, start: int) -> bool:
    """As in `Wi-Fi 5 867 Mb/s` and `size 42 990 Kč`. No number begins with a zero, so `type 5 000` is one."""
    return bool(_SPLITTABLE.match(folded, start) and stands_before(r"<<numbered>>\.?:? ", folded, start))


def _joined(line: Line, left: Quantity, right: Quantity, joiner: str) -> bool:
    found = line.match(joiner, left.end)
    return found is not None and found.end() == right.start


def as_total(line: Line, each: Quantity) -> Quantity:
    """`85 g x 12` and `12 ks po 85 g` are likelier the measure of the pack than of one piece, though not surely."""
    if each.form != "number" or each.dimension not in ADDITIVE or each.dimension == "count":
        return each
    count = line.match(r" ?[x*] ?([1-9][0-9]{0,2})(?![0-9]|[.,][0-9])", each.end)
    if count and (unit := line.unit_after(count.end())) and unit[0].dimension != "count":
        return each
    pieces = rf"(?<![\w.,])([1-9][0-9]{{0,2}}) ?(?:{LETTER}{{2,12}}\.? )?(?:[x*]|<<times>>) ?"
    if not (count := count or stands_before(pieces, line.folded, each.start)):
        return each
    total = replace(each.amounts[0], number=each.amounts[0].number * int(count[1]))
    return replace(each, amounts=(replace(total, doubt=total.doubt or doubts.PIECE_OR_ALL),))


def spelled_range(line: Line, quantities: list[Quantity]) -> Quantity | None:
    """`min. 5 kg, max. 10 kg`"""
    if len(quantities) == 2 and all(map(_led_by, (line, line), quantities, ("least", "most"))):
        return _together(quantities, "range")
    return None


def spelled_dimensions(line: Line, quantities: list[Quantity]) -> Quantity | None:
    """`Width: 60 cm, height: 85 cm` and `60/85/58 cm`"""
    if not quantities or any(each.dimension != "length" for each in quantities):
        return None
    first = quantities[0].amounts[0]
    if len(quantities) == 1 and quantities[0].form == "number" and len(first.slashed) == 3:
        doubt = doubts.SLASH_SIDES
        sides = tuple(replace(first, number=number, doubt=doubt) for number in first.slashed)
        return replace(quantities[0], form="dimensions", amounts=sides)
    if len(quantities) in (2, 3) and all(_led_by(line, each, "sides") for each in quantities):
        return _together(quantities, "dimensions")
    return None


def _led_by(line: Line, quantity: Quantity, key: str) -> bool:
    return quantity.form == "number" and stands_before(_LEADS.format(key), line.folded, quantity.start) is not None


def _together(quantities: list[Quantity], form: Form) -> Quantity:
    return Quantity(quantities[0].start, quantities[-1].end, form, tuple(each.amounts[0] for each in quantities))
