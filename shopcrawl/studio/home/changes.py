"""The values that the last day has added, changed or lost, a page at a time."""

from typing import Any

from fastapi import APIRouter, Request, Response

from shopcrawl.monitoring.overview.news import day_ago
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.shop.fill import Change, change_counts, differences
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T
from shopcrawl.studio.pages import render
from shopcrawl.studio.products.wording import Wording

router = APIRouter()


@router.get("/changes")
def changes(
    request: Request, workspace: FreshWorkspace, store: OpenStore, t: T, kind: Change = "changed", page: int = 1
) -> Response:
    since = day_ago()
    with snapshot(store.database) as connection:
        counts = change_counts(connection, since)
        window = Window(counts[kind], page)
        rows = differences(connection, kind, since, window.offset, A_PAGE)
    shown: dict[str, Any] = {"kind": kind, "counts": counts, "window": window, "rows": rows}
    return render(request, "home/changes.html", say=Wording(t, workspace.catalog), **shown)
