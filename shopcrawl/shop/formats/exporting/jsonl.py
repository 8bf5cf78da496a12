"""JSON Lines, for programs: all that is known of a product, on one line."""

import json
from decimal import Decimal
from typing import Any, BinaryIO

from shopcrawl.shop.formats.exporting.output import Job
from shopcrawl.shop.formats.product import Attribute

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def write_jsonl(file: BinaryIO, job: Job) -> None:
    for product in job.products():
        entry = {
            "code": product.code,
            "name": product.name,
            "gtin": product.gtin,
            "brand": product.brand,
            "mpn": product.mpn,
            "category": product.category,
            "urls": product.urls,
            "fields": product.fields,
            "attributes": list(map(_attribute, product.attributes)),
        }
        # Some programs end a line at these too.
        line = _ENCODER.encode(entry).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
        file.write(line.replace("\x85", "\\u0085").encode(errors="backslashreplace") + b"\n")


def _attribute(attribute: Attribute) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": attribute.name, "values": attribute.values}
    if attribute.parameter:
        entry["parameter"] = attribute.parameter
    if attribute.numbers:
        entry["numbers"] = list(map(_number, attribute.numbers))
    if attribute.unit:
        entry["unit"] = attribute.unit
    if attribute.options:
        entry["options"] = attribute.options
    if attribute.from_platform:
        entry["from_platform"] = True
    return entry


def _number(number: Decimal) -> float:
    whole = int(number)
    return whole if whole == number else float(number)
