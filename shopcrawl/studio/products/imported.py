"""Publishing, hiding and removing the imported columns, and removing products."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.shop.columns import change_columns, list_columns
from shopcrawl.shop.importing import remove_products
from shopcrawl.store.shop.products import attributes_size
from shopcrawl.store.shop.visibility import load_choices
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.kept import PENDING, kept
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.browsing import bring_up_to_date

router = APIRouter()


@router.get("/products/columns")
def columns(request: Request, store: OpenStore, workspace: FreshWorkspace) -> Response:
    bring_up_to_date(store, workspace)
    with store.database.reading() as connection:
        name = "columns", attributes_size(connection), frozenset(load_choices(connection).items())
    found = kept(request, name, partial(list_columns, store, workspace.catalog))
    return render(request, "products/columns.html", PENDING if found is None else 200, columns=found)


@router.post("/products/columns")
def change(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    user: Manager,
    action: Annotated[Literal["publish", "hide", "remove"], Form()],
    name: Annotated[list[str] | None, Form()] = None,
) -> Response:
    if not name:
        return redirect(request, "/products/columns", t("products.columns.none_ticked"), "warn")
    change_columns(store, workspace, user.name, **{action: name})
    return redirect(request, "/products/columns", t(f"products.columns.done.{action}", names=", ".join(name)))


@router.post("/products/remove")
def remove(
    request: Request, store: OpenStore, workspace: FreshWorkspace, t: T, _: Manager, codes: Annotated[str, Form()]
) -> Response:
    count = remove_products(store, workspace, [line for line in codes.split("\n") if line.strip()])
    return redirect(request, "/products", t("products.removed", n=count))
