"""Where the shop is dearest, the latest drops, and the rates and the alert that a manager sets."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.errors import FileError
from shopcrawl.shop.prices.dearest import Ranking
from shopcrawl.shop.prices.settings import load_settings, save_settings
from shopcrawl.shop.prices.timeline import timeline_of
from shopcrawl.store import Store
from shopcrawl.store.prices.offers import own_side_mark
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.store.watch.alerts import Trouble, open_alerts
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.kept import PENDING, kept
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.chart import PriceChart
from shopcrawl.workspace import Workspace

router = APIRouter()
Typed = Annotated[list[str], Form(default_factory=list)]


def price_card(store: Store, workspace: Workspace, code: str) -> dict[str, Any]:
    """For the product's screen, which must open even while the file of settings is faulty."""
    try:
        timeline = timeline_of(store, load_settings(workspace), code)
    except FileError as fault:
        return {"price_fault": fault}
    return {"timeline": timeline, "chart": PriceChart(timeline)}


@router.get("/products/prices")
def dearest(request: Request, store: OpenStore, workspace: FreshWorkspace, page: int = 1) -> Response:
    settings = load_settings(workspace)
    bring_up_to_date(store, workspace)
    with store.database.reading() as connection:
        name = "prices", repr(settings), own_side_mark(connection)
        alerts = [alert for domain in workspace.domains() for alert in open_alerts(connection, domain)]
    if (ranking := kept(request, name, partial(Ranking, store, settings))) is None:
        return render(request, "products/prices.html", PENDING, found=None)
    window = Window(len(ranking), page)
    found = ranking.part(window.offset, window.offset + A_PAGE)
    context = {"found": found, "rows": found.products, "window": window}
    drops = [alert for alert in alerts if alert.kind == Trouble.PRICE_DROP]
    return render(request, "products/prices.html", 200, settings=settings, drops=drops, **context)


@router.post("/products/prices")
def set_watch(
    request: Request,
    workspace: FreshWorkspace,
    t: T,
    user: Manager,
    currency: Typed,
    rate: Typed,
    alert_drop: Annotated[str, Form()] = "",
) -> Response:
    try:
        save_settings(workspace, alert_drop, dict(zip(currency, rate, strict=False)))
    except FileError as fault:
        return redirect(request, "/products/prices", t.explain(fault), "bad")
    return redirect(request, "/products/prices", t("prices.saved"))
