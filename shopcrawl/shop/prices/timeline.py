"""One product's price and stock at each of its sources, over time."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from shopcrawl.base.messages import Message
from shopcrawl.shop.prices.comparing import is_rival, no_rate, own_price, rival_price
from shopcrawl.shop.prices.settings import PriceSettings
from shopcrawl.store import Store
from shopcrawl.store.items import StoredItem
from shopcrawl.store.prices.offers import current_offers
from shopcrawl.store.prices.points import Point, load_points
from shopcrawl.store.shop.products import product_by_code


@dataclass(frozen=True)
class Period:
    valid_from: datetime
    valid_until: datetime | None
    """None for the one that lasts."""
    price: Decimal | None
    currency: str | None
    availability: str | None
    converted: Decimal | None
    """In the shop's currency and with VAT."""
    note: Message | None
    """Why a price is not converted."""


@dataclass(frozen=True)
class Source:
    domain: str
    url: str
    item: StoredItem | None
    is_rival: bool
    seen_at: datetime
    note: Message | None
    """Why today's offer is not compared with the shop's price."""
    periods: list[Period]
    """The oldest first. A gap has none."""


@dataclass(frozen=True)
class Timeline:
    code: str
    name: str | None
    currency: str
    own_price: Decimal | None
    note: Message | None
    """Why there is no `own_price`."""
    sources: list[Source]


def timeline_of(store: Store, settings: PriceSettings, code: str) -> Timeline:
    with store.database.reading() as connection:
        product = product_by_code(connection, code)
        offers = current_offers(connection, [product.id])[product.id]
        points = load_points(connection, [offer.id for offer in offers])
    sources = []
    for offer in sorted(offers, key=lambda offer: offer.url):
        if periods := _periods(points[offer.id], settings, offer.domain):
            _, note = _parted(rival_price(offer, product.fields, settings))
            place = offer.domain, offer.url, StoredItem.from_row(offer)
            sources.append(Source(*place, is_rival(offer, product.fields, settings), offer.seen_at, note, periods))
    price, note = _parted(own_price(product.fields, settings))
    return Timeline(product.code, product.name, settings.currency, price, note, sources)


def _parted(price: Decimal | Message) -> tuple[Decimal | None, Message | None]:
    return (price, None) if isinstance(price, Decimal) else (None, price)


def _periods(points: list[Point], settings: PriceSettings, domain: str) -> list[Period]:
    periods = []
    for point, until in zip(points, [*(each.since for each in points[1:]), None], strict=True):
        _, since, price, currency, availability = point
        if price is not None or availability:
            converted = None if price is None else settings.comparable(price, currency, domain)
            note = no_rate(currency) if price is not None and converted is None else None
            periods.append(Period(since, until, price, currency, availability, converted, note))
    return periods
