"""JSON Lines, as the export writes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.notices import at_line
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean

MAX_LINE_BYTES = 10_000_000
_Text = Annotated[str, AfterValidator(clean)]


class _Attribute(BaseModel):
    """`parameter`, `numbers` and `unit` follow from the values, and are not read."""

    name: _Text
    values: list[_Text]
    options: dict[_Text, _Text] = {}
    from_platform: bool = False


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


def read_jsonl(path: Path) -> Iterator[ShopProduct]:
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
            try:
                if line.strip():
                    yield _product(_parsed(line), at_line(number))
            except InputError as error:
                raise FileError(path, number, as_message(error)) from None


def _parsed(line: bytes) -> _Product:
    try:
        # A number keeps its digits.
        given = _Product.model_validate(json.loads(line.decode("utf-8-sig"), parse_int=str, parse_float=_with_comma))
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise InputError(message("import.json_field", "{field}: {cause}", field=field, cause=fault["msg"])) from None
    except (ValueError, RecursionError):
        cause = message(
            "import.json_line",
            "each line must be one whole JSON object, in UTF-8 and under {limit} MB",
            limit=MAX_LINE_BYTES // 1_000_000,
        )
        raise InputError(cause) from None
    if not given.code or not all(attribute.name for attribute in given.attributes):
        raise InputError(message("import.json_blank", "the code, or a parameter's name, is blank"))
    return given


def _with_comma(number: str) -> str:
    return number.replace(".", ",")


def _product(given: _Product, place: Message) -> ShopProduct:
    attributes = [
        Attribute(each.name, values, each.options, from_platform=each.from_platform)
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
