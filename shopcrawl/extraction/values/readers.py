"""The reader of each value type."""

from shopcrawl.extraction.values.availability import read_stock
from shopcrawl.extraction.values.choices import Choices, read_choice, read_choices
from shopcrawl.extraction.values.counts import counted_thing, read_count
from shopcrawl.extraction.values.gtin import read_gtin
from shopcrawl.extraction.values.measures import read_measure
from shopcrawl.extraction.values.model import Converted, ValueType, as_list_value
from shopcrawl.extraction.values.parts import entries_of
from shopcrawl.extraction.values.prices import read_price
from shopcrawl.extraction.values.ratios import read_ratio
from shopcrawl.extraction.values.sides import read_side, side_named
from shopcrawl.extraction.values.wording import is_placeholder, read_boolean


def convert(
    text: str,
    type: ValueType,
    *,
    unit: str | None = None,
    choices: Choices = (),
    lang: str | None = None,
    label: str | None = None,
    typed: bool = False,
    multiple: bool = False,
    name: str = "",
) -> Converted | None:
    """A printed text as a value of the type; None where it is no such value.

    `typed` is for what a person gave as the value. Whatever a reading would leave out of it is then a doubt.
    `name` is the parameter's, which may tell what to count in a list or which side of dimensions to take.
    """
    text = " ".join(text.split())
    if type == ValueType.CHOICE:
        return (read_choices if multiple else read_choice)(text, choices, typed=typed)
    if is_placeholder(text):
        return None
    match type:
        case ValueType.TEXT:
            return _read_text(text, multiple=multiple)
        case ValueType.BOOLEAN:
            return read_boolean(text, typed=typed)
        case ValueType.RATIO:
            return read_ratio(text, lang, typed=typed)
        case ValueType.NUMBER if not typed:
            return _read_number(text, name, unit, lang, label)
        case ValueType.PRICE:
            return read_price(text, lang, typed=typed)
        case ValueType.AVAILABILITY | ValueType.GTIN:
            return read_gtin(text) if type == ValueType.GTIN else read_stock(text)
        case _:
            return read_measure(text, ValueType(type), unit, lang, label, typed=typed)


def _read_text(text: str, *, multiple: bool) -> Converted | None:
    value = as_list_value(each for each in entries_of(text) if not is_placeholder(each)) if multiple else text
    return Converted(value=value) if value else None


def _read_number(text: str, name: str, unit: str | None, lang: str | None, label: str | None) -> Converted | None:
    if thing := counted_thing(name, unit):
        return read_count(text, thing, unit, lang, label)
    if side := side_named(name, unit):
        return read_side(text, side, unit, lang, label)
    return read_measure(text, ValueType.NUMBER, unit, lang, label)
