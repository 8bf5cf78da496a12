"""Magento's variants, from the configuration of a configurable product's pickers."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import each
from shopcrawl.extraction.products.variants.embedded import entries, object_at, objects_in, text_in
from shopcrawl.extraction.products.variants.model import Source, Variant
from shopcrawl.extraction.products.variants.records import amount_in

_NUMBER = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,8})?")


def in_magento(page: Page) -> Iterator[Source]:
    configs = [one.value for one in entries(page) if isinstance(one.value, dict) and _is_config(one.value)]
    if not configs:
        return
    # Tiles of other products have configurations too. The order form names the page's own.
    forms = [form for form in page.visible.tagged("form") if form.get("id") == "product_addtocart_form"]
    own = {field.get("value") for form in forms for field in form.element.iterfind(".//input[@name='product']")}
    numbers = {text_in(config.get("productId")) for config in configs}
    for config in configs:
        if text_in(config.get("productId")) in own or (not own and len(numbers) == 1):
            yield Source("data", _variants(config), is_complete=True)
            return


def _is_config(data: dict[str, Any]) -> bool:
    return "attributes" in data and ("optionPrices" in data or "basePrice" in data)


def _price(config: dict[str, Any], number: str, options: list[dict[str, Any]]) -> Decimal | None:
    """Magento 2 lists each variant's price. Magento 1 adds a difference for each option to a base price."""
    if "optionPrices" in config:
        return amount_in(object_at(config, "optionPrices", number, "finalPrice").get("amount"))[0]
    parts = [text_in(config.get("basePrice")), *(text_in(option.get("price")) or "0" for option in options)]
    return sum(map(Decimal, parts), Decimal()) if all(map(_NUMBER.fullmatch, parts)) else None


def _variants(config: dict[str, Any]) -> list[Variant]:
    choices: dict[str, list[tuple[dict[str, Any], dict[str, Any]]]] = {}
    for attribute in objects_in(config.get("attributes")):
        for option in objects_in(attribute.get("options")):
            for number in map(text_in, each(option.get("products"))):
                choices.setdefault(number, []).append((attribute, option))
    lists = (numbers for by_option in objects_in(config.get("salable")) for numbers in by_option.values())
    salable = {text_in(number) for numbers in lists for number in each(numbers)}
    return [
        Variant(
            options=tuple((text_in(a.get("label")), text_in(b.get("label"))) for a, b in chosen),
            id=number,
            sku=text_in((object_at(config, "sku") or object_at(config, "skus")).get(number)),
            price=_price(config, number, [option for _, option in chosen]),
            availability=("InStock" if number in salable else "OutOfStock") if salable else None,
            image=next((text_in(one.get("full")) for one in objects_in(object_at(config, "images").get(number))), ""),
            slugs=tuple((text_in(a.get("code")), text_in(b.get("id"))) for a, b in chosen),
        )
        for number, chosen in choices.items()
    ]
