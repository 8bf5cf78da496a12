"""The rules that `shopcrawl repair` would propose. The crawl that found the fault has stored the pages to go by."""

from functools import partial
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.extraction.sites import Site
from shopcrawl.shop.crawling import knowing_products
from shopcrawl.store import Store
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.store.watch.alerts import Alert, Trouble, open_alerts
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.kept import PENDING, awaited, kept
from shopcrawl.studio.names import parameter_names
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.sites.access import KnownDomain, site_path
from shopcrawl.teaching.repair import Proposal, propose, repairable, sample_urls
from shopcrawl.teaching.writing import write_rules
from shopcrawl.workspace import Workspace

PAGES = 20
router = APIRouter()


class _Repairs(NamedTuple):
    proposals: dict[str, Proposal]
    """Keyed by a digest of their rules, so that a form can apply only the rules that it showed."""
    examples: dict[str, str]
    """The address of a page for each parameter."""
    unaided: list[Alert]
    """The open alerts about lost values for which nothing can be proposed."""


@router.get("/sites/{domain}/repair")
def show(request: Request, domain: KnownDomain, workspace: FreshWorkspace, store: OpenStore, t: T) -> Response:
    site = workspace.site(domain)
    found = kept(request, ("repair", domain), partial(_repairs, workspace, store, site))
    context = {"names": parameter_names(site.catalog, t), **(found._asdict() if found else {})}
    return render(request, "sites/repair.html", 200 if found else PENDING, domain=domain, site=site, **context)


@router.post("/sites/{domain}/repair")
def apply(
    request: Request,
    user: SignedIn,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    take: Annotated[list[str], Form(default_factory=list)],
) -> Response:
    site = workspace.site(domain)
    proposals = awaited(request, ("repair", domain), partial(_repairs, workspace, store, site)).proposals
    if not take or not all(mark in proposals for mark in take):
        message = t("sites.repair.changed" if take else "sites.repair.none_chosen")
        return redirect(request, f"{site_path(domain)}/repair", message, "warn")
    rules = {proposals[mark].parameter: proposals[mark].specs for mark in take}
    write_rules(workspace, site, site.with_rules(rules))
    note_edit(store.database, domain, user.name, "repair", ", ".join(rules))
    rereader_of(request).start(domain)
    return redirect(request, site_path(domain), t("sites.repair.applied"))


def _repairs(workspace: Workspace, store: Store, site: Site) -> _Repairs:
    known = repairable(site, store.known_values(site.domain))
    stored = store.stored_pages(site.domain, sample_urls(known, PAGES))
    pages = {each.url: site.page(each.html, each.url) for each in stored}
    proposals = propose(knowing_products(workspace, site), known, pages)
    in_order = sorted(proposals, key=lambda each: (not each.added, each.verdict == "sound"))
    marked = {
        digest(repr((each.parameter, site.file.rules.get(each.parameter), each.specs))): each for each in in_order
    }
    examples = {value.parameter: value.url for value in sorted(known, key=lambda value: value.missed)}
    with store.database.reading() as connection:
        lost = [alert for alert in open_alerts(connection, site.domain) if alert.kind == Trouble.FILL]
    proposed = {each.parameter for each in proposals}
    return _Repairs(marked, examples, [alert for alert in lost if alert.parameter not in proposed])
