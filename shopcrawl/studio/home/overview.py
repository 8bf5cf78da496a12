"""The overview, or for a new workspace's manager, the way to the guide."""

import time
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from shopcrawl.monitoring.overview.actions import Action, next_actions
from shopcrawl.monitoring.overview.backlog import Backlog
from shopcrawl.monitoring.overview.summary import summary_of
from shopcrawl.shop.proposals import Proposals
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.home.outlook import backlog_for, proposals_for
from shopcrawl.studio.home.welcome import needs_guide
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.sites.access import site_path

router = APIRouter()
_PATHS = {"import": "/products/files", "source": "/sites", "unmatched": "/products/unmatched"}
_PATIENCE = 0.5
"""Seconds. What takes longer joins the page when it is ready."""
_OF_MANAGERS = ("import", "source", "proposals")


@router.get("/")
def home(
    request: Request,
    user: SignedIn,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    page: int = 1,
) -> Response:
    if user.is_manager and needs_guide(workspace, store.database, user.name):
        return redirect(request, "/start")
    deadline = time.monotonic() + _PATIENCE
    summary = summary_of(workspace, store.database)
    backlog = backlog_for(request, deadline - time.monotonic())
    # One after the other: the backlog's work brings the matches up to date, which the proposals rest on.
    proposals = backlog and proposals_for(request, deadline - time.monotonic())
    actions = next_actions(
        summary, backlog or Backlog(), proposals if isinstance(proposals, Proposals) else Proposals()
    )
    window = Window(len(summary.fills), page)
    return render(
        request,
        "home/overview.html",
        say=Wording(t, workspace.catalog),
        summary=summary,
        window=window,
        fills=summary.fills[window.offset : window.offset + A_PAGE],
        actions=[(each, _path(each)) for each in actions if user.is_manager or each.kind not in _OF_MANAGERS],
        lacking=_lacking,
        is_pending=proposals is None and bool(summary.fills),
    )


def _path(action: Action) -> str:
    if action.domain:
        return site_path(action.domain)
    if action.question:
        return f"/review?{urlencode({'item': action.question})}"
    if action.kind == "gap":
        return _lacking(action.category, action.parameter or "")
    return _PATHS.get(action.kind, "/catalog/suggestions")


def _lacking(category: str | None, parameter: str) -> str:
    return f"/products?{urlencode({'category': category or '', 'lacks': parameter})}"
