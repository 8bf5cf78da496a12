"""A sheet's columns such as `Doprava: PPL`, which fill the DELIVERY of Heureka and Zboží.cz."""

from collections.abc import Callable

from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.comparers import DELIVERY_PARTS, HEUREKA, ZBOZI
from shopcrawl.shop.formats.headers import key, keys
from shopcrawl.shop.formats.own_prices import read_own_price
from shopcrawl.shop.formats.texts import printed, split

_CARRIERS = {key(code): code for code in HEUREKA.carriers | ZBOZI.carriers}


def carrier_of(title: str) -> str | None:
    """CESKA_POSTA for `Doprava: Česká pošta`."""
    prefix, _, name = title.partition(":")
    return _CARRIERS.get(key(name)) if key(prefix) in keys("delivery") else None


def delivery_fields(cells: dict[str, str], complain: Callable[[Message], None]) -> dict[str, str]:
    """By carrier, a cell with the price, and after a bar the price with cash on delivery."""
    ways = []
    for carrier, cell in cells.items():
        prices = [price for text in split(cell) if (price := _price(text))]
        if 0 < len(prices) == len(split(cell)) < len(DELIVERY_PARTS):
            ways.append(dict(zip(DELIVERY_PARTS, (carrier, *prices), strict=False)))
        else:
            complain(
                message(
                    "import.delivery_price",
                    "the delivery by {carrier} costs '{text}'; write 99, or 99 | 129 with cash on delivery",
                    carrier=carrier,
                    text=cell[:40],
                )
            )
    return HEUREKA.deliveries.field(ways) | ZBOZI.deliveries.field(ways) if ways else {}


def _price(text: str) -> str | None:
    if text == "0":
        return text
    # Words may set a condition, as in "free above 1500".
    price = read_own_price(text) if key(text).lstrip("0123456789") in ("", *keys("currencies")) else None
    return printed(price.numbers[0], ".") if price and not price.doubt and price.numbers[0] >= 0 else None
