"""Puts a site's pages into a category. The parts of the site are offered from its stored pages."""

from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.locales import fold
from shopcrawl.shop.placing.choosing import examples_of, offers_for
from shopcrawl.shop.placing.entries import write_entry
from shopcrawl.shop.placing.sections import Section, Way, sections_of
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.fields import catalog_path, category_at
from shopcrawl.studio.kept import PENDING, awaited, kept
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.words import RefusalError

MOST_ROWS = 100
router = APIRouter()


@router.get("/catalog/pages")
def show(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    category: str = "",
    domain: str = "",
    find: str = "",
    by: Way | None = None,
    text: str = "",
) -> Response:
    """With `by` and `text`, the preview of that section."""
    catalog, domains = workspace.catalog, workspace.domains()
    shown, domain = category_at(catalog, category), domain or next(iter(domains), "")
    page = partial(
        render, request, "catalog/placing.html", catalog=catalog, shown=shown, domains=domains, domain=domain, find=find
    )
    if not domain or not shown.key:
        return page(200)
    site = workspace.site(domain)
    entries = [(each, Section.of(each)) for each in site.file.categories if each.category == shown.key]
    if not (sections := kept(request, ("sections", domain), partial(sections_of, store, site))):
        return page(PENDING, entries=entries, sections=None)
    offers = offers_for(sections, catalog, shown.key)
    if offer := next((each for each in offers if by and each.section == Section(by, text)), None):
        examples = examples_of(store, site, sections, offer.section, shown.key)
        return page(200, entries=entries, sections=sections, offer=offer, examples=examples)
    offers = [each for each in offers if fold(find.strip()) in fold(each.section.text)]
    return page(200, entries=entries, sections=sections, offers=offers[:MOST_ROWS], found=len(offers))


@router.post("/catalog/pages")
def save(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    category: Annotated[str, Form()] = "",
    domain: Annotated[str, Form()] = "",
    by: Annotated[Way, Form()] = "all",
    text: Annotated[str, Form()] = "",
    remove: Annotated[bool, Form()] = False,
) -> Response:
    site, section = workspace.site(domain), Section(by, text)
    here = "/catalog/pages?" + urlencode({"category": category, "domain": domain})
    if not category_at(workspace.catalog, category).key or not (text or by == "all"):
        raise RefusalError("placing.choose")
    if not remove and section not in awaited(request, ("sections", domain), partial(sections_of, store, site)).pages:
        return redirect(request, here, t("placing.changed"), "warn")
    if write_entry(workspace, domain, section.match(category), remove=remove):
        name = workspace.catalog.categories[category].name
        note_edit(
            store.database,
            domain,
            user.name,
            "pages_unplaced" if remove else "pages_placed",
            f"{text or domain} → {name}",
        )
    rereader_of(request).start(domain)
    return redirect(
        request, here if remove else catalog_path(category), t("placing.removed" if remove else "placing.placed")
    )
