"""What `shopcrawl compact` does: shows the room that old pages take, and frees it."""

from fastapi import APIRouter, Request, Response

from shopcrawl.store.compacting import compact, page_usage
from shopcrawl.store.leases import BusyError
from shopcrawl.studio.access import Manager, OpenStore, T
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.words import Words

router = APIRouter()


@router.get("/storage")
def show(request: Request, user: Manager, store: OpenStore, t: T) -> Response:
    usage = page_usage(store.database)
    sizes = {"size": _size(t, usage.bytes), "surplus_size": _size(t, usage.surplus_bytes)}
    return render(request, "sites/storage.html", 200, usage=usage, **sizes)


@router.post("/storage")
def free(request: Request, user: Manager, store: OpenStore, t: T) -> Response:
    try:
        usage = compact(store.database)
    except BusyError as error:
        return redirect(request, "/storage", t.explain(error), "warn")
    return redirect(request, "/storage", t("sites.storage.freed", size=_size(t, usage.surplus_bytes)))


def _size(t: Words, size: int) -> str:
    return f"{t.number(round(size / 1e6, 1))} MB"
