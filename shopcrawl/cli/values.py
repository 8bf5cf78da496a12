from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shopcrawl.cli.display import converted
from shopcrawl.cli.options import Json
from shopcrawl.terminal import say, show_json_list, show_table

if TYPE_CHECKING:
    from shopcrawl.store import StoredValue

MOST_ROWS = 2000


def values(
    domain: Annotated[str | None, typer.Argument(help="Only this site.")] = None,
    parameter: Annotated[str | None, typer.Option(help="Only this parameter.")] = None,
    status: Annotated[Literal["accepted", "review", "confirmed"] | None, typer.Option()] = None,
    as_json: Json = False,
) -> None:
    """List the stored values."""
    from shopcrawl.reports import plain_number
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    with Store(workspace.crawled_database_url) as store:
        store.sync_catalog(workspace.catalog)
        rows = store.values(domain, parameter, status)
        if as_json:
            show_json_list(asdict(row) | {"numbers": list(map(plain_number, row.numbers))} for row in rows)
        else:
            show_values(rows)


def show_values(rows: Iterable["StoredValue"]) -> None:
    shown = list(islice(rows, MOST_ROWS + 1))
    if not shown:
        say("No values.")
        return
    previous = [None, *(row.url for row in shown)]
    show_table(
        ("page", "parameter", "printed", "converted", "status"),
        (
            (
                row.url * (row.url != url),
                row.parameter,
                row.text,
                converted(row.numbers, row.unit, row.value),
                _status(row),
            )
            for row, url in zip(shown[:MOST_ROWS], previous, strict=False)
        ),
    )
    if len(shown) > MOST_ROWS:
        say(f"Only the first {MOST_ROWS} are shown; narrow the list, or use --json for all.")


def _status(row: "StoredValue") -> str:
    return f"review: {row.note}" if row.status == "review" and row.note else row.status
