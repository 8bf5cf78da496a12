"""The reader of each value type."""

from shopcrawl.extraction.values.availability import read_stock
from shopcrawl.extraction.values.gtin import read_gtin
from shopcrawl.extraction.values.measures import read_measure
from shopcrawl.extraction.values.model import Converted, ValueType
from shopcrawl.extraction.values.prices import read_price
from shopcrawl.extraction.values.wording import Choices, is_placeholder, read_boolean, read_choice


def convert(
    text: str,
    type: ValueType,
    *,
    unit: str | None = None,
    choices: Choices = (),
    lang: str | None = None,
    label: str | None = None,
    typed: bool = False,
) -> Converted | None:
    """A printed text as a value of the type; None where it is no such value.

    `typed` is for what a person gave as the value. Whatever a reading would leave out of it is then a doubt.
    """
    text = " ".join(text.split())
    if type == ValueType.CHOICE:
        return read_choice(text, choices, typed=typed)
    if is_placeholder(text):
        return None
    match type:
        case ValueType.TEXT:
            return Converted(value=text)
        case ValueType.BOOLEAN:
            return read_boolean(text, typed=typed)
        case ValueType.PRICE:
            return read_price(text, lang, typed=typed)
        case ValueType.AVAILABILITY:
            return read_stock(text)
        case ValueType.GTIN:
            return read_gtin(text)
        case _:
            return read_measure(text, ValueType(type), unit, lang, label, typed=typed)
