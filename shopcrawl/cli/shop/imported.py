"""Commands that publish, hide and remove what was imported."""

from typing import Annotated

import typer

from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.recording import user_name
from shopcrawl.cli.shop.common import opened

Names = list[str] | None
_REASONS = {
    "parameter": "a parameter of the catalog",
    "platform": "from a platform's export",
    "published": "you published it",
    "inherited": "stored by an earlier release; decide on it",
    "own": "from your own sheet",
    "hidden": "you made it private",
}


def columns(
    publish: Annotated[Names, typer.Option(metavar="NAME", help="Let the platforms' feeds hold this column.")] = None,
    private: Annotated[Names, typer.Option(metavar="NAME", help="Keep this column out of the feeds.")] = None,
    remove: Annotated[Names, typer.Option(metavar="NAME", help="Delete this column from all products.")] = None,
    as_json: Json = False,
) -> None:
    """List the imported columns, and say which of them the platforms' feeds may hold."""
    from shopcrawl.shop.columns import change_columns, list_columns
    from shopcrawl.shop.refresh import refresh

    with opened() as (store, workspace):
        if publish or private or remove:
            change_columns(
                store, workspace, user_name(), publish=publish or (), hide=private or (), remove=remove or ()
            )
        else:
            refresh(store, workspace)
        found = list_columns(store, workspace.catalog)
    if as_json:
        show_json([vars(each) | {"products": each.products, "public": each.public} for each in found])
        return
    for name in remove or ():
        say(f"Removed the column '{name}'.")
    rows = []
    for each in found:
        state = {0: "private", each.products: "public"}.get(each.public, f"public for {each.public}")
        rows.append((each.name, each.products, state, "; ".join(map(_REASONS.__getitem__, each.standings))))
    if rows:
        show_table(("column", "products", "in feeds", "why"), rows)
    else:
        say("No product has an imported parameter column.")


def remove_products(
    codes: Annotated[list[str], typer.Argument(metavar="CODE...", help="As they were imported.")],
    as_json: Json = False,
) -> None:
    """Delete imported products, with their values, history and decisions. Crawled pages stay."""
    from shopcrawl.shop.importing import remove_products as remove

    with opened() as (store, workspace):
        count = remove(store, workspace, codes)
    if as_json:
        show_json({"removed": count})
    else:
        say(f"Removed {counted(count, 'product')}.")
