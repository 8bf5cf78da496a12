"""The screen, and the requests that its script sends."""

from functools import partial
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Query, Request, Response

from shopcrawl.extraction.catalog.parameter import MEASURED, WRITABLE_TYPES
from shopcrawl.extraction.findings import Kind
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T
from shopcrawl.studio.embedding import embedded
from shopcrawl.studio.embedding.files import proxy_for
from shopcrawl.studio.embedding.styles import proxied
from shopcrawl.studio.pages import render
from shopcrawl.studio.teach import adding, saving
from shopcrawl.studio.teach.draft import Draft
from shopcrawl.studio.teach.fields import fields_of, reading_of
from shopcrawl.studio.teach.memory import Memory, Recent
from shopcrawl.studio.teach.order import grouped
from shopcrawl.studio.teach.preview import trials
from shopcrawl.studio.teach.steps import Name, Url
from shopcrawl.studio.teach.stored import listed_pages, page_counts, usual_parameters
from shopcrawl.studio.teach.work import Work, address, desk_for, fragment

_LISTED = 50
_OUTCOMES_KEPT = 50

router = APIRouter(prefix="/teach")
router.include_router(saving.router)
router.include_router(adding.router)


def install(app: FastAPI) -> None:
    app.state.teach = Memory()
    app.state.teach_outcomes = Recent(_OUTCOMES_KEPT)


@router.get("")
def screen(
    request: Request,
    workspace: FreshWorkspace,
    store: OpenStore,
    url: str = "",
    domain: str = "",
    search: Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")] = "",
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    if url.strip():
        return render(request, "teach/teach.html", url=url, types=WRITABLE_TYPES, measured=MEASURED)
    domains = workspace.domains()
    domain = domain if domain in domains else next(iter(domains), "")
    rows = listed_pages(store, domain, quote(search.strip(), safe="/?&=%:+,"), skip, _LISTED + 1)
    listing = {"pages": rows[:_LISTED], "more": len(rows) > _LISTED, "skip": skip, "step": _LISTED, "search": search}
    sites = {"domains": domains, "counts": page_counts(store), "site": workspace.site(domain) if domain else None}
    return render(request, "teach/start.html", 200, **listing, **sites)


@router.get("/frame")
def frame(request: Request, url: Url, digest: Name, plain: bool = False) -> Response:
    desk = desk_for(request, url)
    return embedded(request, desk.page(desk.copy(url, digest)), desk.domain, plain=plain)


@router.post("/view")
def view(request: Request, work: Work, t: T) -> dict[str, Any]:
    url = address(work.url)
    copy = desk_for(request, url).copy(url, work.digest, fresh=work.fresh)
    desk = desk_for(request, copy.url)
    own = [step for step in work.steps if desk.workspace.domain_reading(step.url) == desk.domain]
    draft = Draft(desk, own)
    reading = reading_of(desk.store, draft, desk.page(copy))
    category, is_product = reading.category, reading.kind is Kind.PRODUCT
    fields = fields_of(draft, desk.site, reading, copy.digest, t)
    groups = grouped(fields, () if work.groups else usual_parameters(desk.store, desk.domain, category), work.groups)
    context = {"desk": desk, "draft": draft, "copy": copy, "category": category, "is_product": is_product}
    context |= {"items": reading.items, "groups": groups, "picture": _pictures(request, desk.domain)}
    categories = desk.site.catalog.categories
    return {
        "url": copy.url,
        "digest": copy.digest,
        "domain": desk.domain,
        "panel": fragment(request, "teach/panel.html", **context),
        "versions": {field.key: draft.version_of(field.key) for field in fields},
        "faults": {key: t.explain(error) for key, error in draft.faults.items()},
        "groups": {field.key: group for group, members in groups.items() for field in members},
        "categories": [(key or "", categories[key].name or t("catalog.root")) for key in categories[category].lineage],
    }


@router.post("/preview")
def preview(request: Request, work: Work, t: T) -> Response:
    desk, key = desk_for(request, work.url), work.parameter
    draft = Draft(desk, [step for step in work.steps if step.parameter == key])
    tried = trials(desk, draft.site, desk.page(desk.copy(address(work.url), work.digest)), key, t)
    context = {"trials": tried, "key": key, "has_rule": bool(draft.site.file.rules.get(key))}
    return render(request, "teach/preview.html", 200, picture=_pictures(request, desk.domain), **context)


def _pictures(request: Request, domain: str) -> partial[str | None]:
    """From a picture's address to the one at which the studio serves it."""
    return partial(proxied, base="", proxy=proxy_for(request, domain))
