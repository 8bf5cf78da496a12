"""The products that a rival sells for less than the shop does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from shopcrawl.base.messages import Message
from shopcrawl.shop.prices.comparing import own_price, rival_price
from shopcrawl.shop.prices.settings import PriceSettings
from shopcrawl.store import Store
from shopcrawl.store.items import StoredItem
from shopcrawl.store.prices.offers import Offer, all_offers, product_chunks
from shopcrawl.store.shop.bulk import Row, seldom_collecting
from shopcrawl.store.shop.links import stored_items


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


class _Lead(NamedTuple):
    """An `Undercut` as far as its rank needs it. They sort by their first three fields."""

    has_dearer_rival: bool
    negative_percent: Decimal
    code: str
    name: str | None
    own_price: Decimal
    offers: list[tuple[Decimal, Offer]]


class Ranking:
    """Compares all products at once, and works out the details of only those that are asked for."""

    def __init__(self, store: Store, settings: PriceSettings) -> None:
        self._store, self._settings = store, settings
        self._leads, self._compared = list[_Lead](), 0
        self._notes, self._examples = Counter[Message](), dict[Message, str]()
        with store.database.reading() as connection, seldom_collecting():
            for products in product_chunks(connection):
                for key, offers in all_offers(connection, min(products), max(products)).items():
                    self._compare(products[key], offers)
        self._leads.sort()

    def __len__(self) -> int:
        return len(self._leads)

    def part(self, start: int = 0, stop: int | None = None) -> Comparison:
        leads = self._leads[start:stop]
        with self._store.database.reading() as connection:
            items = stored_items(connection, [_cheapest(each)[1].id for each in leads])
        left_out = [LeftOut(note, count, self._examples[note]) for note, count in self._notes.most_common()]
        missing = sorted(str(note.arguments["currency"]) for note in self._notes if note.code == "prices.no_rate")
        found = [_undercut(each, items) for each in leads]
        return Comparison(self._settings.currency, self._compared, found, left_out, missing)

    def _compare(self, product: Row, offers: list[Offer]) -> None:
        _, code, name, fields = product
        own, counted = own_price(fields, self._settings), []
        for offer in offers:
            price = rival_price(offer, fields, self._settings)
            if isinstance(price, Decimal) and isinstance(own, Decimal):
                counted.append((price, offer))
            elif isinstance(note := own if isinstance(price, Decimal) else price, Message):
                self._notes[note] += 1
                self._examples.setdefault(note, code)
        self._compared += bool(counted)
        if isinstance(own, Decimal) and (cheaper := {offer.domain for price, offer in counted if price < own}):
            lowest, has_dearer = min(counted)[0], any(offer.domain not in cheaper for _, offer in counted)
            self._leads.append(_Lead(has_dearer, -round(100 * (own - lowest) / lowest, 1), code, name, own, counted))


def compare_prices(store: Store, settings: PriceSettings) -> Comparison:
    return Ranking(store, settings).part()


def _cheapest(lead: _Lead) -> tuple[Decimal, Offer]:
    return min(lead.offers, key=lambda each: (each[0], each[1].url))


def _undercut(lead: _Lead, items: Mapping[int, StoredItem | None]) -> Undercut:
    lowest, best = _cheapest(lead)
    return Undercut(
        code=lead.code,
        name=lead.name,
        own_price=lead.own_price,
        lowest_price=lowest,
        percent=-lead.negative_percent,
        rivals=len({offer.domain for _, offer in lead.offers}),
        cheaper_rivals=len({offer.domain for price, offer in lead.offers if price < lead.own_price}),
        item=items[best.id],
        **{key: getattr(best, key) for key in ("domain", "url", "price", "currency", "availability", "seen_at")},
    )
