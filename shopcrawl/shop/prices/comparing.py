"""Which prices may be set against each other, and why the others may not."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.page.address import host_of, is_under
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.extraction.values import Converted
from shopcrawl.shop.formats.importing.shoptet_offer import NET_PRICE
from shopcrawl.shop.formats.own_prices import read_own_price
from shopcrawl.shop.prices.settings import OWN, PriceSettings, currency_code
from shopcrawl.store.prices.offers import Offer
from shopcrawl.store.shop.bulk import Row

OUT_OF_STOCK = "OutOfStock"
_BARE = re.compile(r"[1-9][0-9]{0,8}(?:[.,][0-9]{1,2})?")
_NO_RIVAL = message("prices.no_rival", "The source is no rival.")
_NO_PRICE = message("prices.no_price", "The page has gone, prints no price, or its price is in doubt.")
_SOLD_OUT = message("prices.sold_out", "The offer is sold out.")
_NO_CURRENCY = message("prices.no_currency", "The page does not say which currency its price is in.")
_NO_OWN = message("prices.no_own_price", "The product was imported with no price.")
_UNCLEAR_OWN = message("prices.unclear_own_price", "The product's imported price or currency is not clear.")
_NET_OWN = message(
    "prices.net_own_price", "The product's imported price is without VAT; give 'add_vat' in data/prices.yaml."
)


def own_price(fields: Mapping[str, str], settings: PriceSettings) -> Decimal | Message:
    """The imported price in the shop's currency and with VAT, or why there is none."""
    if not (text := fields.get("price")):
        return _NO_OWN
    read = _read_own(text)
    named = currency_code(fields["currency"]) if "currency" in fields else None
    if not read or read.doubt or ("currency" in fields and not named) or len({read.unit, named} - {None}) > 1:
        return _UNCLEAR_OWN
    if fields.get(NET_PRICE) == text and OWN not in settings.add_vat:
        return _NET_OWN
    currency = read.unit or named or settings.currency
    return settings.comparable(read.numbers[0], currency, OWN) or no_rate(currency)


@lru_cache(maxsize=50_000)
def _read_own(text: str) -> Converted | None:
    """Most feeds give a bare number, which needs none of the care that a page's text does."""
    if _BARE.fullmatch(text):
        return Converted((Decimal(text.replace(",", ".")),))
    return read_own_price(text, typed=True)


def is_rival(offer: Row | Offer, fields: Mapping[str, str], settings: PriceSettings) -> bool:
    """A supplier's feed or a PDF sells nothing to the shop's customers, and the shop's own site may be a source."""
    if is_feed(offer.domain) or offer.pdf_digest or offer.domain in settings.not_rivals:
        return False
    own = fields.get("url", "")
    return not (offer.domain in own and is_under(host_of(own), offer.domain))


def rival_price(offer: Row | Offer, fields: Mapping[str, str], settings: PriceSettings) -> Decimal | Message:
    """What a customer would pay there today, in the shop's currency, or why the offer does not count."""
    if not is_rival(offer, fields, settings):
        return _NO_RIVAL
    if not offer.price:
        return _NO_PRICE
    if datetime.now(UTC) - offer.seen_at > timedelta(days=settings.stale_days):
        return message("prices.stale", "The page was last seen over {days} days ago.", days=settings.stale_days)
    if offer.availability == OUT_OF_STOCK:
        return _SOLD_OUT
    return settings.comparable(offer.price, offer.currency, offer.domain) or no_rate(offer.currency)


def no_rate(currency: str | None) -> Message:
    if currency is None:
        return _NO_CURRENCY
    return message("prices.no_rate", "There is no rate for {currency} in data/prices.yaml.", currency=currency)
