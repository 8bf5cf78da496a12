"""How often each source is right, and the values that were outweighed."""

from fastapi import APIRouter, Request, Response

from shopcrawl.shop.settling.report import outweighed, source_records
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T
from shopcrawl.studio.pages import render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.wording import Wording

router = APIRouter()


@router.get("/products/trust")
def trust(request: Request, store: OpenStore, workspace: FreshWorkspace, t: T, page: int = 1) -> Response:
    bring_up_to_date(store, workspace)
    lost = outweighed(store, workspace.catalog)
    window = Window(len(lost), page)
    context = {"records": source_records(store), "lost": lost[window.offset :][:A_PAGE], "window": window}
    return render(request, "products/trust.html", 200, say=Wording(t, workspace.catalog), **context)
