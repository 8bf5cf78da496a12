"""Publishing, hiding and removing the imported columns, and removing products."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.shop.columns import change_columns, list_columns
from shopcrawl.shop.importing import remove_products
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.browsing import bring_up_to_date

router = APIRouter()


@router.get("/products/columns")
def columns(request: Request, store: OpenStore, workspace: FreshWorkspace) -> Response:
    bring_up_to_date(store, workspace)
    return render(request, "products/columns.html", columns=list_columns(store, workspace.catalog))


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
