from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json_list, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import ItemKey, opened, place
from shopcrawl.cli.shop.prices import show_prices

if TYPE_CHECKING:
    from shopcrawl.shop.history import Entry


def history(
    subject: Annotated[str, typer.Argument(metavar="CODE|URL", help="A product of the shop, or a crawled page.")],
    parameter: Annotated[str | None, typer.Argument(help="Only this parameter.")] = None,
    item: ItemKey = None,
    prices: Annotated[bool, typer.Option("--prices", help="Each source's price and stock of a product.")] = False,
    as_json: Json = False,
) -> None:
    """Show how values have changed, where each version came from, and who decided what."""
    from shopcrawl.shop.history import history_of
    from shopcrawl.shop.refresh import refresh
    from shopcrawl.teaching.answers import parameter_key

    if prices:
        if parameter or item or "://" in subject:
            raise InputError("--prices takes only a product's code; for a page, use: shopcrawl history URL price")
        show_prices(subject, as_json)
        return
    with opened() as (store, workspace):
        refresh(store, workspace)
        key = parameter_key(parameter, workspace.catalog) if parameter else None
        entries = history_of(store, workspace.catalog, subject, key, item)
    if as_json:
        show_json_list(entry.plain() for entry in entries)
    elif entries:
        show_history(entries)
    else:
        say("No values.")
    if not (as_json or parameter or "/" in subject):
        say(f"Other shops' prices and stock: shopcrawl history {subject} --prices")


def show_history(entries: list["Entry"]) -> None:
    rows = (
        (
            each.parameter,
            f"{each.at:%Y-%m-%d %H:%M}",
            each.event,
            each.value,
            each.by or each.origin,
            place(each.url, each.item),
            each.note,
        )
        for each in entries
    )
    show_table(("parameter", "when (UTC)", "event", "value", "by", "page", "note"), rows)
