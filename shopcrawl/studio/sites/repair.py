"""The rules that `shopcrawl repair` would propose. The crawl that found the fault has stored the pages to go by."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.extraction.sites import Site
from shopcrawl.store import KnownValue, Store
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.names import parameter_names
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.sites.access import KnownDomain, site_path
from shopcrawl.teaching.repair import Proposal, propose, sample_urls
from shopcrawl.teaching.writing import write_rules

PAGES = 20
router = APIRouter()


@router.get("/sites/{domain}/repair")
def show(request: Request, domain: KnownDomain, workspace: FreshWorkspace, store: OpenStore, t: T) -> Response:
    site = workspace.site(domain)
    known = _known(store, site)
    examples = {value.parameter: value.url for value in sorted(known, key=lambda value: value.missed)}
    context = {"proposals": _proposals(store, site, known), "names": parameter_names(site.catalog, t)}
    return render(request, "sites/repair.html", 200, domain=domain, site=site, examples=examples, **context)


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
    proposals = _proposals(store, site, _known(store, site))
    if not take or not all(mark in proposals for mark in take):
        message = t("sites.repair.changed" if take else "sites.repair.none_chosen")
        return redirect(request, f"{site_path(domain)}/repair", message, "warn")
    rules = {proposals[mark].parameter: proposals[mark].specs for mark in take}
    write_rules(workspace, site, site.with_rules(rules))
    note_edit(store.database, domain, user.name, "repair", ", ".join(rules))
    return redirect(request, site_path(domain), t("sites.repair.applied"))


def _known(store: Store, site: Site) -> list[KnownValue]:
    return [value for value in store.known_values(site.domain) if value.parameter in site.file.rules]


def _proposals(store: Store, site: Site, known: list[KnownValue]) -> dict[str, Proposal]:
    """Keyed by a digest of their rules, so that a form can apply only the rules that it showed."""
    stored = store.stored_pages(site.domain, sample_urls(known, PAGES))
    proposals = propose(site, known, {each.url: site.page(each.html, each.url) for each in stored})
    in_order = sorted(proposals, key=lambda each: (not each.added, each.verdict == "sound"))
    return {digest(repr((each.parameter, site.file.rules[each.parameter], each.specs))): each for each in in_order}
