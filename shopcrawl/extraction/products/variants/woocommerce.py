"""WooCommerce's variants, from the `data-product_variations` of the product's form."""

import html
from collections.abc import Iterator
from typing import Any

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.axes import label_for
from shopcrawl.extraction.products.variants.embedded import MOST_CHARS, first_json, object_at, objects_in, text_in
from shopcrawl.extraction.products.variants.model import Source, Variant
from shopcrawl.extraction.products.variants.pickers import Picker, find_pickers
from shopcrawl.extraction.products.variants.records import Record, amount_in
from shopcrawl.extraction.values import valid_gtin

_ATTRIBUTE = "data-product_variations"
_PREFIX = "attribute_"


def in_woocommerce(page: Page) -> Iterator[Source]:
    own = [form for form in page.visible.tagged("form") if form.get(_ATTRIBUTE) and _is_own(page, form)]
    form = min(own, key=lambda each: page.once(Subject).distance(each.start), default=None)
    if form and len(form.get(_ATTRIBUTE)) <= MOST_CHARS:
        pickers = {each.name: each for each in page.once(find_pickers) if form in each.node.lineage()}
        records = objects_in(first_json(form.get(_ATTRIBUTE)))
        yield Source("data", [_variant(each, pickers, page.language) for each in records], is_complete=True)


def _is_own(page: Page, form: Node) -> bool:
    """Related products have forms too. The body's class has the number of the page's own."""
    classes = [name for body in page.visible.tagged("body") for name in body.get("class").split()]
    number = next((name.removeprefix("postid-") for name in classes if name.startswith("postid-")), None)
    if number and form.get("data-product_id"):
        return form.get("data-product_id") == number
    return not is_foreign(page, form)


def _variant(record: dict[str, Any], pickers: dict[str, Picker], language: str | None) -> Variant:
    # An empty value means that the variant takes any.
    slugs = tuple(
        (text_in(name), slug) for name, value in object_at(record, "attributes").items() if (slug := text_in(value))
    )
    measures = ((kind, html.unescape(text_in(record.get(f"{kind}_html")))) for kind in ("weight", "dimensions"))
    return Variant(
        options=tuple(
            _option(name, slug, pickers.get(name) or pickers.get(name.removeprefix(_PREFIX))) for name, slug in slugs
        ),
        id=text_in(record.get("variation_id")),
        sku=text_in(record.get("sku")),
        gtin=valid_gtin(Record(record).text("globaluniqueid gtin ean")) or "",
        price=amount_in(record.get("display_price"))[0],
        availability=_availability(record),
        image=text_in(object_at(record, "image").get("url") or object_at(record, "image").get("src")),
        rows=tuple(Row(label_for(kind, language), text) for kind, text in measures if text[:1].isdigit()),
        slugs=slugs,
    )


def _option(name: str, slug: str, picker: Picker | None) -> tuple[str, str]:
    label = picker.label if picker else ""
    text = picker.texts.get(slug, slug) if picker else slug
    # Plugins add a hint or the stock after the value.
    value = text[: len(slug)] if text.casefold().startswith(f"{slug.casefold()} - ") else text
    return label or name.removeprefix(_PREFIX).removeprefix("pa_").replace("-", " ").capitalize(), value


def _availability(record: dict[str, Any]) -> str | None:
    if not isinstance(in_stock := record.get("is_in_stock"), bool):
        return None
    if not in_stock:
        return "OutOfStock"
    return "BackOrder" if "available-on-backorder" in text_in(record.get("availability_html")) else "InStock"
