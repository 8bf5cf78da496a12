from decimal import Decimal
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, place, show_some

if TYPE_CHECKING:
    from shopcrawl.shop.prices.timeline import Timeline


def dearest(as_json: Json = False) -> None:
    """List your products that a rival sells for less, first those where you are the dearest of all."""
    from shopcrawl.shop.prices.dearest import compare_prices
    from shopcrawl.shop.prices.plain import plain
    from shopcrawl.shop.prices.settings import load_settings
    from shopcrawl.shop.refresh import refresh

    with opened() as (store, workspace):
        settings = load_settings(workspace)
        refresh(store, workspace)
        found = compare_prices(store, settings)
    if as_json:
        show_json(plain(found))
        return
    rows = (
        (
            each.code,
            each.name,
            _money(each.own_price, found.currency),
            _money(each.lowest_price, found.currency),
            f"{each.percent} %",
            f"{each.cheaper_rivals} of {each.rivals}",
            each.availability,
            place(each.url, each.item),
        )
        for each in found.products
    )
    show_some(("code", "name", "yours", "lowest", "dearer by", "cheaper rivals", "stock", "page"), rows)
    say(f"A rival is cheaper for {len(found.products)} of {counted(found.compared, 'compared product')}.")
    for note in found.left_out:
        say(f"{counted(note.offers, 'offer')} left out, as of {note.example}: {note.note}")


def show_prices(code: str, as_json: bool) -> None:
    from shopcrawl.shop.prices.plain import plain
    from shopcrawl.shop.prices.settings import load_settings
    from shopcrawl.shop.prices.timeline import timeline_of
    from shopcrawl.shop.refresh import refresh

    with opened() as (store, workspace):
        refresh(store, workspace)
        timeline = timeline_of(store, load_settings(workspace), code)
    if as_json:
        show_json(plain(timeline))
    else:
        _show_timeline(timeline)


def _show_timeline(timeline: "Timeline") -> None:
    say(timeline.note or f"Your price: {_money(timeline.own_price, timeline.currency)}")
    for source in timeline.sources:
        say(f"\n{place(source.url, source.item)}, last seen {source.seen_at:%Y-%m-%d %H:%M}. {source.note or ''}")
        rows = (
            (
                f"{each.valid_from:%Y-%m-%d %H:%M}",
                each.valid_until and f"{each.valid_until:%Y-%m-%d %H:%M}",
                _money(each.price, each.currency),
                _money(each.converted, timeline.currency) or each.note,
                each.availability,
            )
            for each in source.periods
        )
        show_table(("from (UTC)", "until", "price", "compared as", "stock"), rows)
    if not timeline.sources:
        say("No source has given a sure price or stock.")


def _money(amount: Decimal | None, currency: str | None) -> str:
    return "" if amount is None else f"{amount:.2f}".removesuffix(".00") + f" {currency or ''}".rstrip()
