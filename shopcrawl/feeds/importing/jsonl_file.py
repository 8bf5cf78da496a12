"""JSON Lines, as the export writes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from shopcrawl.errors import FileError
from shopcrawl.feeds.importing.checks import merged
from shopcrawl.feeds.importing.text_file import open_text
from shopcrawl.feeds.product import Attribute, ShopProduct, Warn
from shopcrawl.feeds.texts import clean

_Text = Annotated[str, AfterValidator(clean)]


class _Attribute(BaseModel):
    """`parameter`, `numbers` and `unit` follow from the values, and are not read."""

    name: _Text
    values: list[_Text]
    options: dict[_Text, _Text] = {}


class _Product(BaseModel):
    model_config = ConfigDict(extra="forbid")

    code: _Text
    name: _Text | None = None
    gtin: _Text | None = None
    brand: _Text | None = None
    mpn: _Text | None = None
    category: _Text | None = None
    urls: list[_Text] = []
    fields: dict[_Text, _Text] = {}
    attributes: list[_Attribute] = []


def read_jsonl(path: Path, _warn: Warn) -> Iterator[ShopProduct]:
    with open_text(path) as file:
        yield from _products(path, file)


def _products(path: Path, lines: Iterator[str]) -> Iterator[ShopProduct]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            # A number keeps its digits.
            given = _Product.model_validate(json.loads(line, parse_int=str, parse_float=_with_comma))
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            raise FileError(path, number, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
        except (ValueError, RecursionError):
            raise FileError(path, number, "each line must be one whole JSON object") from None
        if not given.code or not all(attribute.name for attribute in given.attributes):
            raise FileError(path, number, "the code, or a parameter's name, is blank")
        yield _product(given, f"line {number}")


def _with_comma(number: str) -> str:
    return number.replace(".", ",")


def _product(given: _Product, place: str) -> ShopProduct:
    attributes = [
        Attribute(each.name, values, each.options)
        for each in given.attributes
        if (values := tuple(filter(None, each.values)))
    ]
    name, gtin, brand, mpn, category = (
        text or None for text in (given.name, given.gtin, given.brand, given.mpn, given.category)
    )
    fields = {key: text for key, text in given.fields.items() if text}
    return ShopProduct(
        given.code, name, gtin, brand, mpn, category, tuple(given.urls), merged(attributes), fields, place
    )
