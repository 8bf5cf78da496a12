"""Reads a product in the markup as flat records, one for each of its offers and variants."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from shopcrawl.base.messages import Message
from shopcrawl.extraction.page.markup import Thing, each, text_of, things_in
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.values import find_prices, parse_amount, read_availability, valid_gtin

_MOST_OFFERS = 300
_PLAIN_AMOUNT = re.compile(r"[0-9]{1,12}(?:\.(?:[0-9]{1,2}|[0-9]{4,20}))?")
_THREE_DECIMALS = re.compile(r"[0-9]{1,12}\.[0-9]{3}")
_OTHER_PRICE_TYPE = re.compile(r"list|strike|srp|minimum|invoice|regular|installment|subscription|fee", re.IGNORECASE)
_CONDITIONS = ("validForMemberTier", "billingDuration", "billingIncrement", "eligibleCustomerType")
_SECOND_HAND = re.compile(r"used|refurbished|damaged", re.IGNORECASE)
_GTINS = ("gtin13", "gtin", "gtin12", "gtin14", "gtin8", "ean", "isbn")


@dataclass(frozen=True)
class DeclaredOffer:
    """One offer as the markup gives it, not yet checked against what the page shows."""

    name: str = ""
    amounts: tuple[Decimal, ...] = ()
    """The readings of the price, likeliest first: 1.299 has two."""
    price_doubt: Message | None = None
    currency: str | None = None
    availability: str | None = None
    sku: str = ""
    offer_sku: str = ""
    other_code: str = ""
    mpn: str = ""
    gtin: str = ""
    brand: str = ""
    description: str = ""
    image: str = ""
    url: str = ""
    options: str = ""
    """The size, colour and so on of a variant."""
    second_hand: bool = False
    has_siblings: bool = False
    """Whether it is one of several variants or offers."""


def offers_of(product: Thing) -> list[DeclaredOffer]:
    parent = next(
        (_described(group, DeclaredOffer()) for group in things_in(product.get("isVariantOf"))), DeclaredOffer()
    )
    base = _described(product, parent)
    variants = things_in(product.get("hasVariant"))
    of_variants = (claim for variant in variants for claim in _offered(variant, _described(variant, base)))
    claims = list(islice(of_variants if variants else _offered(product, base), _MOST_OFFERS))
    return [replace(claim, has_siblings=len(claims) > 1) for claim in claims]


def offer_in_meta(meta: dict[str, str]) -> DeclaredOffer:
    """The offer in Open Graph's product tags."""

    def tag(*names: str) -> str:
        return next(filter(None, (meta.get(f"{space}:{name}") for name in names for space in ("product", "og"))), "")

    return DeclaredOffer(
        amounts=_amounts(tag("sale_price:amount")) or _amounts(tag("price:amount")),
        currency=_currency(tag("price:currency", "sale_price:currency")),
        availability=read_availability(tag("availability")),
        other_code=tag("retailer_item_id", "sku"),
        gtin=valid_gtin(tag("ean", "upc", "gtin", "isbn")) or "",
        brand=tag("brand"),
    )


def _described(thing: Thing, parent: DeclaredOffer) -> DeclaredOffer:
    return replace(
        parent,
        name=text_of(thing.get("name")) or parent.name,
        sku=text_of(thing.get("sku")) or parent.sku,
        other_code=text_of(thing.get("productID")).removeprefix("sku:") or text_of(thing.get("mpn")),
        mpn=text_of(thing.get("mpn")),
        gtin=_gtin(thing),
        brand=text_of(thing.get("brand")) or text_of(thing.get("manufacturer")) or parent.brand,
        description=text_of(thing.get("description")) or parent.description,
        image=_image(thing.get("image")) or parent.image,
        url=text_of(thing.get("url")),
        options=" ".join(text_of(thing.get(key)) for key in ("size", "color", "material", "pattern")),
    )


def _offered(product: Thing, base: DeclaredOffer) -> Iterator[DeclaredOffer]:
    # Careless microdata puts the price right on the product.
    for outer in things_in(product.get("offers") or product.get("offer")) or [product]:
        for offer in things_in(outer.get("offers")) or [outer]:
            price, doubt = _price(offer)
            item = next(iter(things_in(offer.get("itemOffered"))), offer)
            currencies = (thing.get("priceCurrency") for thing in (price, offer, outer, product))
            yield replace(
                base,
                amounts=_amounts(price.get("price")) or _amounts(price.get("lowPrice") or price.get("minPrice")),
                price_doubt=doubt,
                currency=_currency(text_of(next(filter(None, currencies), None))),
                availability=read_availability(text_of(offer.get("availability") or outer.get("availability"))),
                offer_sku=text_of(offer.get("sku") or item.get("sku")),
                gtin=_gtin(offer) or _gtin(item) or base.gtin,
                url=text_of(offer.get("url")) or base.url,
                options=f"{base.options} {'' if item is product else text_of(item.get('name'))}",
                second_hand=bool(_SECOND_HAND.search(text_of(offer.get("itemCondition")))),
            )


def _price(offer: Thing) -> tuple[Thing, Message | None]:
    """The thing that holds the price which anyone pays, and what speaks against it."""
    specifications = [one for one in things_in(offer.get("priceSpecification")) if _is_for_anyone(one)]
    net = [one for one in specifications if str(one.get("valueAddedTaxIncluded")).lower().endswith("false")]
    net_amounts = {_amounts(one.get("price")) for one in net}
    priced = [one for one in (offer, *specifications) if _amounts(one.get("price"))]
    if gross := [one for one in priced if _amounts(one.get("price")) not in net_amounts]:
        return gross[0], None
    if priced:
        return priced[0], notes.PRICE_NET_IN_MARKUP
    ranged = _amounts(offer.get("lowPrice")) != _amounts(offer.get("highPrice"))
    return offer, notes.PRICE_LOWEST if ranged else None


def _is_for_anyone(specification: Thing) -> bool:
    per_measure = any(
        text_of(quantity.get("unitCode") or quantity.get("unitText")) not in ("", "C62", "H87", "EA")
        for quantity in things_in(specification.get("referenceQuantity"))
    )
    return not (
        per_measure
        or "DeliveryChargeSpecification" in specification["@type"]
        or any(key in specification for key in _CONDITIONS)
        or _OTHER_PRICE_TYPE.search(text_of(specification.get("priceType")))
    )


def _amounts(value: Any) -> tuple[Decimal, ...]:
    """The possible readings of a price. Zero stands for an unknown price, and gives none."""
    text = text_of(value)[:60]
    if _PLAIN_AMOUNT.fullmatch(text):
        readings = [Decimal(text)]
    elif _THREE_DECIMALS.fullmatch(text):
        readings = [Decimal(text), Decimal(text.replace(".", ""))]
    else:
        readings = [price.amount for price in find_prices(text, None)[:1]] or [parse_amount(text, None) or Decimal()]
    return tuple(filter(None, readings))


def _currency(text: str) -> str | None:
    if len(text) == 3 and text.isascii() and text.isalpha():
        return text.upper()
    return next((price.currency for price in find_prices(f"1,00 {text[:10]}", None)), None)


def _gtin(thing: Thing) -> str:
    codes = (valid_gtin(text_of(value)) for key in _GTINS for value in each(thing.get(key)))
    return next(filter(None, codes), "")


def _image(value: Any) -> str:
    first = next(iter(each(value)), None)
    return text_of(first.get("contentUrl") or first.get("url") if isinstance(first, dict) else first)
