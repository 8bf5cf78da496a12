"""Shopify's variants: from the analytics data that every shop has, and from the product's JSON that most themes add."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.variants.embedded import Entry, entries, objects_in, text_in
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import parse_options
from shopcrawl.extraction.products.variants.ownership import Ownership
from shopcrawl.extraction.products.variants.pickers import clean_label
from shopcrawl.extraction.products.variants.records import Record

_CURRENCY = re.compile(r"""Shopify(?:\.currency ?= ?\{"active": ?|Analytics\.meta\.currency ?= ?)["']([A-Z]{3})""")


def is_shopifys(variant: dict[str, Any], product: dict[str, Any]) -> bool:
    if "option1" in variant or "public_title" in variant:
        return True
    # A theme may write only some of the fields.
    return "handle" in product and "title" in variant and isinstance(variant.get("id"), int) and "price" in variant


def in_shopify(page: Page) -> Iterator[Source]:
    lists = [each for each in entries(page) if isinstance(each.value, list) and is_shopifys(each.value[0], each.holder)]
    if not lists:
        return
    currency = found[1] if (found := _CURRENCY.search(page.html)) else None
    # Collections list their products in the analytics data too, but under "products".
    products = {id(each.value) for each in entries(page) if each.key == "product"}
    analytics = [each for each in lists if id(each.holder) in products and "option1" not in each.value[0]]
    own_ids = {number for each in analytics for number in _ids(each)}
    # The fuller JSON comes first: a title such as "S / M" may be one option or two.
    for entry in sorted(lists, key=lambda each: "option1" not in each.value[0]):
        if own_ids and own_ids.isdisjoint(_ids(entry)):
            continue
        product, records = Record(entry.holder), objects_in(entry.value)[: MOST_VARIANTS + 1]
        if own_ids or _is_own(page.once(Ownership), product, list(map(Record, records))):
            labels = _labels(entry.holder)
            variants = [replace(_variant(each, labels, page.language), currency=currency) for each in records]
            yield Source("data", variants, name=product.name, brand=product.text("vendor"), is_complete=True)


def _is_own(ownership: Ownership, product: Record, variants: list[Record]) -> bool:
    if ownership.is_named(product):
        return True
    # A translated address differs from the handle.
    return (not product.name or ownership.has_name(product)) and ownership.has_any(variants)


def _ids(entry: Entry) -> set[str]:
    return {text_in(each.get("id")) for each in objects_in(entry.value)}


def _labels(product: dict[str, Any]) -> list[str]:
    options = product.get("options")
    named = (
        (each.get("name") if isinstance(each, dict) else each for each in options) if isinstance(options, list) else ()
    )
    return ["" if label == "Title" else clean_label(label) for label in map(text_in, named)]


def _variant(record: dict[str, Any], labels: list[str], language: str | None) -> Variant:
    variant = Record(record).variant(language)
    values = [value for number in "123" if (value := text_in(record.get(f"option{number}")))]
    options = tuple(zip([*labels, "", "", ""], values, strict=False))
    title = text_in(record.get("public_title", record.get("title")))
    # Liquid gives whole hundredths in every currency; the admin's JSON gives a text such as "19.99".
    is_cents = "." not in text_in(record.get("price"))
    return replace(
        variant,
        options=options or variant.options or parse_options(title, labelled=False),
        price=variant.price / 100 if variant.price and is_cents else variant.price,
        name="",
    )
