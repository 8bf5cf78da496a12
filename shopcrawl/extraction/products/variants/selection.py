"""Which variant a page shows. Only evidence counts: the address, a chosen control, or the code that the page gives."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlsplit

from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.codes import find_gtin, find_sku
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.model import Variant

_ID_FIELDS = ("id", "variation_id", "priceId", "variant", "variant_id", "variantId")


def shown_variant(page: Page, variants: list[Variant]) -> int | None:
    """Its index: that of the first sign which fits exactly one variant."""
    if len(variants) == 1:
        return 0
    for sign in (_in_address, _chosen, _by_code):
        fitting = [number for number, fits in enumerate(map(sign(page), variants)) if fits]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _in_address(page: Page) -> Callable[[Variant], bool]:
    here = urlsplit(page.url)
    pairs = {(name.casefold(), value.casefold()) for name, value in parse_qsl(here.query)}
    values = {value for name, value in pairs if len(value) > 3 or "var" in name}

    def fits(variant: Variant) -> bool:
        if not values.isdisjoint(each.casefold() for each in (variant.id, variant.sku, variant.gtin)):
            return True
        spellings = ({(a.casefold(), b.casefold()) for a, b in each} for each in (variant.slugs, variant.options))
        if any(each and each <= pairs for each in spellings):
            return True
        there = urlsplit((variant.url and joined_url(page.url, variant.url)) or "//")
        asked = {(name.casefold(), value.casefold()) for name, value in parse_qsl(there.query)}
        is_here = there.path.rstrip("/") == here.path.rstrip("/") and there.fragment in ("", here.fragment)
        return bool(there.netloc) and is_here and asked <= pairs

    return fits


def _chosen(page: Page) -> Callable[[Variant], bool]:
    visible = page.visible

    def own(tag: str, is_chosen: Callable[[Node], bool]) -> list[Node]:
        return [node for node in visible.tagged(tag) if is_chosen(node) and not is_foreign(page, node)]

    options = own("option", lambda node: "selected" in node.element.attrib)
    radios = own("input", lambda node: "checked" in node.element.attrib and node.get("type") == "radio")
    fields = own("input", lambda node: node.get("type") == "hidden" and node.get("name") in _ID_FIELDS)
    ids = {node.get("value") for node in (*options, *radios, *fields) if len(node.get("value")) > 3}
    words = {text.casefold() for node in (*options, *radios) for text in (node.get("value"), visible.of(node))}

    def fits(variant: Variant) -> bool:
        spellings = (each for each in (variant.options, variant.slugs) if each)
        is_picked = any(all(value.casefold() in words for _, value in each) for each in spellings)
        return variant.selected or variant.id in ids or is_picked

    return fits


def _by_code(page: Page) -> Callable[[Variant], bool]:
    found = (findings[0] for findings in (page.once(find_sku), page.once(find_gtin)) if findings)
    codes = {
        each.text.lstrip("0")
        for each in found
        if each.relevance >= ANSWERED and each.note not in (notes.SKU_SEVERAL, notes.BARCODE_SEVERAL)
    } - {""}
    return lambda variant: not codes.isdisjoint((variant.sku.lstrip("0"), variant.gtin.lstrip("0")))
