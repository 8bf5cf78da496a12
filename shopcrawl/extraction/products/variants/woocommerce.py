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
from shopcrawl.extraction.products.variants.model import UNREAD, Source, Variant
from shopcrawl.extraction.products.variants.pickers import Picker, find_pickers
from shopcrawl.extraction.products.variants.records import Record, amount_in
from shopcrawl.extraction.values import valid_gtin

_ATTRIBUTE = "data-product_variations"
_PREFIX = "attribute_"


def in_woocommerce(page: Page) -> Iterator[Source]:
    own = [form for form in page.visible.tagged("form") if form.get(_ATTRIBUTE) and _is_own(page, form)]
    form = min(own, key=lambda each: page.once(Subject).distance(each.start), default=None)
    if form is None:
        return
    # Above 30 variants it writes "false", and a script fetches the chosen one.
    if form.get(_ATTRIBUTE) == "false" or len(form.get(_ATTRIBUTE)) > MOST_CHARS:
        yield UNREAD
    else:
        pickers = {each.name: each for each in page.once(find_pickers) if form in each.node.lineage()}
        records = objects_in(first_json(form.get(_ATTRIBUTE)))
        variants = [_variant(each, pickers, page.language) for each in records]
        yield Source("data", _reachable(variants, pickers), is_complete=True)


def _reachable(variants: list[Variant], pickers: dict[str, Picker]) -> list[Variant]:
    """The first variant that fits is sold, so one for "any" is not, after those for every choice."""
    choices = {(name, each.value) for name, picker in pickers.items() for each in picker.choices}
    taken: set[tuple[str, str]] = set()
    reachable = []
    for each in variants:
        if each.slugs or not choices or not choices <= taken:
            reachable.append(each)
        taken.update(each.slugs if len(each.slugs) == 1 else ())
    return reachable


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
