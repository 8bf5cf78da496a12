"""Commands that read the shop's products from a file, and write them to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import as_message, reason_of
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Category, CsvEncoding, Json, Where, Words
from shopcrawl.cli.shop.common import opened, show_misread, some_of, warn

if TYPE_CHECKING:
    from shopcrawl.shop.importing import Imported

Format = Literal[
    "csv", "xlsx", "jsonl", "heureka", "zbozi", "google", "shoptet", "shoptet-csv", "upgates", "woocommerce"
]
_MOST_WARNINGS = 100
_OF_SUPPLIERS = "Import is for your own products. To use a supplier's file as a source: shopcrawl add-feed FILE"
_SIGNS_OF_FEEDS = ("import.root", "import.no_products", "feed.doctype", "import.no_header", "import.compressed")


def import_file(
    file: Annotated[Path, typer.Argument(help="CSV, XLSX, or a Heureka, Zboží.cz, Google, Shoptet or Upgates feed.")],
    encoding: CsvEncoding = None,
    as_json: Json = False,
) -> None:
    """Read the shop's own products, match crawled pages to them and settle their values.

    A supplier's file is a source, and is added with add-feed.
    """
    from shopcrawl.shop.formats.importing import encoding_of, read_products
    from shopcrawl.shop.importing import import_products
    from shopcrawl.store import Store
    from shopcrawl.store.shop.waiting import standing
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    warnings: list[str] = []
    with _hinting_at_feeds():
        read_as = encoding_of(file, encoding)
    if encoding and not read_as:
        raise InputError("--encoding is for CSV; this file's format states its own")
    if read_as and read_as.sample:
        say(f"{read_as.notice} (--encoding NAME)", err=True)
    with _hinting_at_feeds(), Store(workspace.database_url) as store:
        result = import_products(store, workspace, read_products(file, warnings.append, read_as), warnings.append)
        with store.database.reading() as connection:
            counts = standing(connection)
        if as_json:
            show_json(vars(result) | counts | {"encoding": read_as and read_as.name} | _with_reasons(warnings))
            return
        for text in warnings[:_MOST_WARNINGS]:
            warn(text)
        if len(warnings) > _MOST_WARNINGS:
            warn(f"and {len(warnings) - _MOST_WARNINGS} more; --json lists them all")
        _hint_at_columns(warnings)
        if read_as and not read_as.sample:
            say(read_as.notice)
        show_import(result, counts)
        if result.new:
            say(_OF_SUPPLIERS)
        show_misread(store, workspace)


@contextmanager
def _hinting_at_feeds() -> Iterator[None]:
    """For a file that is refused because it is in a form that only suppliers' files may have."""
    try:
        yield
    except FileError as error:
        if as_message(error.cause).code in _SIGNS_OF_FEEDS:
            say(_OF_SUPPLIERS, err=True)
        raise


def show_import(result: "Imported", counts: dict[str, int]) -> None:
    total = result.new + result.changed + result.unchanged
    parts = f"{result.new} new, {result.changed} changed, {result.unchanged} unchanged"
    say(f"Imported {counted(total, 'product')}: {parts}.")
    for what, names in (("Categories", result.unknown_categories), ("Attributes", result.unknown_attributes)):
        if names:
            common = some_of([name for name, _ in names.most_common()])
            say(f"{what} that the catalog does not know, kept as they are: {common}")
    if result.unknown_categories or result.unknown_attributes:
        say("After crawling your sources, 'shopcrawl suggest' proposes what the catalog lacks.")
    if result.private_columns:
        say(f"Private, so left out of the platforms' feeds: {', '.join(result.private_columns)}")
        say("To publish a column: shopcrawl columns --publish NAME")
    if result.echoes:
        say(f"Unchanged since an export, so not taken as your own: {counted(result.echoes, 'value')}")
    say(f"Products with a crawled page: {counts['matched']} of {counts['products']}")
    if waiting := counts["proposed_matches"] + counts["doubted_values"]:
        say(f"Waiting for 'shopcrawl review': {waiting}")


def export(
    format: Annotated[Format | None, typer.Option(help="By default, that of the output's ending.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    into: Annotated[Path | None, typer.Option(metavar="FEED", help="Add the parameters to this XML feed.")] = None,
    category: Category = None,
    where: Where = None,
    words: Words = None,
    as_json: Json = False,
) -> None:
    """Write the shop's products with their settled values to a file."""
    from shopcrawl.shop.exporting import export_into, export_products
    from shopcrawl.shop.scope import Scope
    from shopcrawl.shop.search import parse_search

    if not (path := output or into):
        raise InputError("name the file to write with --output, or a feed to add to with --into")
    if into and format not in (None, "heureka", "zbozi", "shoptet"):
        raise InputError(f"--into keeps the feed's own XML, so it cannot write {format}")
    ending = path.suffix.lower().lstrip(".")
    if not into and not format and ending not in ("csv", "xlsx", "jsonl"):
        raise InputError(f"choose --format {', '.join(get_args(Format))}")
    warnings: list[str] = []
    with opened() as (store, workspace):
        scope = Scope(parse_search(workspace.catalog, category, where or ()), words or "")
        if into:
            count = export_into(store, workspace, into, path, warnings.append, scope=scope)
        else:
            count = export_products(store, workspace, format or ending, path, warnings.append, scope)
    for text in warnings:
        warn(text)
    _hint_at_columns(warnings)
    if as_json:
        show_json({"output": path, "products": count} | _with_reasons(warnings))
    else:
        say(f"Wrote {counted(count, 'product')} to {path}")


def _with_reasons(warnings: list[str]) -> dict[str, object]:
    return {"warnings": warnings, "reasons": list(map(reason_of, warnings))}


def _hint_at_columns(warnings: list[str]) -> None:
    if any(reason and reason["code"].startswith("columns.") for reason in map(reason_of, warnings)):
        say("To decide on a column: shopcrawl columns --publish NAME, --private NAME or --remove NAME", err=True)
