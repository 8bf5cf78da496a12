"""An item of a Google Merchant feed, in RSS or Atom."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.page.labels import label_stem
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.importing.layout import slot_name
from shopcrawl.shop.formats.importing.slots import measured
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.kept import GOOGLE_PLACES, GooglePlace
from shopcrawl.shop.formats.notices import at_line
from shopcrawl.shop.formats.product import MEASURES, SECTION, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean, name_key

_TEXTS = ("color", "material", "size")
_MEASURES = {f"product_{slot}": slot for slot in MEASURES} | {"shipping_weight": "package_weight"}
_QUANTITY = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?([a-z]{1,3})")
_PRICE = re.compile(r"(.*[0-9])\s*([A-Z]{3})")


def google_product(item: Node) -> ShopProduct:
    """As a supplier's entry."""
    # Atom's own id, which is a URI, may stand beside Google's.
    codes = sorted(filter(None, (clean(each.content) for each in item.all("ID"))), key=lambda code: ":" in code)
    return ShopProduct(
        codes[0] if codes else "",
        name=item.text("TITLE"),
        gtin=item.text("GTIN"),
        brand=item.text("BRAND"),
        mpn=item.text("MPN"),
        category=item.text("PRODUCT_TYPE"),
        attributes=tuple(attribute for _, attribute in _attributes(item)),
        fields={key: text for key in ("price", "availability") if (text := item.text(key.upper()))},
        place=at_line(item.line),
    )


def own_google_product(item: Node) -> ShopProduct:
    """As the shop's own, with its offer and with the places that its attributes go back to."""
    product, found = google_product(item), list(_attributes(item))
    sections = defaultdict(set)
    for _, each in found:
        sections[name_key(each.name)].add(each.options.get(SECTION))
    attributes = []
    places: dict[str, GooglePlace] = {}
    for tag, each in found:
        section = each.options.get(SECTION, "")
        # The weight of the battery or of the box must not pass for that of the product.
        is_apart = section and (
            len(sections[name_key(each.name)]) > 1 or _is_packaging(section) or _is_of_part(each.name, section, product)
        )
        name = f"{section}: {each.name}" if is_apart else each.name
        attributes.append(replace(each, name=name, options={}, from_platform=True))
        places.setdefault(name, GooglePlace(tag=tag, name=each.name if is_apart else "", section=section))
    fields = product.fields | _offer(item) | GOOGLE_PLACES.field(places)
    return replace(product, attributes=merged(attributes), fields=fields)


def _attributes(item: Node) -> Iterator[tuple[str, Attribute]]:
    """Each with its own tag, which a detail lacks."""
    for tag in _TEXTS:
        if text := item.text(tag.upper()):
            yield tag, Attribute(slot_name(tag), (text,))
    for tag, slot in _MEASURES.items():
        if (text := item.text(tag.upper())) and (measure := _measure(slot, text)):
            yield tag, measure
    for detail in item.all("PRODUCT_DETAIL"):
        if (name := detail.text("ATTRIBUTE_NAME")) and (value := detail.text("ATTRIBUTE_VALUE")):
            section = detail.text("SECTION_NAME")
            yield "", Attribute(name, (value,), {SECTION: section} if section else {})
        elif name:
            detail.text("SECTION_NAME")  # With no value, nothing is lost.


def _measure(slot: str, text: str) -> Attribute | None:
    """The format has a decimal point and no groups of digits, so `1.250 kg` is sure."""
    if quantity := _QUANTITY.fullmatch(text):
        return measured(slot_name(slot, quantity[2]), quantity[1], {})
    return Attribute(slot_name(slot), (text,))


def _is_packaging(section: str) -> bool:
    return any(word.startswith(tuple(folded_words("page", "packaging"))) for word in fold(section).split())


def _is_of_part(name: str, section: str, product: ShopProduct) -> bool:
    """Whether a general name such as Weight stands under a part such as Battery, and the product is no battery."""
    part, label = listed("parts").search(fold(section)), label_stem(name.partition("(")[0].strip())
    if not part or fold(product.name or "").startswith(part[0]):
        return False
    return bool(listed("generic").fullmatch(label) or listed("amounts").fullmatch(label))


def _offer(item: Node) -> dict[str, str]:
    price = (_is_on_sale(item) and item.text("SALE_PRICE")) or item.text("PRICE")
    parts = _PRICE.fullmatch(price or "")
    found = {
        "price": parts[1] if parts else price,
        "currency": parts[2] if parts else None,
        "url": item.text("LINK") or next((link.attributes.get("href") for link in item.all("LINK")), None),
        "description": item.text("DESCRIPTION", "SUMMARY"),
        "image": item.text("IMAGE_LINK"),
        "heureka.group": item.text("ITEM_GROUP_ID"),
    }
    return {key: clean(text) for key, text in found.items() if text}


def _is_on_sale(item: Node) -> bool:
    """A sale with no dates holds at all times."""
    if not (period := item.text("SALE_PRICE_EFFECTIVE_DATE")):
        return True
    try:
        start, end = (datetime.fromisoformat(each.strip()) for each in period.split("/"))
    except ValueError:
        return False
    return start.replace(tzinfo=start.tzinfo or UTC) <= datetime.now(UTC) <= end.replace(tzinfo=end.tzinfo or UTC)
