"""What `shopcrawl suggest` lists, from a sample of a site's stored pages."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.extraction.products.labels.adoption import adopt, chosen
from shopcrawl.extraction.products.labels.suggestions import Suggestion, free_key
from shopcrawl.store import Store
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.crawls import product_sample
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.saving import follow_catalog
from shopcrawl.studio.forms import SentDraft
from shopcrawl.studio.pages import redirect, render
from shopcrawl.teaching.suggesting import site_suggestions
from shopcrawl.workspace import Workspace

MOST_PAGES = 100
MOST_ROWS = 100
NEW = "+"
"""In place of a key: a parameter of its own for a label that is proposed as a synonym."""
router = APIRouter()


@router.get("/catalog/suggestions")
def show(request: Request, workspace: FreshWorkspace, store: OpenStore, domain: str = "") -> Response:
    domains = workspace.domains()
    domain = domain or (domains[0] if len(domains) == 1 else "")
    urls, total = product_sample(store.database, workspace.site(domain).domain, MOST_PAGES) if domain else ([], 0)
    found = _suggestions(workspace, store, domain, urls) if urls else {}
    context = {"rows": list(found.items())[:MOST_ROWS], "found": len(found), "read": len(urls), "total": total}
    context |= {"catalog": workspace.catalog, "built_in": BUILT_IN, "new": NEW}
    return render(request, "catalog/suggestions.html", 200, domain=domain, domains=domains, **context)


@router.post("/catalog/suggestions")
def take_up(
    request: Request, user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, draft: SentDraft, domain: str
) -> Response:
    here = f"/catalog/suggestions?{urlencode({'domain': domain})}"
    marks = [name.removeprefix("take.") for name in draft.fields if name.startswith("take.")]
    if not marks:
        return redirect(request, here, t("catalog.suggestions.none_chosen"), "warn")
    urls, _ = product_sample(store.database, workspace.site(domain).domain, MOST_PAGES)
    found, catalog = _suggestions(workspace, store, domain, urls), workspace.catalog
    keys = {mark: draft[f"as.{mark}"] for mark in marks}
    if not all(mark in found and _is_offered(key, found[mark], catalog) for mark, key in keys.items()):
        return redirect(request, here, t("catalog.suggestions.changed"), "warn")
    taken = {*catalog.parameter_keys, *(each.key for each in found.values())}
    written = adopt(
        workspace.catalog_path, [_as_chosen(found[mark], key, catalog, taken) for mark, key in keys.items()]
    )
    detail = ", ".join(f"{each.label} → {each.key}" for each in written)
    note_edit(store.database, CATALOG, user.name, "suggestions", detail)
    follow_catalog(workspace, store)
    return redirect(request, here, t("catalog.suggestions.taken", n=len(written)))


def _suggestions(workspace: Workspace, store: Store, domain: str, urls: list[str]) -> dict[str, Suggestion]:
    """The suggestions, keyed by a digest of each, so that only what was shown can be written."""
    found = site_suggestions(store, workspace.site(domain), urls) or []
    return {digest(repr((each.label, each.category, each.key, each.parameter)))[:16]: each for each in found}


def _is_offered(key: str, suggestion: Suggestion, catalog: Catalog) -> bool:
    return key in ("", NEW) or (key in catalog.parameters(suggestion.category) and key not in BUILT_IN)


def _as_chosen(suggestion: Suggestion, key: str, catalog: Catalog, taken: set[str]) -> Suggestion:
    if key == NEW:
        taken.add(key := free_key(suggestion.label, taken))
    return chosen(f"{suggestion.label}={key}", [suggestion], catalog) if key else suggestion
