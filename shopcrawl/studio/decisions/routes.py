from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import as_message
from shopcrawl.shop.undoing.listing import list_decisions
from shopcrawl.shop.undoing.undo import Undone, undo
from shopcrawl.store.columns import storable_text
from shopcrawl.store.ledger.entries import Kind
from shopcrawl.store.ledger.listing import Search, count_entries, retired_names
from shopcrawl.store.shop.products import product_by_code
from shopcrawl.store.studio.listing import A_PAGE, Window
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.decisions.details import detail_of
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.detail import or_missing
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.rereading import Rereader, rereader_of
from shopcrawl.studio.words import RefusalError

router = APIRouter()
_PATIENCE_SECONDS = 45
"""Under the minute after which proxies usually give up."""
_GROUPS = {
    "values": (Kind.VALUE, Kind.PAGE, Kind.PUSH),
    "matches": (Kind.MATCH,),
    "answers": (Kind.ANSWER,),
    "labels": (Kind.LESSON,),
    "settings": (Kind.EDIT, Kind.CHANGE, Kind.COLUMN),
    "events": (Kind.EVENT, Kind.EVENT_ANSWER),
}


@router.get("/decisions")
def decisions(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    q: str = "",
    kind: str = "",
    product: str = "",
    page: int = 1,
) -> Response:
    say = Wording(t, workspace.catalog)
    names = {key: say.name(key) for key in say.catalog.parameter_keys} if q else {}
    with store.database.reading() as connection:
        with or_missing(t("products.no_product", code=product)):
            product_id = product_by_code(connection, storable_text(product)).id if product else None
        wanted = Search(q, tuple(map(str, _GROUPS.get(kind, ()))), product_id, names=names).conditions(connection)
        window = Window(count_entries(connection, *wanted), page)
        listed = list_decisions(connection, *wanted, offset=window.offset, most=A_PAGE)
        details = partial(detail_of, say=say, retired=retired_names(connection))
    asked = {"q": q, "kind": kind, "product": product}
    context = {"listed": listed, "window": window, "asked": asked, "groups": _GROUPS, "detail_of": details}
    return render(request, "decisions/list.html", 200, say=say, **context)


@router.post("/decisions/undo")
def undo_decisions(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    ids: Annotated[list[str], Form(max_length=1000)],
    back: Annotated[str, Form()] = "/decisions",
) -> Response:
    crawler, rereader = request.app.state.crawler, rereader_of(request)

    def is_starting(domain: str) -> bool:
        return bool(crawler.is_running(domain) or rereader.state(domain))

    work = partial(undo, store, workspace, ids, user.name, is_manager=user.is_manager, is_starting=is_starting)
    try:
        undone = _after_rereading(work, rereader)
    except InputError as error:
        return redirect(request, back, f"{t('decisions.refused')} {t.explain(error)}", "bad")
    for domain in undone.to_read:
        rereader.start(domain)
    for domain in undone.to_crawl:
        with suppress(RefusalError):  # The next crawl sees the files too.
            crawler.start(domain, t)
    # The screen that it came from may be that of a site or a category which is gone.
    if not back.startswith(("/decisions", "/review", "/products/product")) and any(
        each.files for each in undone.entries
    ):
        back = "/decisions"
    done = t("decisions.undone_rereading" if undone.to_read or undone.to_crawl else "decisions.undone")
    return redirect(request, back.removesuffix("?"), done)


def _after_rereading(work: Callable[[], Undone], rereader: Rereader) -> Undone:
    """An edit starts a reading of the stored pages, which would refuse the Undo that is offered right after it."""
    try:
        return work()
    except InputError as error:
        if as_message(error).code != "undo.running" or not rereader.wait(_PATIENCE_SECONDS):
            raise
    return work()
