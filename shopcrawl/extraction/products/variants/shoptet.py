"""Shoptet's variants: a picker for each option with data in a script, one picker of whole variants, or a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.variants.choices import variant_of
from shopcrawl.extraction.products.variants.embedded import MOST_CHARS, first_json, object_at, text_in
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, UNREAD, Source, Variant
from shopcrawl.extraction.products.variants.naming import parse_options
from shopcrawl.extraction.products.variants.pickers import Picker, find_pickers
from shopcrawl.extraction.products.variants.records import Record, amount_in
from shopcrawl.extraction.values import read_availability, valid_gtin

_DATA = "necessaryVariantData"
_ROW = "productVariant"
_KEY = re.compile(r"[0-9]+-[0-9]+(?:-[0-9]+-[0-9]+)*")
_SWITCHED = frozenset({"parameter-dependent", "choose-variant"})


def in_shoptet(page: Page) -> Iterator[Source]:
    if len(listed := _listed(page)) > 1:
        yield Source("page", listed, is_complete=True)
    pickers = {each.name: each for each in page.once(find_pickers)}
    if not any(name.startswith(("parameterValueId[", "priceId")) for name in pickers):
        return
    if len(script := _data_script(page)) > MOST_CHARS:
        yield UNREAD
        return
    printed = _switched(page)
    data = object_at(first_json(script)) or {key: {} for key in printed if _KEY.fullmatch(key)}
    variants = {key: _split(key, record, pickers) for key, record in data.items() if isinstance(record, dict)}
    if not variants and (picker := pickers.get("priceId")):
        variants = {each.node.get("data-index"): variant_of(page, picker, each) for each in picker.choices}
    if len(variants) > 1:
        completed = [_with_printed(page, variant, printed.get(key, [])) for key, variant in variants.items()]
        yield Source("data", completed, is_complete=True)


def _listed(page: Page) -> list[Variant]:
    if _ROW not in page.html:
        return []
    has_forms = any(node.get("name") == "priceId" for node in page.visible.tagged("input"))
    tags = ("tr", "div") if has_forms else ("tr",)
    rows = (node for tag in tags for node in page.visible.tagged(tag) if node.get("data-testid") == _ROW)
    return [_row(page, row) for row in islice(rows, MOST_VARIANTS + 1)]


def _row(page: Page, row: Node) -> Variant:
    nodes = list(islice(row.subtree(), 200))

    def text(*names: str) -> str:
        found = (
            node for node in nodes if any(name in f"{node.get('data-testid')} {node.get('class')}" for name in names)
        )
        return next(filter(None, map(page.visible.of, found)), "")

    price, currency = amount_in(text("price-final") or text("productVariantPrice"))
    return Variant(
        options=parse_options(text("productVariantName", "variant-name")),
        id=next((node.get("value") for node in nodes if node.get("name") == "priceId"), ""),
        sku=text("variant-code").rpartition(": ")[2],
        price=price,
        currency=currency,
        availability=read_availability(text("availability") or page.visible.of(row)),
    )


def _data_script(page: Page) -> str:
    for script in page.references["script"]:
        after = (script.text or "").partition(_DATA)[2].lstrip()
        if after.startswith("="):
            return after
    return ""


def _split(key: str, record: dict[str, Any], pickers: dict[str, Picker]) -> Variant:
    """The key, such as 4-12-5-31, has the number of each option and of its value."""
    numbers = key.split("-")
    slugs = tuple((f"parameterValueId[{a}]", b) for a, b in zip(numbers[::2], numbers[1::2], strict=False))
    known = [(pickers[name], value) for name, value in slugs if name in pickers and value in pickers[name].texts]
    fields = Record(record)
    status = read_availability(fields.text("availabilityname availability"))
    can_order = record.get("isNotSoldOut")
    return Variant(
        options=tuple((picker.label, picker.texts[value]) for picker, value in known),
        id=fields.text("id"),
        sku=fields.text("code"),
        gtin=valid_gtin(fields.text("ean")) or "",
        price=amount_in(record.get("priceUnformatted") or record.get("price"))[0],
        availability=status or (None if can_order is None else "InStock" if can_order else "OutOfStock"),
        is_only_orderable=bool(can_order and not status),
        image=text_in(object_at(record, "variantImage").get("big")),
        slugs=slugs,
    )


def _switched(page: Page) -> dict[str, list[Node]]:
    """The page prints each variant's code and stock in hidden elements, which have its key as a class."""
    found: dict[str, list[Node]] = {}
    for node in (*page.visible.tagged("span"), *page.visible.tagged("div")):
        if _SWITCHED.intersection(classes := node.get("class").split()):
            for name in classes:
                found.setdefault(name, []).append(node)
    return found


def _with_printed(page: Page, variant: Variant, nodes: list[Node]) -> Variant:
    for node in nodes:
        text, around = page.visible.of(node), " ".join(each.get("class") for each in islice(node.lineage(), 4))
        if "p-code" in around.split():
            variant = replace(variant, sku=variant.sku or text)
        elif "price-final" in around and "price-additional" not in around and not variant.price:
            variant = replace(variant, price=amount_in(text)[0])
        elif "ean" in around.lower() and (gtin := valid_gtin(text)):
            variant = replace(variant, gtin=variant.gtin or gtin)
        elif "availability" in f"{around} {node.children and node.children[0].get('class')}" and (
            status := read_availability(text)
        ):
            variant = replace(variant, availability=status, is_only_orderable=False)
    return variant
