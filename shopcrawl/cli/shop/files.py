from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, show_misread, some_of, warn

if TYPE_CHECKING:
    from shopcrawl.shop.importing import Imported

Format = Literal["csv", "xlsx", "jsonl", "heureka", "shoptet", "woocommerce"]
_MOST_WARNINGS = 100


def import_file(
    file: Annotated[Path, typer.Argument(help="CSV, XLSX, or a Heureka, Zboží.cz or Shoptet feed.")],
    as_json: Json = False,
) -> None:
    """Read the shop's own products, match crawled pages to them and settle their values."""
    from shopcrawl.shop.formats.importing import read_products
    from shopcrawl.shop.importing import import_products
    from shopcrawl.store import Store
    from shopcrawl.store.shop.waiting import standing
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    warnings: list[str] = []
    with Store(workspace.database_url) as store:
        result = import_products(store, workspace, read_products(file, warnings.append), warnings.append)
        with store.database.reading() as connection:
            counts = standing(connection)
        if as_json:
            show_json(vars(result) | counts | {"warnings": warnings})
            return
        for text in warnings[:_MOST_WARNINGS]:
            warn(text)
        if len(warnings) > _MOST_WARNINGS:
            warn(f"and {len(warnings) - _MOST_WARNINGS} more; --json lists them all")
        show_import(result, counts)
        show_misread(store, workspace)


def show_import(result: "Imported", counts: dict[str, int]) -> None:
    total = result.new + result.changed + result.unchanged
    parts = f"{result.new} new, {result.changed} changed, {result.unchanged} unchanged"
    say(f"Imported {counted(total, 'product')}: {parts}.")
    for what, names in (("Categories", result.unknown_categories), ("Attributes", result.unknown_attributes)):
        if names:
            common = some_of([name for name, _ in names.most_common()])
            say(f"{what} that the catalog does not know, kept as they are: {common}")
    say(f"Products with a crawled page: {counts['matched']} of {counts['products']}")
    if waiting := counts["proposed_matches"] + counts["doubted_values"]:
        say(f"Waiting for 'shopcrawl review': {waiting}")


def export(
    format: Annotated[Format | None, typer.Option(help="By default, that of the output's ending.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    into: Annotated[Path | None, typer.Option(metavar="FEED", help="Add the parameters to this XML feed.")] = None,
    as_json: Json = False,
) -> None:
    """Write all the shop's products with their settled values to a file."""
    from shopcrawl.shop.exporting import export_into, export_products

    if not (path := output or into):
        raise InputError("name the file to write with --output, or a feed to add to with --into")
    if into and format not in (None, "heureka", "shoptet"):
        raise InputError(f"--into keeps the feed's own XML, so it cannot write {format}")
    ending = path.suffix.lower().lstrip(".")
    if not into and not format and ending not in ("csv", "xlsx", "jsonl"):
        raise InputError("choose --format csv, xlsx, jsonl, heureka, shoptet or woocommerce")
    with opened() as (store, workspace):
        if into:
            count = export_into(store, workspace, into, path, warn)
        else:
            count = export_products(store, workspace, format or ending, path, warn)
    if as_json:
        show_json({"output": path, "products": count})
    else:
        say(f"Wrote {counted(count, 'product')} to {path}")
