"""The products that a rival sells for less than the shop does."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from shopcrawl.base.messages import Message
from shopcrawl.shop.prices.comparing import own_price, rival_price
from shopcrawl.shop.prices.settings import PriceSettings
from shopcrawl.store import Store
from shopcrawl.store.items import StoredItem
from shopcrawl.store.prices.offers import current_offers, product_chunks
from shopcrawl.store.shop.bulk import Row


@dataclass(frozen=True, slots=True)
class Undercut:
    """A product, and its cheapest rival's offer."""

    code: str
    name: str | None
    own_price: Decimal
    lowest_price: Decimal
    percent: Decimal
    """By how much the shop's price is higher."""
    rivals: int
    cheaper_rivals: int
    domain: str
    url: str
    item: StoredItem | None
    price: Decimal
    """As the rival gives it, in `currency`."""
    currency: str
    availability: str | None
    seen_at: datetime


@dataclass(frozen=True)
class LeftOut:
    note: Message
    offers: int
    example: str
    """The code of one such product."""


@dataclass(frozen=True)
class Comparison:
    currency: str
    compared: int
    """Products with a price of their own and a rival's."""
    products: list[Undercut]
    """First those that every rival undercuts; then by `percent`, the highest first."""
    left_out: list[LeftOut]
    missing_rates: list[str]


def compare_prices(store: Store, settings: PriceSettings) -> Comparison:
    found, compared, notes, examples = [], 0, Counter[Message](), dict[Message, str]()
    with store.database.reading() as connection:
        for products in product_chunks(connection):
            for key, offers in current_offers(connection, products).items():
                product, counted = products[key], []
                own = own_price(product.fields, settings)
                for offer in offers:
                    price = rival_price(offer, product.fields, settings)
                    if isinstance(price, Decimal) and isinstance(own, Decimal):
                        counted.append((price, offer))
                    elif isinstance(note := own if isinstance(price, Decimal) else price, Message):
                        notes[note] += 1
                        examples.setdefault(note, product.code)
                compared += bool(counted)
                if isinstance(own, Decimal) and any(price < own for price, _ in counted):
                    found.append(_undercut(product, own, counted))
    found.sort(key=lambda each: (each.cheaper_rivals < each.rivals, -each.percent, each.code))
    left_out = [LeftOut(note, count, examples[note]) for note, count in notes.most_common()]
    missing = sorted(str(note.arguments["currency"]) for note in notes if note.code == "prices.no_rate")
    return Comparison(settings.currency, compared, found, left_out, missing)


def _undercut(product: Row, own: Decimal, offers: list[tuple[Decimal, Row]]) -> Undercut:
    lowest, best = min(offers, key=lambda each: (each[0], each[1].url))
    return Undercut(
        code=product.code,
        name=product.name,
        own_price=own,
        lowest_price=lowest,
        percent=round(100 * (own - lowest) / lowest, 1),
        rivals=len({offer.domain for _, offer in offers}),
        cheaper_rivals=len({offer.domain for price, offer in offers if price < own}),
        item=StoredItem.from_row(best),
        **{key: getattr(best, key) for key in ("domain", "url", "price", "currency", "availability", "seen_at")},
    )
