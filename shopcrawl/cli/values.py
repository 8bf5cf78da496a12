from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import reason_of
from shopcrawl.base.terminal import say, show_json_list, show_table
from shopcrawl.cli.display import converted
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import place
from shopcrawl.cli.shop.search import show_offers, show_settled

if TYPE_CHECKING:
    from shopcrawl.store import StoredValue

MOST_ROWS = 2000
Of = Literal["pages", "shop", "offers"]


def values(
    domain: Annotated[str | None, typer.Argument(help="Only this site.")] = None,
    parameter: Annotated[str | None, typer.Option(help="Only this parameter.")] = None,
    status: Annotated[Literal["accepted", "review", "confirmed"] | None, typer.Option()] = None,
    category: Annotated[str | None, typer.Option(help="Search this category and those under it.")] = None,
    where: Annotated[list[str] | None, typer.Option(help='Search by a value: "weight<0,5 kg". Repeatable.')] = None,
    of: Annotated[Of | None, typer.Option(help="Pages' values, the shop's settled ones, or others' offers.")] = None,
    items: Annotated[bool, typer.Option("--items", help="All variants and models, not only the one shown.")] = False,
    as_json: Json = False,
) -> None:
    """List the stored values. Once the shop's products are imported, a search finds those, unless it names a site."""
    from shopcrawl.shop.refresh import refresh
    from shopcrawl.shop.search import parse_search
    from shopcrawl.store import Store
    from shopcrawl.store.shop import search as found
    from shopcrawl.store.shop.products import has_products
    from shopcrawl.store.shop.settled import NEVER_SETTLED
    from shopcrawl.teaching.answers import parameter_key
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    search = parse_search(workspace.catalog, category, where or ())
    is_search = bool(category or where)
    if (of == "shop" and domain) or (of in ("shop", "offers") and status):
        raise InputError("a site and --status narrow only the pages' values")
    if items and of not in (None, "pages"):
        raise InputError("--items widens only the pages' values")
    with Store(workspace.crawled_database_url) as store:
        store.sync_catalog(workspace.catalog)
        if parameter and parameter not in store.parameter_keys():
            parameter = parameter_key(parameter, workspace.catalog)
        search = replace(search, parameter=parameter, domain=domain, status=status, items=items)
        if of is None:
            of = "shop" if is_search and not (domain or status or items) and has_products(store.database) else "pages"
        if of == "pages":
            listed = store.values(domain, parameter, status, items=items)
            rows = found.page_values(store.database, search) if is_search else listed
            _show(rows, show_values, as_json)
            return
        if any(each.parameter in NEVER_SETTLED for each in search.conditions):
            raise InputError(f"only pages are searched by {', '.join(NEVER_SETTLED)}; add --of pages")
        refresh(store, workspace)
        if of == "shop":
            _show(found.settled_values(store.database, search), show_settled, as_json)
        else:
            _show(found.offers(store.database, search), show_offers, as_json)


def _show(rows: Iterable[Any], show: Callable[[Iterable[Any]], None], as_json: bool) -> None:
    if as_json:
        show_json_list(map(_plain_row, rows))
    else:
        show(rows)


def _plain_row(row: object) -> dict[str, object]:
    cells = vars(row)
    plain = {key: _plain(cell) for key, cell in cells.items()}
    return plain | {"reason": reason_of(cells["note"])} if "note" in cells else plain


def _plain(cell: object) -> object:
    from shopcrawl.extraction.reports import plain_number
    from shopcrawl.store.items import StoredItem

    if isinstance(cell, StoredItem):
        return cell.plain()
    if isinstance(cell, tuple):
        return list(map(_plain, cell))
    return plain_number(cell) if isinstance(cell, Decimal) else cell


def show_values(rows: Iterable["StoredValue"]) -> None:
    shown = list(islice(rows, MOST_ROWS + 1))
    if not shown:
        say("No values.")
        return
    places = [place(row.url, row.item) for row in shown]
    show_table(
        ("page", "parameter", "printed", "converted", "status"),
        (
            (
                here * (here != previous),
                row.parameter,
                row.text,
                converted(row.numbers, row.unit, row.value),
                _status(row),
            )
            for row, here, previous in zip(shown[:MOST_ROWS], places, [None, *places], strict=False)
        ),
    )
    if len(shown) > MOST_ROWS:
        say(f"Only the first {MOST_ROWS} are shown; narrow the list, or use --json for all.")


def _status(row: "StoredValue") -> str:
    return f"review: {row.note}" if row.status == "review" and row.note else row.status
