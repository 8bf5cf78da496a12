"""A supplemental feed for Google Merchant: the parameters of the products that the shop's main feed offers."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.markup import element
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.exporting.slots import bare_measure
from shopcrawl.shop.formats.kept import GOOGLE_PLACES, GooglePlace
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import MEASURES, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean

MAX_CODE_CHARS, MAX_DETAILS, MAX_NAME_CHARS, MAX_VALUE_CHARS = 50, 100, 140, 1000
_START = b"""<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
<channel>
  <title>shopcrawl</title>
  <description>product_detail</description>
"""
_TEXTS = ("color", "material", "size")
_MEASURES = (*(f"product_{slot}" for slot in MEASURES), "shipping_weight")
_NAMED_UNIT = re.compile(r"\(([a-z]{1,3})\)$")
_LONG_CODE = message(
    "export.google_code", "left out, since Google takes only codes of up to {limit} characters", limit=MAX_CODE_CHARS
)
_LONG = message(
    "export.google_long",
    "left out, since Google takes names of up to {names} characters and values of up to {values}",
    names=MAX_NAME_CHARS,
    values=MAX_VALUE_CHARS,
)
_MANY = message("export.google_many", "Google takes {limit} details, so the rest are left out", limit=MAX_DETAILS)
_OTHER_ID = message(
    "export.google_ids", "not imported from a Google feed, so check that the code is the product's id in your main feed"
)


def write_google(file: BinaryIO, job: Job) -> None:
    """It has no title, price or stock, which would override newer ones of the main feed."""
    file.write(_START)
    for product in job.products():
        if len(product.code) > MAX_CODE_CHARS:
            job.notes.add(_LONG_CODE, product.code)
            continue
        lines = [element("g:id", product.code), *_attributes(product, job.notes)]
        file.write(("  <item>\n    " + "\n    ".join(lines) + "\n  </item>\n").encode())
    file.write(b"</channel>\n</rss>\n")


def _attributes(product: ShopProduct, notes: Notes) -> list[str]:
    if (places := GOOGLE_PLACES.of(product)) is None:
        notes.add(_OTHER_ID, product.code)
    own: dict[str, str] = {}
    details: list[str] = []
    for attribute in product.attributes:
        place = (places or {}).get(attribute.column or attribute.name) or GooglePlace()
        if place.tag not in own and (text := _own_text(attribute, place.tag)):
            own[place.tag] = element(f"g:{place.tag}", text)
        else:
            details += _details(attribute, place, product.code, notes)
    if len(details) > MAX_DETAILS:
        notes.add(_MANY, product.code)
    return [*own.values(), *details[:MAX_DETAILS]]


def _own_text(attribute: Attribute, tag: str) -> str | None:
    """For one that came in a tag of its own, which a detail is not to repeat."""
    if tag in _TEXTS:
        return "/".join(attribute.values)
    if tag not in _MEASURES or not (unit := _NAMED_UNIT.search(attribute.column or attribute.name)):
        return None
    if len(attribute.values) == 1 and re.fullmatch("[0-9]+(?:,[0-9]+)?", attribute.values[0]) and not attribute.column:
        return f"{attribute.values[0].replace(',', '.')} {unit[1]}"
    number = bare_measure(attribute, unit[1])
    return number and f"{number} {unit[1]}"


def _details(attribute: Attribute, place: GooglePlace, code: str, notes: Notes) -> Iterator[str]:
    name = place.name or attribute.name
    for value in filter(None, map(clean, attribute.values)):
        if max(len(name), len(place.section)) > MAX_NAME_CHARS or len(value) > MAX_VALUE_CHARS:
            notes.add(_LONG, of_product(name[:40], code))
            continue
        parts = {"section_name": place.section, "attribute_name": name, "attribute_value": value}
        inner = "".join(element(f"g:{tag}", text) for tag, text in parts.items() if text)
        yield f"<g:product_detail>{inner}</g:product_detail>"
