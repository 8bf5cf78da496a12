"""A settled value as the texts that go out."""

from collections import defaultdict
from decimal import Decimal
from functools import cache

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED, WRITABLE_TYPES
from shopcrawl.extraction.values import members_of
from shopcrawl.shop.formats.product import Attribute
from shopcrawl.shop.printing.measures import MeasurePrinter
from shopcrawl.shop.printing.usage import Usage
from shopcrawl.shop.printing.words import WordPrinter
from shopcrawl.shop.wording import worded
from shopcrawl.store.shop.delivery import Meaning


class Printer:
    """Fill the usages first, then print."""

    def __init__(self) -> None:
        self._usages: dict[tuple[str, str, str | None], Usage] = defaultdict(Usage)
        self._measures, self._words = cache(self._measure_printer), cache(self._word_printer)

    def usage(self, key: str, parameter: Parameter) -> Usage:
        """Categories that give a parameter one type and unit share it."""
        return self._usages[key, parameter.type, parameter.unit]

    def is_filter(self, key: str, parameter: Parameter) -> bool:
        return parameter.is_filter or (parameter.filter is None and self.usage(key, parameter).is_filter)

    def attribute(self, meaning: Meaning, parameter: Parameter | None, name: str) -> Attribute:
        key, unit, value = meaning.parameter, meaning.unit, meaning.value
        numbers = () if value else tuple(Decimal(str(number)) for number in meaning.numbers)
        shown: tuple[Decimal, ...] = ()
        if parameter and parameter.type in MEASURED and numbers and unit == parameter.unit:
            text, shown = self._measures(key, parameter, name)(meaning)
            texts: tuple[str, ...] = (text,)
        elif parameter and parameter.type in WRITABLE_TYPES and value:
            texts = self._words(key, parameter)(value)
        else:
            texts = unrounded(meaning, parameter, name)
        is_filter = self.is_filter(key, parameter) if parameter else None
        return Attribute(name, texts, parameter=key, numbers=numbers, unit=unit, shown=shown, filter=is_filter)

    def _measure_printer(self, key: str, parameter: Parameter, name: str) -> MeasurePrinter:
        return MeasurePrinter(parameter, name, self.usage(key, parameter), is_filter=self.is_filter(key, parameter))

    def _word_printer(self, key: str, parameter: Parameter) -> WordPrinter:
        return WordPrinter(parameter, self.usage(key, parameter), is_filter=self.is_filter(key, parameter))


def unrounded(meaning: Meaning, parameter: Parameter | None, name: str) -> tuple[str, ...]:
    """In the catalog's unit and spelling, as the exports of earlier releases have it."""
    text = worded([Decimal(str(number)) for number in meaning.numbers], meaning.unit, meaning.value, parameter, name)
    return tuple(members_of(text)) if text and parameter and parameter.multiple else (text,)
