"""How a site writes numbers in its rows, and what that makes of `1.250`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.values.numerals import SPACES
from shopcrawl.extraction.values.units import Unit, unit_at

DECIMAL, GROUPING, NOT_DECIMAL = "decimal", "grouping", "not_decimal"
"""A mark's roles. One that the site never uses as decimal probably groups, but may have been copied from elsewhere."""
SPACE = " "

_MARKED = re.compile(rf"(?<![\w.,])[0-9]+(?:(?:[.,]|[{SPACES}](?=[0-9]{{3}}(?![0-9])))[0-9]+)+")
_OPEN = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})([.,])([0-9]{3})(?![0-9]|[.,][0-9])")
_GROUPED = re.compile(rf"[1-9][0-9]{{0,2}}([.,{SPACES}])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:(?!\1)([.,])[0-9]+)?")
_DECIMAL = re.compile(r"[0-9]+([.,])[0-9]+")
_LONGEST_VALUE = 60
_OTHER_HABIT = message("profile.other_habit", "The site's other numbers use this mark in the other way.")


def habits_of(rows: Iterable[Row], language: str | None) -> frozenset[str]:
    """Such as `,decimal` and `.grouping`. Only measures count: `USB 2.0` has its point in any language."""
    habits = set[str]()
    for text in (row.value for row in rows if len(row.value) <= _LONGEST_VALUE):
        for found in _MARKED.finditer(text):
            if (shown := _roles_in(found[0])) - habits and _unit_after(text, found.end(), language):
                habits |= shown
    return frozenset(habits)


def open_marks(rows: Iterable[Row]) -> str:
    return "".join(sorted({found[2] for row in rows for found in _OPEN.finditer(row.value)}))


def with_habits(read: Callable[[Sequence[Row]], Values], rows: Sequence[Row], roles: Mapping[str, str]) -> Values:
    """What `read` gives for the rows, with their open numbers settled by the roles of the site's marks."""
    values, plain = read(rows), [replace(row, value=_spelled_out(row.value, roles)) for row in rows]
    printed = {(new.label, new.one_line): old.one_line for old, new in zip(rows, plain, strict=True) if old != new}
    for key, (best, *_) in read(plain).items() if printed else ():
        text = printed.get((best.label or "", best.text))
        if text and key in values and values[key][0].text == text and best.numbers:
            is_proven = all(roles.get(found[2]) == GROUPING for found in _OPEN.finditer(text))
            values[key] = _settled(values[key], replace(best, text=text), is_proven=is_proven)
    return values


def taught_with_habits(taught: list[Finding], untaught: Sequence[Finding]) -> list[Finding]:
    """A rule that reads the same cell as a row gets what the site's habits have made of it."""
    if not (taught and untaught and taught[0].text == untaught[0].text):
        return taught
    best, row = taught[0], untaught[0]
    is_settled = best.note and best.note.code == "value.unclear_mark" and row.relevance >= TRUSTED
    if is_settled or row.note == _OTHER_HABIT:
        return [replace(best, numbers=row.numbers, relevance=row.relevance, note=row.note), *taught[1:]]
    return taught


def _settled(alone: list[Finding], by_site: Finding, *, is_proven: bool) -> list[Finding]:
    """Rows get copied from other sites. So a habit that goes against the unit or the language only raises a doubt."""
    if is_proven or by_site.numbers == alone[0].numbers:
        return [by_site, *alone[1:]]
    return [each.at_most(DOUBTFUL, _OTHER_HABIT) for each in (alone[0], by_site, *alone[1:])]


def _spelled_out(text: str, roles: Mapping[str, str]) -> str:
    def unambiguous(found: re.Match[str]) -> str:
        if found[2] not in roles:
            return found[0]
        if roles[found[2]] != DECIMAL:
            return found[1] + found[3]
        # Nobody means 5 mAh by 5,000 mAh, however the site writes its other numbers.
        unit = _unit_after(text, found.end(), None)
        return found[0] if unit and not unit.coarse else f"{found[0]}0"

    return _OPEN.sub(unambiguous, text)


def _roles_in(numeral: str) -> set[str]:
    if _OPEN.fullmatch(numeral):
        return set()
    if grouped := _GROUPED.fullmatch(numeral):
        mark = grouped[1] if grouped[1] in ".," else SPACE
        return {mark + GROUPING, *([grouped[2] + DECIMAL] if grouped[2] else [])}
    decimal = _DECIMAL.fullmatch(numeral)
    return {decimal[1] + DECIMAL} if decimal else set()


def _unit_after(text: str, end: int, language: str | None) -> Unit | None:
    found = unit_at(text, end + text.startswith(tuple(SPACES), end), language)
    return found[0] if found else None
