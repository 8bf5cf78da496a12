"""Other shops' prices of the shop's products."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query

from shopcrawl.shop.prices.dearest import Ranking
from shopcrawl.shop.prices.settings import load_settings
from shopcrawl.shop.prices.timeline import timeline_of
from shopcrawl.shop.refresh import refresh
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.studio.api.models import Answer, Noted, Number, Question, Text
from shopcrawl.studio.api.queries import OfItem, Paged

router = APIRouter()


class PriceQuestion(Question):
    code: Text
    """The shop's code of the product."""


class PricePeriod(Noted):
    note: str | None
    """Why the price is not converted."""
    valid_from: datetime
    valid_until: datetime | None
    """Null for the period that lasts."""
    price: Number | None
    currency: str | None
    availability: str | None
    converted: Number | None
    """In the shop's currency and with VAT."""


class PriceSource(Noted, OfItem):
    note: str | None
    """Why today's offer is not compared with the shop's price."""
    domain: str
    url: str
    is_rival: bool
    seen_at: datetime
    periods: list[PricePeriod]
    """The oldest first. None covers a time when the page was gone or in doubt."""


class Prices(Noted):
    note: str | None
    """Why there is no `own_price`."""
    code: str
    name: str | None
    currency: str
    """The shop's."""
    own_price: Number | None
    sources: list[PriceSource]


class Undercut(OfItem):
    code: str
    name: str | None
    own_price: Number
    lowest_price: Number
    """In the shop's currency and with VAT."""
    percent: Number
    """By how much the shop's price is higher."""
    rivals: int
    cheaper_rivals: int
    domain: str
    """The cheapest rival. The fields that follow are of its offer."""
    url: str
    price: Number
    currency: str
    availability: str | None
    seen_at: datetime


class LeftOut(Noted):
    note: str
    """Why these offers are not compared."""
    offers: int
    example: str
    """The code of one such product."""


class Dearest(Answer):
    currency: str
    compared: int
    """Products with a price of their own and a rival's."""
    products: list[Undercut]
    left_out: list[LeftOut]
    missing_rates: list[str]
    next_offset: int | None
    """Null on the last page."""


@router.get("/api/prices")
def product_prices(asked: Annotated[PriceQuestion, Query()], workspace: FreshWorkspace, store: OpenStore) -> Prices:
    """One product's price and stock at each source over time, as `shopcrawl history CODE --prices` gives them."""
    settings = load_settings(workspace)
    refresh(store, workspace)
    return Prices.model_validate(timeline_of(store, settings, asked.code))


@router.get("/api/dearest")
def list_dearest(asked: Annotated[Paged, Query()], workspace: FreshWorkspace, store: OpenStore) -> Dearest:
    """The products that a rival sells for less, as `shopcrawl dearest` lists them."""
    settings = load_settings(workspace)
    refresh(store, workspace)
    ranking, end = Ranking(store, settings), asked.offset + asked.limit
    found = vars(ranking.part(asked.offset, end))
    return Dearest.model_validate(found | {"next_offset": end if end < len(ranking) else None})
