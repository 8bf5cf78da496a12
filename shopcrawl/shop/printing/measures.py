"""Numbers, ranges and dimensions, in the shop's unit and with its spelling of that."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.units import Unit, catalog_unit, plain, whole_unit
from shopcrawl.shop.printing.rounding import Scale, in_unit, places, rounded, to_places
from shopcrawl.shop.printing.usage import Sample, Usage
from shopcrawl.shop.wording import LANGUAGE, named_unit, unit_forms, unit_word
from shopcrawl.store.conversion import spelled
from shopcrawl.store.shop.delivery import Meaning

Numbers = tuple[Decimal, ...]
_GLUED = ('"', "'", "°")
_POWERS = {"2": "²", "3": "³"}
_PERCENT = "%"


class MeasurePrinter:
    """Prints one parameter under one name. Only a filter follows the shop into another unit than the catalog's."""

    def __init__(self, parameter: Parameter, name: str, usage: Usage, *, is_filter: bool) -> None:
        self._parameter, self._usage = parameter, usage
        self._unit = catalog_unit(parameter.unit) if parameter.unit else None
        self._named = named_unit(name, self._unit)
        self._is_fixed = bool(parameter.printed_unit and not self._named)
        self._spelling = parameter.printed_unit or parameter.unit or ""
        self._default = self._named or (catalog_unit(self._spelling) if self._spelling else None)
        self._endings: dict[Unit | None, Counter[str]] = {}
        self._texts: list[tuple[Numbers, str]] = []
        """The shop's own, the commonest last."""
        for sample, count in () if self._is_fixed else reversed(usage.own.most_common()):
            if named_unit(sample.name, self._unit) == self._named:
                self._learn(sample, count, is_filter=is_filter)
        marks = Counter(mark for _, text in self._texts for mark in re.findall("[0-9]([.,])[0-9]{1,2}(?![0-9])", text))
        self._mark = "." if marks["."] > marks[","] else ","
        self._scale, self._texts_in = cache(self._scale_in), cache(self._own_texts)

    def __call__(self, meaning: Meaning) -> tuple[str, Numbers]:
        """The text, and the numbers that it says in the catalog's unit."""
        numbers = _decimals(meaning.numbers)
        unit = self._unit_for(numbers[-1])
        shown = tuple(self._rounded(number, meaning.text, unit) for number in numbers)
        text = self._texts_in(unit).get(shown)
        if not text:
            digits = spelled(shown, None, None, self._parameter.type is ValueType.RANGE)
            # 1.250 could be read as a thousand.
            is_clear = all(places(each) != 3 for each in shown)
            text = digits.replace(",", self._mark if is_clear else ",") + self._ending(unit, shown[-1])
        return text, tuple(in_unit(each, unit, self._unit) for each in shown)

    def _learn(self, sample: Sample, count: int, *, is_filter: bool) -> None:
        if (ending := sample.ending) is None:
            return
        unit = whole_unit(plain(ending).strip(), LANGUAGE) if ending else self._named or self._unit
        if ending and not unit:
            return
        # `2 ks` and `2x` are spellings of a count.
        unit = unit if self._unit else None
        is_like = unit == self._default and bool(ending) == bool(unit and not self._named)
        if is_like or (is_filter and (unit and unit.dimension) == (self._unit and self._unit.dimension)):
            self._endings.setdefault(unit, Counter())[ending] += count
            self._texts.append((_decimals(sample.claim.numbers), sample.texts[0]))

    def _rounded(self, number: Decimal, text: str, unit: Unit | None) -> Decimal:
        if self._parameter.decimals is not None:
            return to_places(in_unit(number, self._unit, unit), self._parameter.decimals)
        short = rounded(number, text, self._unit, unit)
        # 99,97 % is not 100 %.
        is_scaled = self._parameter.type is ValueType.NUMBER and self._parameter.unit != _PERCENT
        return self._scale(unit).nearest(short) if is_scaled else short.number

    def _scale_in(self, unit: Unit | None) -> Scale:
        own = {(each.claim.numbers, each.claim.text) for each in self._usage.own}
        found = {(each.numbers, each.text) for each in self._usage.found if each.unit == self._parameter.unit}
        return Scale(*({self._short(*each, unit)[0] for each in group if each[0]} for group in (own, found)))

    def _own_texts(self, unit: Unit | None) -> dict[Numbers, str]:
        return {self._short(numbers, text, unit): text for numbers, text in self._texts}

    def _short(self, numbers: Sequence[float | Decimal], text: str, unit: Unit | None) -> Numbers:
        return tuple(rounded(each, text, self._unit, unit).number for each in _decimals(numbers))

    def _unit_for(self, number: Decimal) -> Unit | None:
        """Of the shop's units, the largest in which the number is a plain one: 500 g, but 1,2 kg."""
        if not (usual := max(self._endings, key=lambda each: self._endings[each].total(), default=None)):
            return self._default
        units = sorted((each for each in self._endings if each and each.base == usual.base), key=lambda one: -one.times)
        is_time = usual.base in ("second", "month")
        for unit in units:
            if abs(shown := in_unit(number, self._unit, unit)) >= 1 and places(shown) <= (0 if is_time else 2):
                return unit
        return self._default if is_time else units[-1]

    def _ending(self, unit: Unit | None, last: Decimal) -> str:
        if endings := self._endings.get(unit):
            ending = endings.most_common(1)[0][0]
            # A word is inflected, so one number's ending is not another's.
            if not _is_word(ending.strip(), unit):
                return ending
        if not unit or unit == self._named:
            return ""
        spelling = self._spelling if unit == self._default else unit.name
        if not self._is_fixed:
            spelling = unit_word(spelling, last) or re.sub("(?<=m)[23]", lambda found: _POWERS[found[0]], spelling)
        elif spelling in unit_forms(unit.name):
            spelling = unit_word(unit.name, last) or spelling
        return spelling if plain(spelling) in _GLUED else f" {spelling}"


def _is_word(spelling: str, unit: Unit | None) -> bool:
    return spelling.isalpha() and spelling.islower() and (len(spelling) > 3 or bool(unit and unit_forms(unit.name)))


def _decimals(numbers: Sequence[float | Decimal]) -> Numbers:
    return tuple(Decimal(str(number)) for number in numbers)
