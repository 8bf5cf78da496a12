from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_table

if TYPE_CHECKING:
    from shopcrawl.store import Store
    from shopcrawl.store.items import StoredItem
    from shopcrawl.workspace import Workspace

MOST_ROWS = 200
ItemKey = Annotated[
    str | None,
    typer.Option("--item", metavar="KEY", help="Only this variant or model of the page: its key or options."),
]


@contextmanager
def opened() -> Iterator[tuple["Store", "Workspace"]]:
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if not workspace.has_database:
        raise InputError("there is no database yet; run 'shopcrawl import FILE' or 'scrapy crawl DOMAIN'")
    with Store(workspace.database_url) as store:
        yield store, workspace


def warn(text: str) -> None:
    say(f"warning: {text}", err=True)


def show_misread(store: "Store", workspace: "Workspace") -> None:
    from shopcrawl.shop.crawling import misread_pages

    for domain, count in sorted(misread_pages(store, workspace.catalog).items()):
        say(
            f"To read {counted(count, 'page')} again in the product's category, before the next crawl does:"
            f" shopcrawl reextract {domain}"
        )


def show_some(headers: Sequence[str], rows: Iterable[Sequence[object]], most: int = MOST_ROWS) -> bool:
    """Returns whether there were any."""
    shown = list(islice(rows, most + 1))
    if shown:
        show_table(headers, shown[:most])
    if len(shown) > most:
        say(f"Only the first {most} are shown; narrow the list, or use --json for all.")
    return bool(shown)


def some_of(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def place(url: str | None, item: "StoredItem | None") -> str:
    """An address, and which of the page's items is meant."""
    return f"{url} [{item.label}]" if item else url or ""
