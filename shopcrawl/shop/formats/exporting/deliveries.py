"""The DELIVERY elements of an offer for Heureka or Zboží.cz."""

from collections.abc import Iterator

from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.comparers import DELIVERY_PARTS, HEUREKA, SAME_CARRIERS, Comparer
from shopcrawl.shop.formats.exporting.markup import element
from shopcrawl.shop.formats.exporting.offer_rules import PRICE
from shopcrawl.shop.formats.exporting.output import Notes
from shopcrawl.shop.formats.product import ShopProduct

MAX_DELIVERIES = 100
_OTHER_CODE = SAME_CARRIERS | {second: first for first, second in SAME_CARRIERS.items()}
_INCOMPLETE = message(
    "export.delivery_parts", "a DELIVERY needs a DELIVERY_ID, and a DELIVERY_PRICE that is a plain number"
)
_TWICE = message(
    "export.delivery_twice", "an offer may name each carrier once, and {limit} in all", limit=MAX_DELIVERIES
)


def deliveries(product: ShopProduct, comparer: Comparer, other: Comparer, notes: Notes) -> list[str]:
    """As imported from the comparer's own feed, or else from the other's."""
    # Products from an earlier release have no `rest`, and have the deliveries of either site as Heureka's.
    source = next((each for each in (comparer, other) if each.rest.key in product.fields), HEUREKA)
    ways = [_recoded(way, comparer) for way in source.deliveries.of(product) or ()]
    for cause in dict.fromkeys(_faults([way for way in ways if way], comparer)):
        notes.add(cause, product.code)
    parts = ("".join(element(tag, way[tag]) for tag in DELIVERY_PARTS if tag in way) for way in ways)
    return [f"<DELIVERY>{each}</DELIVERY>" for each in parts]


def _recoded(way: dict[str, str], comparer: Comparer) -> dict[str, str]:
    code = _OTHER_CODE.get(way.get("DELIVERY_ID", ""))
    return way | {"DELIVERY_ID": code} if code and code in comparer.carriers else way


def _faults(ways: list[dict[str, str]], comparer: Comparer) -> Iterator[Message]:
    carriers = [way["DELIVERY_ID"] for way in ways if way.get("DELIVERY_ID")]
    prices = (text for way in ways for text in (way.get("DELIVERY_PRICE", ""), way.get("DELIVERY_PRICE_COD") or "0"))
    if len(carriers) < len(ways) or not all(map(PRICE.fullmatch, prices)):
        yield _INCOMPLETE
    if len(set(carriers)) < len(carriers) or len(ways) > MAX_DELIVERIES:
        yield _TWICE
    for carrier in carriers:
        if carrier not in comparer.carriers:
            yield message(
                "export.delivery_carrier",
                "check that {platform} knows the carrier {carrier}",
                platform=comparer.name,
                carrier=carrier[:40],
            )
