"""The list of products."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.formats.exporting import FORMATS, PLATFORM_FORMATS
from shopcrawl.shop.refresh import refresh
from shopcrawl.store import Store
from shopcrawl.store.shop.products import has_products
from shopcrawl.store.studio.listing import Window
from shopcrawl.store.studio.products import Listed, category_counts, crawled_products, is_filled, shop_products
from shopcrawl.studio.access import FreshWorkspace, OpenStore, T
from shopcrawl.studio.pages import render
from shopcrawl.studio.products.filters import Filter, filters_of, search_of
from shopcrawl.studio.products.wording import Wording
from shopcrawl.workspace import Workspace

router = APIRouter()
_COLUMNS = 4


@router.get("/products")
def products(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    category: str = "",
    q: str = "",
    of: Literal["", "pages"] = "",
    lacks: str = "",
    page: int = 1,
) -> Response:
    say, key = Wording(t, workspace.catalog), category or None
    if key not in say.catalog.categories:
        raise HTTPException(404, t("products.no_category", category=category))
    has_own = has_products(store.database)
    is_shops = has_own and not of
    bring_up_to_date(store, workspace)
    filters = filters_of(say, key, is_shops, request.query_params)
    search, is_refused = search_of(say, key, filters, lacks), any(each.error for each in filters)
    listed = shop_products if is_shops else crawled_products
    with store.database.reading() as connection:
        counts = _with_ancestors(say.catalog, category_counts(connection, is_shops))
        if is_shops:
            # The starter catalog has dozens of parameters that a shop has no use for.
            filters = [each for each in filters if each.conditions or is_filled(connection, each.key)]
        window, rows = (Window(0, 1), []) if is_refused else listed(connection, search, q, page)
    asked = {
        "category": key,
        "q": q,
        "of": of,
        "lacks": lacks if is_shops else "",
        "filters": filters,
        "is_refused": is_refused,
    }
    found: dict[str, object] = {"counts": counts, "window": window, "rows": rows, "columns": _columns(filters, rows)}
    found["formats"] = [each for each in FORMATS if is_shops or each not in PLATFORM_FORMATS]
    context = asked | found | {"say": say, "has_own": has_own, "is_shops": is_shops}
    return render(request, "products/list.html", 400 if is_refused else 200, **context)


def bring_up_to_date(store: Store, workspace: Workspace) -> None:
    """Applies catalog edits and new crawls. With imported products, it takes no write lock unless there are any."""
    if has_products(store.database):
        refresh(store, workspace)
    else:
        store.sync_catalog(workspace.catalog)


def _with_ancestors(catalog: Catalog, own: dict[str | None, int]) -> dict[str | None, int]:
    counts = dict.fromkeys(catalog.categories, 0)
    for key, count in own.items():
        for each in catalog.categories.get(key, catalog.categories[None]).lineage:
            counts[each] += count
    return counts


def _columns(filters: list[Filter], rows: list[Listed]) -> list[Filter]:
    """The list's columns: the parameters filtered by, then some that have a value in these rows."""
    used = [each for each in filters if each.conditions]
    filled = [each for each in filters if not each.conditions and any(each.key in row.cells for row in rows)]
    return [*used, *filled[: max(_COLUMNS - len(used), 0)]]
