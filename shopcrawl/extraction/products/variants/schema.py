"""Variants in schema.org markup: a ProductGroup, products that point to one, or a product's several offers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import Markup, Thing, text_of, things_in
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.declared_offers import DeclaredOffer, offers_of
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.variants.axes import label_for
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import with_telling_options

_PROPERTIES = ("color", "size", "material", "pattern")
_MOST_REPEATS = 3
_VARIANT_IN_URL = re.compile(r"[?&]variant(?:_?id)?=(\w+)", re.IGNORECASE)
_MEASURES = ("weight", "width", "height", "depth")
_UNIT_CODES = {"KGM": "kg", "GRM": "g", "LBR": "lb", "ONZ": "oz", "MMT": "mm", "CMT": "cm", "MTR": "m", "INH": "in"}


def in_markup(page: Page) -> Iterator[Source]:
    for own in page.once(Declared).own:
        name, members = _family(page, own[0])
        # Apps repeat a product in markup of their own, so only their options make namesakes variants.
        are_siblings = len({tuple(text_of(each.get(key)) for key in _PROPERTIES) for each in own}) == len(own)
        for products in [members] if members else [own] if are_siblings else [[each] for each in own[:_MOST_REPEATS]]:
            found = (variant for each in products for variant in _variants(each, page.language))
            variants = list(islice(found, MOST_VARIANTS + 1))
            if len(variants) > 1:
                yield Source("markup", with_telling_options(variants), name=name)


def _family(page: Page, first: Thing) -> tuple[str, list[Thing]]:
    """The name of the group that a product belongs to, and all its members."""
    group = next(iter(things_in(first.get("isVariantOf"))), first)
    ids = _group_ids(first) | _ids_of(group)
    pointing = (thing for thing in page.once(Markup).things() if thing is not group and _group_ids(thing) & ids)
    members = [*things_in(group.get("hasVariant")), *things_in(group.get("model")), *pointing]
    members = list({id(each): each for each in members}.values())[: MOST_VARIANTS + 1]
    # A group of colours may hold a group of sizes for each.
    members = list(islice((one for each in members for one in _members_of(each)), 2 * MOST_VARIANTS))
    members = [each for each in members if "offers" in each or "sku" in each or any(key in each for key in _PROPERTIES)]
    return text_of(group.get("name")), members


def _members_of(member: Thing) -> list[Thing]:
    shared = {key: member[key] for key in _PROPERTIES if key in member}
    return [shared | each for each in things_in(member.get("hasVariant"))[: MOST_VARIANTS + 1]] or [member]


def _ids_of(group: Thing) -> set[object]:
    return {id(group), text_of(group.get("@id")), text_of(group.get("productGroupID"))} - {""}


def _group_ids(product: Thing) -> set[object]:
    """Whatever names the group that a product says it is in."""
    group = product.get("isVariantOf")
    named = {text_of(product.get("inProductGroupWithID")), group if isinstance(group, str) else ""} - {""}
    return set[object](named).union(*map(_ids_of, things_in(group)))


def _variants(product: Thing, language: str | None) -> list[Variant]:
    """One for the product, or one for each offer where its offers are of different things."""
    outer = things_in(product.get("offers"))
    offers = [offer for each in outer for offer in things_in(each.get("offers")) or [each]]
    offers = [offer for offer in offers if _is_for_one_piece(offer)]
    whole = _variant(product, product, language)
    if len(offers) < 2 or len({text_of(offer.get("seller")) for offer in offers}) > 1:
        return [whole]
    parts = []
    for offer in offers[: MOST_VARIANTS + 1]:
        item = next((each for each in things_in(offer.get("itemOffered")) if each is not product), {})
        # The product's own codes and picture are at best those of one of its offers.
        described = {**offer, **item, "offers": offer, "priceCurrency": outer[0].get("priceCurrency")}
        if not offers_of(described)[0].second_hand:
            part = _variant(described, described, language)
            parts.append(replace(part, options=tuple((dict(whole.options) | dict(part.options)).items())))
    parts = [part for part in parts if part.currency in (None, parts[0].currency)]
    return parts if len({(part.name, part.sku, part.gtin, part.options, part.url) for part in parts}) > 1 else [whole]


def _is_for_one_piece(offer: Thing) -> bool:
    least = (text_of(each.get("minValue") or each.get("value")) for each in things_in(offer.get("eligibleQuantity")))
    return all(each in ("", "0", "1") for each in least) and "includesObject" not in offer


def _variant(product: Thing, offered: Thing, language: str | None) -> Variant:
    alone = {key: value for key, value in offered.items() if key not in ("isVariantOf", "hasVariant")}
    claims = offers_of(alone) or [DeclaredOffer()]
    claim = next((each for each in claims if not each.second_hand), claims[0])
    is_one_price = len({each.amounts for each in claims if each.currency == claim.currency}) == 1
    options = [(label_for(key, language), text_of(product.get(key))) for key in _PROPERTIES]
    options += [(text_of(each.get("name")), _measure(each)) for each in things_in(product.get("additionalProperty"))]
    measures = [(key, _measure(each)) for key in _MEASURES for each in things_in(product.get(key))]
    return Variant(
        options=tuple((label, value) for label, value in options if label and value),
        id=found[1] if (found := _VARIANT_IN_URL.search(claim.url)) else "",
        name=claim.name,
        sku=claim.sku or claim.offer_sku,
        gtin=claim.gtin,
        mpn=text_of(product.get("mpn")),
        price=claim.amounts[0] if claim.amounts and is_one_price else None,
        price_doubt=claim.price_doubt,
        currency=claim.currency,
        availability=claim.availability,
        image=claim.image,
        url=claim.url,
        rows=tuple(Row(label_for(key, language), value) for key, value in measures if value.strip("0. ")[:1].isdigit()),
    )


def _measure(thing: Thing) -> str:
    code = text_of(thing.get("unitCode"))
    return f"{text_of(thing.get('value'))} {text_of(thing.get('unitText')) or _UNIT_CODES.get(code, '')}".strip()
