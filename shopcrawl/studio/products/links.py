"""The products that have no source, and making or undoing a link by hand."""

from contextlib import suppress
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.adding import add_source
from shopcrawl.shop.matching.listing import Nearest
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store import Store
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.links import codes_linked_to
from shopcrawl.store.shop.waiting import page_by_url
from shopcrawl.store.studio.products import without_source
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.fetching import Fetcher
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.browsing import bring_up_to_date
from shopcrawl.studio.products.detail import SOURCE, Refused, product_page
from shopcrawl.studio.words import Words

router = APIRouter()


@router.get("/products/unmatched")
def unmatched(request: Request, store: OpenStore, workspace: FreshWorkspace, q: str = "", page: int = 1) -> Response:
    bring_up_to_date(store, workspace)
    with store.database.reading() as connection:
        window, products = without_source(connection, q, page)
        rows = Nearest().of(connection, products)
    return render(request, "products/unmatched.html", window=window, rows=rows, q=q)


@router.post("/products/link")
def link(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    action: Annotated[Literal["accepted", "rejected"], Form()],
    code: Annotated[str, Form()],
    url: Annotated[str, Form()],
    item: Annotated[str, Form()] = "",
    listing: Annotated[str | None, Form()] = None,
) -> Response:
    """`listing` is `?` and the query of the list to go back to; without it, the product's screen follows."""
    code, url, item = map(storable_text, (code, url.strip(), item))
    own = f"/products/product?{urlencode({'code': code})}"
    back = f"/products/unmatched?{listing.removeprefix('?')}" if listing else own
    owners = _owners(store, url)
    try:
        Desk(store, workspace).overrule(Choice(Action(action), user.name), code, url, variant=item or None)
    except InputError as error:
        return redirect(request, back, t.explain(error), "bad")
    if action == "rejected":
        return redirect(request, back, t("links.done.rejected", code=code))
    return _linked(request, back, t, code, owners - _owners(store, url))


@router.post("/products/source")
def source(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    code: Annotated[str, Form()],
    url: Annotated[str, Form()] = "",
) -> Response:
    code, url = storable_text(code), storable_text(url.strip())
    owners = _owners(store, url)
    try:
        add_source(store, workspace, code, url, user.name, Fetcher(workspace).page, may_add_site=user.is_manager)
    except InputError as error:
        return product_page(request, code, Refused(SOURCE, url, t.explain(error)), 400)
    return _linked(request, f"/products/product?{urlencode({'code': code})}", t, code, owners - _owners(store, url))


def _owners(store: Store, url: str) -> set[str]:
    with suppress(InputError), store.database.reading() as connection:
        return codes_linked_to(connection, page_by_url(connection, url).id)
    return set()


def _linked(request: Request, back: str, t: Words, code: str, losers: set[str]) -> Response:
    """A page that another product has lost by this is likely a sibling's, pasted by mistake."""
    done = t("links.done.accepted", code=code)
    if not losers:
        return redirect(request, back, done)
    return redirect(request, back, f"{done} {t('links.done.taken', codes=', '.join(sorted(losers)))}", "warn")
