"""What has been learned of the sites' labels, to be refused or pinned."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.shop.learning import deciding
from shopcrawl.shop.learning.report import list_learned
from shopcrawl.shop.refresh import refresh
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.wording import Wording

router = APIRouter()


@router.get("/products/learned")
def learned(request: Request, store: OpenStore, workspace: FreshWorkspace, t: T, site: str = "") -> Response:
    bring_up_to_date(store, workspace)
    found = sorted(list_learned(store), key=lambda each: not each.values)
    domains = sorted({each.domain for each in found})
    site = site if site in domains else next(iter(domains), "")
    context = {"lessons": [each for each in found if each.domain == site], "domains": domains, "site": site}
    return render(request, "products/learned.html", 200, say=Wording(t, workspace.catalog), **context)


@router.post("/products/learned")
def decide(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    user: Manager,
    lesson: Annotated[str, Form()],
    action: Annotated[Literal["refuse", "allow", "pin"], Form()],
) -> Response:
    if action == "pin":
        stored = deciding.pin(store, workspace, lesson, user.name)
        note_edit(store.database, stored.domain, user.name, "file")
    else:
        stored = (deciding.refuse if action == "refuse" else deciding.allow)(store, lesson, user.name)
    refresh(store, workspace)
    done = t(f"learned.done.{action}", label=stored.lesson.label)
    return redirect(request, f"/products/learned?{urlencode({'site': stored.domain})}", done)
