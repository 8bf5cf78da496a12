"""What `shopcrawl suggest` proposes, to be taken all at once or one by one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.shop.placing.reach import reach_of
from shopcrawl.shop.proposals import Proposal, Proposals, adopt, propose
from shopcrawl.shop.proposals.adoption import under_key
from shopcrawl.store import Store
from shopcrawl.store.shop.visibility import load_choices
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.studio.catalog.fields import category_at
from shopcrawl.studio.catalog.saving import SentChange, follow_catalog
from shopcrawl.studio.forms import Draft
from shopcrawl.studio.kept import PENDING, awaited, kept
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.workspace import Workspace

MOST_ROWS = 100
ROOT = "/"
"""As a row's choice of category, where the empty one leaves the proposal as it is."""
router = APIRouter()


def kept_proposals(request: Request, workspace: Workspace, store: Store, wait: float | None = None) -> Proposals | None:
    """Those of all sites; None while they are being worked out."""
    return kept(request, *_work(workspace, store, "", ""), wait)


def advised_digest(found: Proposals) -> str:
    return digest(repr(sorted(mark for mark, each in _marked(found).items() if each.is_advised)))


@router.get("/catalog/suggestions")
def show(
    request: Request, workspace: FreshWorkspace, store: OpenStore, domain: str = "", category: str = ""
) -> Response:
    catalog = workspace.catalog
    shown, domains = category_at(catalog, category), workspace.domains()
    page = partial(
        render, request, "catalog/suggestions.html", catalog=catalog, shown=shown, domain=domain, domains=domains
    )
    if not (found := kept(request, *_work(workspace, store, domain, category))):
        return page(PENDING, found=None)
    rows = sorted(_marked(found).items(), key=lambda pair: not pair[1].is_advised)[:MOST_ROWS]
    names = dict(catalog.full_names)
    for key, each in found.categories.items():
        names[key] = " › ".join(filter(None, (names[each.parent], each.name)))
    others = {mark: _synonym_targets(each, catalog) for mark, each in rows}
    return page(200, rows=rows, found=found, names=names, advised=advised_digest(found), others=others, root=ROOT)


@router.post("/catalog/suggestions")
def take_up(request: Request, sent: SentChange, domain: str = "", category: str = "", then: str = "") -> Response:
    user, workspace, store, t, draft = sent
    query = urlencode({name: text for name, text in {"domain": domain, "category": category}.items() if text})
    here = then or f"/catalog/suggestions?{query}".rstrip("?")
    marks = [name.removeprefix("take.") for name in draft.fields if name.startswith("take.")]
    if not marks and not draft["all"]:
        return redirect(request, here, t("catalog.suggestions.none_chosen"), "warn")
    found = awaited(request, *_work(workspace, store, domain, category))
    if not (taken := _taken(found, marks, draft, workspace.catalog)):
        return redirect(request, here, t("catalog.suggestions.changed"), "warn")
    categories = list(found.categories.values()) if draft["all"] else found.needed_for(taken)
    written = adopt(workspace.catalog_path, taken, categories)
    detail = ", ".join(" → ".join(dict.fromkeys((each.labels[0], each.parameter.name))) for each in written)
    note_edit(store.database, CATALOG, user.name, "suggestions", detail)
    follow_catalog(workspace, store)
    for site in sorted({site for each in written for site in each.sites}):
        rereader_of(request).start(site)
    after, chosen = Workspace(workspace.root), {draft[f"in.{mark}"] for mark in marks} - {"", ROOT}
    chosen &= after.catalog.categories.keys() - found.categories.keys()
    if bare := [after.catalog.full_names[key] for key in sorted(chosen) if not reach_of(store, after, key).sites]:
        return redirect(request, here, t("placing.taken_without_pages", names=", ".join(bare)), "warn")
    return redirect(request, here, t("catalog.suggestions.taken", n=len(written)))


def _work(workspace: Workspace, store: Store, domain: str, category: str) -> tuple[object, Callable[[], Proposals]]:
    # A column that has just been made private must not be proposed.
    with store.database.reading() as connection:
        name = "proposals", domain, category, frozenset(load_choices(connection).items())
    return name, partial(propose, store, workspace, domain, category=category or None)


def _marked(found: Proposals) -> dict[str, Proposal]:
    """Keyed by a digest of each, so that only what was shown can be written."""
    return {digest(repr((each.categories, each.key, each.parameter)))[:16]: each for each in found.parameters}


def _synonym_targets(proposal: Proposal, catalog: Catalog) -> dict[str, str]:
    """The names of the parameters that it can become a synonym of. One from a category below is moved up."""
    place = proposal.categories[0]
    below = (catalog.categories[key].own for key in catalog.subtree(place)[:MOST_ROWS])
    every = (pair for parameters in (catalog.parameters(place), *below) for pair in parameters.items())
    return {key: each.name for key, each in every if key not in BUILT_IN and key != proposal.key}


def _taken(found: Proposals, marks: list[str], draft: Draft, catalog: Catalog) -> list[Proposal]:
    """The ticked ones, and the advised ones if their digest is given. None where the form is out of date."""
    marked = _marked(found)
    if draft["all"] not in ("", advised_digest(found)) or not marked.keys() >= set(marks):
        return []
    advised = [mark for mark, each in marked.items() if each.is_advised and draft["all"]]
    taken = []
    for mark in dict.fromkeys((*advised, *marks)):
        proposal, key, place = marked[mark], draft[f"as.{mark}"], draft[f"in.{mark}"]
        is_place = place in ("", ROOT) or place in catalog.categories or place in found.categories
        if not is_place or (key and key not in _synonym_targets(proposal, catalog)):
            return []
        proposal = replace(proposal, categories=(place.strip(ROOT) or None,)) if place else proposal
        taken.append(under_key(proposal, key, catalog) if key else proposal)
    return taken
