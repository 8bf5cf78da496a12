"""The guide's page for each step."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.text import ENCODINGS
from shopcrawl.monitoring.health.status import recent_runs
from shopcrawl.store.studio.guide import Mark, set_mark
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.suggestions import advised_digest
from shopcrawl.studio.home.outlook import proposals_for
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.sites.access import TheCrawler, TheHealth
from shopcrawl.studio.sites.crawling import crawl_state
from shopcrawl.studio.sites.overview import SITES_A_PAGE
from shopcrawl.studio.start.steps import TheWay

router = APIRouter()
_AFTER = {Mark.CATALOG: "/start/questions", Mark.QUESTIONS: "/start/feed", Mark.ENDED: "/"}


@router.get("/start")
def carry_on(request: Request, user: Manager, way: TheWay) -> Response:
    return redirect(request, f"/start/{way.current}")


@router.get("/start/products")
def products(request: Request, user: Manager, way: TheWay) -> Response:
    return render(request, "start/products.html", way=way, encodings=ENCODINGS.values())


@router.get("/start/sources")
def sources(
    request: Request,
    user: Manager,
    way: TheWay,
    workspace: FreshWorkspace,
    store: OpenStore,
    crawler: TheCrawler,
    health: TheHealth,
    t: T,
) -> Response:
    domains = workspace.domains()
    rows: list[dict[str, Any]] = [
        {
            "status": status,
            "crawl": crawl_state(status.domain, crawler, store, t),
            "is_waiting": crawler.is_waiting(status.domain),
            "run": next(iter(recent_runs(workspace, store.database, status.domain, 1)), None),
        }
        for status in health.of(domains[:SITES_A_PAGE])
    ]
    return render(request, "start/sources.html", way=way, sources=rows, more=len(domains[SITES_A_PAGE:]), typed={})


@router.get("/start/catalog")
def catalog(request: Request, user: Manager, way: TheWay) -> Response:
    found = proposals_for(request) if way.has_pages else None
    if isinstance(found, InputError):
        return render(request, "start/catalog.html", way=way, found=None, fault=found)
    shown: dict[str, Any] = {"found": found, "digest": found and advised_digest(found), "fault": None}
    return render(request, "start/catalog.html", way=way, **shown)


@router.get("/start/questions")
def questions(request: Request, user: Manager, way: TheWay) -> Response:
    return render(request, "start/questions.html", way=way)


@router.post("/start/pass")
def pass_over(
    request: Request, user: Manager, store: OpenStore, step: Annotated[Literal["catalog", "questions", "ended"], Form()]
) -> Response:
    set_mark(store.database, Mark(step), user.name)
    return redirect(request, _AFTER[Mark(step)])
