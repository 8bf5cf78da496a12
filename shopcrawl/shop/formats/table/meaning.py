"""A parameter in its column: what to write there, and whether a cell means the same as a value."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import words
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog.parameter import MEASURED, Parameter
from shopcrawl.extraction.values import ValueType, members_of
from shopcrawl.extraction.values.labels import label_units
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import catalog_unit
from shopcrawl.shop.formats.product import Attribute
from shopcrawl.shop.formats.table.columns import Cell, Column
from shopcrawl.shop.formats.table.mapping import Target
from shopcrawl.shop.formats.texts import clean, printed

Meaning = tuple[Decimal, ...] | str
# The language of the numbers in imported and settled texts, and in a push's result.
_LANGUAGE = "cs"
_BARE = re.compile(r"[-+0-9.,\s×x–]+")
_WIDE = Context(prec=60, rounding=ROUND_HALF_UP)
_STORED_DECIMALS = 10
_REMEMBERED = 2048


class Reading(NamedTuple):
    text: str
    meaning: Meaning


class Wanted(NamedTuple):
    """A settled value as its column would hold it, and why it does not fit if so."""

    reading: Reading
    cell: Cell
    fault: Message | None


class Binding:
    """One parameter in one column."""

    def __init__(self, parameter: Parameter, target: Target, column: Column, language: str) -> None:
        self.column = column
        self._parameter, self._target, self._language = parameter, target, language
        self._unit = target.unit or parameter.unit
        self._measured = parameter.type in MEASURED
        # A column's values repeat, and reading one is slow.
        self.held = lru_cache(_REMEMBERED)(self._held)
        self._wanted = lru_cache(_REMEMBERED)(self._build)
        self._meaning = lru_cache(_REMEMBERED)(self._read)

    def wanted(self, settled: Attribute) -> Wanted:
        return self._wanted(settled.values, settled.numbers, settled.unit, settled.name, settled.shown)

    def is_settled(self, held: Reading, settled: Attribute) -> bool:
        """Whether a cell means the settled value, as it is printed or with all its digits."""
        exact = self._wanted(settled.values, settled.numbers, settled.unit, settled.name, ())
        return held.meaning in (self.wanted(settled).reading.meaning, exact.reading.meaning)

    def holds(self, held: Reading, imported: Attribute | None, pushed: str | None) -> bool:
        """Whether a cell still has what was last imported or pushed."""
        if pushed and (pushed == held.text or self._meaning(pushed, _LANGUAGE, None) == held.meaning):
            return True
        if not imported:
            return False
        text = ", ".join(imported.values)
        # A bare number in a file that was taken from this table is in the column's unit.
        bare = _BARE.fullmatch(text) and not label_units(imported.name, _LANGUAGE)
        text = self._with_unit(text) if bare else text
        return text == held.text or self._meaning(text, _LANGUAGE, imported.name) == held.meaning

    def _held(self, cell: Cell | None) -> Reading | None:
        if cell is None or self._target.empty in (cell, isinstance(cell, Decimal) and printed(cell, ".")):
            return None
        if isinstance(cell, Decimal):
            if self._measured and cell.is_finite():
                numbers = (self._rounded(cell),) * (2 if self._parameter.type is ValueType.RANGE else 1)
                return Reading(self._with_unit(printed(cell)), numbers)
            cell = printed(cell) + (":1" if self._parameter.type is ValueType.RATIO else "")
        text = self._with_unit(cell) if self._target.unit and _BARE.fullmatch(cell) else cell
        meaning = self._meaning(text, self._language, None)
        if self._language != _LANGUAGE and isinstance(meaning, tuple):
            text = self._with_unit(self._printed(meaning, ","))
        return Reading(text, meaning)

    def _build(
        self,
        values: tuple[str, ...],
        numbers: tuple[Decimal, ...],
        unit: str | None,
        label: str,
        shown: tuple[Decimal, ...],
    ) -> Wanted:
        text = clean(", ".join(values))
        # A text with a unit is read by customers, so it is printed as in exports. Bare numbers keep their digits.
        if self.column.kind == "text" and not self._target.unit and self._target.decimals is None:
            numbers = shown or numbers
        if self._measured and numbers and (unit or not self._unit):
            meaning: Meaning = self._in_column_unit(numbers, unit)
        else:
            meaning = self._meaning(text, _LANGUAGE, label)
        cell: Cell | None
        if isinstance(meaning, tuple):
            text, cell = self._measure(text, meaning)
        elif self._parameter.type is ValueType.BOOLEAN and self.column.kind != "text":
            cell = {"yes": Decimal(1), "no": Decimal(0)}.get(meaning)
        elif self._parameter.type is ValueType.RATIO and self.column.kind != "text":
            cell = self.column.from_text(text.removesuffix(":1")) if text.endswith(":1") else None
        else:
            cell = None if self._target.unit else self.column.from_text(text)
        if cell is None:
            return Wanted(Reading(text, meaning), "", message("push.one_number", "the column takes one number"))
        return Wanted(Reading(text, meaning), cell, self.column.fault(cell))

    def _measure(self, text: str, numbers: tuple[Decimal, ...]) -> tuple[str, Cell | None]:
        """The text to report, and the cell."""
        full = self._with_unit(self._printed(numbers, ","))
        if self.column.kind != "text":
            single = len(set(numbers)) == 1 and self._parameter.type is not ValueType.DIMENSIONS
            return full, numbers[0] if single else None
        # The settled text will do if it means the same without its label.
        if (
            not self._target.unit
            and self._target.decimals is None
            and self._read(text, self._language, None) == numbers
        ):
            return text, text
        bare = self._printed(numbers, words(self._language, "values")["decimal_mark"])
        return full, bare if self._target.unit else self._with_unit(bare)

    def _read(self, text: str, language: str, label: str | None) -> Meaning:
        """What a text means, for comparing. One that cannot be read for certain equals only the same text."""
        parameter = self._parameter
        read = parameter.convert(text, language, label)
        if read is None or read.doubt:
            return " ".join(text.casefold().split())
        if parameter.multiple:
            return ", ".join(sorted(each.casefold() for each in members_of(read.value)))
        if self._measured:
            return self._in_column_unit(read.numbers, parameter.unit)
        return (read.value or "").lstrip("0") if parameter.type is ValueType.GTIN else (read.value or "").casefold()

    def _in_column_unit(self, numbers: Sequence[Decimal], unit: str | None) -> tuple[Decimal, ...]:
        if unit and self._unit and unit != self._unit:
            numbers = [rescale(number, catalog_unit(unit), catalog_unit(self._unit)) for number in numbers]
            # 100 min is stored as 1.6666666667 h, and must come back as 100.
            numbers = [near if abs((near := round(each, 4)) - each) < abs(each) / 10**9 else each for each in numbers]
        return tuple(map(self._rounded, numbers))

    def _rounded(self, number: Decimal) -> Decimal:
        places = _STORED_DECIMALS if self._target.decimals is None else self._target.decimals
        return number if number == int(number) else _WIDE.quantize(number, Decimal(1).scaleb(-places))

    def _printed(self, numbers: tuple[Decimal, ...], mark: str) -> str:
        texts = [printed(number, mark) for number in numbers]
        if self._parameter.type is ValueType.DIMENSIONS:
            return " × ".join(texts)
        return ("–" if numbers[0] >= 0 else " … ").join(dict.fromkeys(texts))

    def _with_unit(self, text: str) -> str:
        return f"{text} {self._unit}" if self._unit else text
