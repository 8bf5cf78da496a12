"""The screen, and the requests that its script sends."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Query, Request, Response
from pydantic import BaseModel, Field

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T, fresh_workspace, open_store
from shopcrawl.studio.embedding import embedded
from shopcrawl.studio.pages import render
from shopcrawl.studio.teach.desk import Desk
from shopcrawl.studio.teach.draft import Draft
from shopcrawl.studio.teach.fields import fields_of, name_of, reading_of
from shopcrawl.studio.teach.memory import Memory
from shopcrawl.studio.teach.preview import trials
from shopcrawl.studio.teach.steps import Name, Step, Url
from shopcrawl.studio.teach.stored import listed_pages, page_counts
from shopcrawl.studio.words import RefusalError

_LISTED = 50

router = APIRouter(prefix="/teach")


class Work(BaseModel):
    """The page on the screen, and what is unsaved."""

    url: Annotated[str, Field(max_length=4000)]
    """As typed."""
    digest: Name | None = None
    fresh: bool = False
    parameter: Name = ""
    steps: list[Step] = []
    seen: dict[Name, Name] = {}
    """The version of each parameter's saved rules when the work on it began."""


def install(app: FastAPI) -> None:
    app.state.teach = Memory()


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
        return render(request, "teach/teach.html", url=url)
    domains = workspace.domains()
    domain = domain if domain in domains else next(iter(domains), "")
    rows = listed_pages(store, domain, quote(search.strip(), safe="/?&=%:+,"), skip, _LISTED + 1)
    listing = {"pages": rows[:_LISTED], "more": len(rows) > _LISTED, "skip": skip, "step": _LISTED, "search": search}
    sites = {"domains": domains, "counts": page_counts(store), "site": workspace.site(domain) if domain else None}
    return render(request, "teach/start.html", 200, **listing, **sites)


@router.get("/frame")
def frame(request: Request, url: Url, digest: Name, plain: bool = False) -> Response:
    desk = _desk(request, url)
    return embedded(request, desk.page(desk.copy(url, digest)), desk.domain, plain=plain)


@router.post("/view")
def view(request: Request, work: Work, t: T) -> dict[str, Any]:
    url = _address(work.url)
    copy = _desk(request, url).copy(url, work.digest, fresh=work.fresh)
    desk = _desk(request, copy.url)
    own = [step for step in work.steps if desk.workspace.domain_reading(step.url) == desk.domain]
    draft = Draft(desk, own)
    reading = reading_of(draft, desk.page(copy))
    category, is_product = reading.category, reading.kind is Kind.PRODUCT
    fields = fields_of(draft, desk.site, reading, copy.digest, t)
    context = {"desk": desk, "draft": draft, "copy": copy, "category": category, "is_product": is_product}
    context |= {"items": reading.items}
    return {
        "url": copy.url,
        "digest": copy.digest,
        "domain": desk.domain,
        "panel": _fragment(request, "teach/panel.html", fields=fields, **context),
        "versions": {field.key: draft.version_of(field.key) for field in fields},
        "faults": {key: t.explain(error) for key, error in draft.faults.items()},
    }


@router.post("/preview")
def preview(request: Request, work: Work, t: T) -> Response:
    desk = _desk(request, work.url)
    draft = Draft(desk, [step for step in work.steps if step.parameter == work.parameter])
    page = desk.page(desk.copy(_address(work.url), work.digest))
    return render(request, "teach/preview.html", trials=trials(desk, draft.site, page, work.parameter, t))


@router.post("/save")
def save(request: Request, work: Work, user: SignedIn, t: T) -> dict[str, Any]:
    """All of it or none. Where it would undo a colleague's work, it answers with a question instead."""
    desk = _desk(request, work.url)
    if not desk.has_file:
        raise RefusalError("teach.errors.no_site", domain=desk.domain)
    with desk.memory.saving[desk.domain]:
        draft = Draft(desk, work.steps)
        for key, error in draft.faults.items():
            raise RefusalError("teach.errors.unsaved", name=_name(desk, key, t), cause=t.explain(error))
        if keys := draft.overruled(work.seen):
            question = t("teach.overrule", names=", ".join(_name(desk, key, t) for key in keys))
            return {"question": question, "seen": {key: draft.version_of(key) for key in keys}}
        draft.save()
    if draft.steps:
        note_edit(desk.store.database, desk.domain, user.name, "rules", ", ".join(draft.steps))
    return {"message": t("teach.saved")}


def _desk(request: Request, url: str) -> Desk:
    return Desk(fresh_workspace(request), open_store(request), request.app.state.teach, _address(url))


def _address(typed: str) -> str:
    try:
        return typed_url(typed)
    except InputError as error:
        raise RefusalError("teach.errors.address", url=typed[:200]) from error


def _name(desk: Desk, key: str, t: T) -> str:
    return next((name_of(key, each, t) for each in desk.site.catalog.definitions(key).values()), key)


def _fragment(request: Request, template: str, **context: Any) -> str:
    return bytes(render(request, template, 200, **context).body).decode()
