"""The list of sites, and one site's page."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.editing import put_settings, settings_of
from shopcrawl.monitoring.health import accept_changes
from shopcrawl.monitoring.health.checks import CHANGES
from shopcrawl.monitoring.health.status import recent_runs
from shopcrawl.shop.profile_report import profile_report
from shopcrawl.store.crawls.outages import open_outage
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.forms import SentDraft
from shopcrawl.studio.names import parameter_names
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.sites.access import KnownDomain, TheCrawler, TheHealth, site_path
from shopcrawl.studio.sites.arrival import after_adding
from shopcrawl.studio.sites.chart import Chart
from shopcrawl.studio.sites.crawling import crawl_state
from shopcrawl.studio.sites.edits import accepted_detail, site_edits
from shopcrawl.studio.sites.files import listed_files, takes_uploads
from shopcrawl.studio.sites.health import Health
from shopcrawl.studio.sites.settings import web_address
from shopcrawl.workspace import Workspace

SITES_A_PAGE = 50
MOST_RUNS = 60
router = APIRouter()


@router.get("/sites")
def list_sites(
    request: Request, workspace: FreshWorkspace, health: TheHealth, page: Annotated[int, Query(ge=1)] = 1
) -> Response:
    return _list_page(request, workspace, health, page, typed={})


@router.post("/sites")
def add_site(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    health: TheHealth,
    t: T,
    draft: SentDraft,
) -> Response:
    known = workspace.domains()
    try:
        url = web_address(draft["url"])
        domain = workspace.add_site(url, draft["domain"].strip() or None)
        if draft["source"]:
            with workspace.edit_site(domain) as (document, site):
                put_settings(document, settings_of(site.file), {"source": "primary"})
    except InputError as error:
        return _list_page(request, workspace, health, 1, status_code=400, typed=draft.fields, error=t.explain(error))
    note_edit(store.database, domain, user.name, "site_added", url)
    return after_adding(request, domain, t("sites.already_there" if domain in known else "sites.added"))


@router.get("/sites/{domain}")
def show_site(
    request: Request,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    crawler: TheCrawler,
    health: TheHealth,
    t: T,
    parameter: str = "",
) -> Response:
    # First, so that a crawl that ends meanwhile makes the page load again.
    crawl = crawl_state(domain, crawler, store, t)
    site, runs = _usable_site(workspace, domain), recent_runs(workspace, store.database, domain, MOST_RUNS)
    chart = Chart(runs, parameter or None)
    names = parameter_names(site.catalog, t) if site else {}
    with store.database.reading() as connection:
        outage = open_outage(connection, domain)
    context = {
        "outage": outage,
        "domain": domain,
        "site": site,
        "status": health.of([domain])[0],
        "crawl": crawl,
        "runs": runs,
        "chart": chart,
        "parameter": parameter,
        "names": names,
        "profile": profile_report(store.database, domain),
        "changes": CHANGES,
        "files": listed_files(site),
        "takes_uploads": bool(site and request.state.user.is_manager and takes_uploads(workspace, site)),
        "edits": site_edits(store.database, domain, t, names),
    }
    return render(request, "sites/site.html", 200, now=datetime.now(UTC), **context)


@router.post("/sites/{domain}/accept")
def accept(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    parameter: Annotated[str | None, Form()] = None,
) -> Response:
    accepted = accept_changes(store, workspace.site(domain), parameter, user.name)
    for alert in accepted:
        note_edit(store.database, domain, user.name, "accepted", accepted_detail(alert))
    return redirect(request, site_path(domain), t("sites.accepted", n=len(accepted)))


def _usable_site(workspace: Workspace, domain: str) -> Site | None:
    """None where the site file has a fault, which the page shows as an alert."""
    try:
        return workspace.site(domain)
    except InputError:
        return None


def _list_page(request: Request, workspace: Workspace, health: Health, page: int, **context: Any) -> Response:
    domains, first = workspace.domains(), (page - 1) * SITES_A_PAGE
    statuses, has_more = health.of(domains[first : first + SITES_A_PAGE]), len(domains) > first + SITES_A_PAGE
    now = datetime.now(UTC)
    return render(request, "sites/list.html", statuses=statuses, page=page, has_more=has_more, now=now, **context)
