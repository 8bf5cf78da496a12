from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.terminal import say, show_json_list
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, place, show_some

if TYPE_CHECKING:
    from shopcrawl.store.shop.links import Link

LINK_HEADERS = ("name on the page", "page", "chance", "why")


def matches(
    code: Annotated[str | None, typer.Argument(help="Only this product of the shop.")] = None, as_json: Json = False
) -> None:
    """Show which pages are linked to which product, and why."""
    from shopcrawl.shop.matching.listing import linked_products
    from shopcrawl.shop.refresh import refresh

    with opened() as (store, workspace):
        refresh(store, workspace)
        found = ((product, link) for product, links in linked_products(store.database, code) for link in links)
        if as_json:
            show_json_list({"code": product.code, "name": product.name} | link.plain() for product, link in found)
        elif show_some(("code", *LINK_HEADERS), ((product.code, *link_cells(link)) for product, link in found)):
            say("To undo one, and withdraw its values: shopcrawl review --product CODE --page URL --reject")
        else:
            say("No page is linked. 'shopcrawl unmatched' lists the nearest ones.")


def unmatched(as_json: Json = False) -> None:
    """List the products that have no source, each with the nearest pages."""
    from shopcrawl.shop.matching.listing import unmatched_products
    from shopcrawl.shop.refresh import refresh

    with opened() as (store, workspace):
        refresh(store, workspace)
        found = unmatched_products(store.database)
        if as_json:
            show_json_list(
                {"code": product.code, "name": product.name, "candidates": [link.plain() for link in links]}
                for product, links in found
            )
            return
        rows = (
            (*(("", "") if number else (product.code, product.name)), *cells)
            for product, links in found
            for number, cells in enumerate(list(map(link_cells, links)) or [("", "", "", "No page is like it.")])
        )
        if show_some(("code", "product", *LINK_HEADERS), rows):
            say("To link one: shopcrawl review --product CODE --page URL --accept")
        else:
            say("No product lacks a source.")


def link_cells(link: "Link") -> tuple[object, ...]:
    chance = None if link.probability is None else f"{int(link.probability * 100)}%"
    return link.title, place(link.url, link.item), chance, " ".join(filter(None, (link.why, link.doubt)))
