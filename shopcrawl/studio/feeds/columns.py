"""The columns of a price list with no header, beside examples of their cells, to correct and confirm."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.feeds.adding import save_feed, saved_feed
from shopcrawl.extraction.sites.feed import SKIP, Feed
from shopcrawl.shop.formats.suppliers import opened, proposal_for
from shopcrawl.spiders.feed_download import feed_content
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.forms import Draft, SentDraft
from shopcrawl.studio.pages import render
from shopcrawl.studio.sites.access import KnownDomain
from shopcrawl.studio.sites.arrival import after_adding
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

ROLES = (SKIP, "code", "mpn", "gtin", "name", "brand", "category", "price")
PARAMETER = "parameter"
router = APIRouter()


@router.get("/feeds/{domain}/columns")
def form(request: Request, user: Manager, domain: KnownDomain, workspace: FreshWorkspace) -> Response:
    return _page(request, workspace, domain, _mapped_feed(workspace, domain))


@router.post("/feeds/{domain}/columns")
def confirm(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    draft: SentDraft,
) -> Response:
    feed = _mapped_feed(workspace, domain)
    columns = tuple(_title(draft, index) for index in range(len(feed.columns)))
    feed = feed.model_copy(update={"columns": columns, "brand": draft["brand"].strip() or None})
    try:
        feed = feed.model_copy(update={"first_row": _row_number(draft["first_row"])})
        if not all(columns):
            raise RefusalError("feeds.unnamed")
        save_feed(workspace, domain, feed.model_copy(update={"confirmed": True}))
    except InputError as error:
        return _page(request, workspace, domain, feed, status_code=400, error=t.explain(error))
    note_edit(store.database, domain, user.name, "file")
    return after_adding(request, domain, t("feeds.added"))


def _mapped_feed(workspace: Workspace, domain: str) -> Feed:
    feed = saved_feed(workspace, domain)
    if not (feed and feed.columns):
        raise HTTPException(404)
    return feed


def _title(draft: Draft, index: int) -> str:
    role = draft[f"role{index}"]
    return role if role in ROLES else " ".join(draft[f"title{index}"].split())


def _row_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 7 and int(text)):
        raise RefusalError("feeds.bad_row")
    return int(text)


def _page(request: Request, workspace: Workspace, domain: str, feed: Feed, **context: Any) -> Response:
    samples: dict[int, tuple[str, ...]] = {}
    # The columns can be edited even while the supplier's server is down.
    with suppress(InputError), feed_content(workspace.root, feed) as content, opened(content) as plain:
        samples = dict(enumerate(proposal.samples)) if (proposal := proposal_for(plain, feed)) else {}
    context |= {"roles": ROLES, "parameter": PARAMETER}
    return render(request, "feeds/columns.html", domain=domain, feed=feed, samples=samples, **context)
