"""The shop's side of 'shopcrawl values'."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import say
from shopcrawl.cli.display import converted
from shopcrawl.cli.shop.common import place, show_some

if TYPE_CHECKING:
    from shopcrawl.store.shop.search import Offer, SettledValue

_MOST_ROWS = 2000


def show_settled(values: Iterable["SettledValue"]) -> None:
    rows = (
        (
            each.code,
            each.name,
            each.parameter,
            converted(each.numbers, each.unit, each.value) or each.text,
            each.origin + (f"; review: {each.review}" if each.review else ""),
            place(each.url, each.item),
        )
        for each in values
    )
    if not show_some(("code", "name", "parameter", "value", "origin", "page"), rows, _MOST_ROWS):
        say("No values.")


def show_offers(offers: Iterable["Offer"]) -> None:
    rows = (
        (
            each.code,
            each.name,
            each.own_price,
            converted([each.price] if each.price else [], each.currency, None),
            each.availability,
            place(each.url, each.item),
        )
        for each in offers
    )
    if not show_some(("code", "name", "own price", "their price", "their stock", "page"), rows, _MOST_ROWS):
        say("No offers.")
