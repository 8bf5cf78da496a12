"""What `shopcrawl suggest` proposes, to be taken all at once or one by one."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

from fastapi import APIRouter, BackgroundTasks, Request, Response

from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.shop.proposals import Proposal, Proposals, adopt, propose
from shopcrawl.shop.proposals.adoption import under_key
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.saving import follow_catalog
from shopcrawl.studio.forms import SentDraft
from shopcrawl.studio.pages import redirect, render

MOST_ROWS = 100
router = APIRouter()


@router.get("/catalog/suggestions")
def show(request: Request, workspace: FreshWorkspace, store: OpenStore, domain: str = "") -> Response:
    found, catalog = propose(store, workspace, domain), workspace.catalog
    rows = sorted(_marked(found).items(), key=lambda pair: not pair[1].is_advised)[:MOST_ROWS]
    names = {key: each.name for key, each in (catalog.categories | found.categories).items()}
    context = {"rows": rows, "found": found, "names": names, "advised": _digest_of(found), "built_in": BUILT_IN}
    return render(
        request, "catalog/suggestions.html", 200, domain=domain, domains=workspace.domains(), catalog=catalog, **context
    )


@router.post("/catalog/suggestions")
def take_up(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    draft: SentDraft,
    later: BackgroundTasks,
    domain: str = "",
) -> Response:
    here = "/catalog/suggestions" + (f"?{urlencode({'domain': domain})}" if domain else "")
    keys = {name[5:]: draft[f"as.{name[5:]}"] for name in draft.fields if name.startswith("take.")}
    if not keys and not draft["all"]:
        return redirect(request, here, t("catalog.suggestions.none_chosen"), "warn")
    found = propose(store, workspace, domain)
    if not (taken := _taken(found, keys, draft["all"], workspace.catalog)):
        return redirect(request, here, t("catalog.suggestions.changed"), "warn")
    categories = list(found.categories.values()) if draft["all"] else found.needed_for(taken)
    written = adopt(workspace.catalog_path, taken, categories)
    detail = ", ".join(f"{each.labels[0]} → {each.key}" for each in written)
    note_edit(store.database, CATALOG, user.name, "suggestions", detail)
    follow_catalog(workspace, store)
    later.add_task(_fill_in, workspace.root, sorted({site for each in written for site in each.sites}))
    return redirect(request, here, t("catalog.suggestions.taken", n=len(written)))


def _marked(found: Proposals) -> dict[str, Proposal]:
    """Keyed by a digest of each, so that only what was shown can be written."""
    return {digest(repr((each.categories, each.key, each.parameter)))[:16]: each for each in found.parameters}


def _digest_of(found: Proposals) -> str:
    return digest(repr(sorted(mark for mark, each in _marked(found).items() if each.is_advised)))


def _taken(found: Proposals, keys: dict[str, str], advised: str, catalog: Catalog) -> list[Proposal]:
    """The ticked ones, and the advised ones if their digest is given. None where the form is out of date."""
    marked = _marked(found)
    if advised:
        keys = {mark: "" for mark, each in marked.items() if each.is_advised} | keys
    if advised not in ("", _digest_of(found)) or not keys.keys() <= marked.keys():
        return []
    pairs = [(marked[mark], key) for mark, key in keys.items()]
    if any(key and (key in BUILT_IN or key not in catalog.parameters(each.categories[0])) for each, key in pairs):
        return []
    return [under_key(each, key, catalog) if key else each for each, key in pairs]


def _fill_in(root: Path, domains: list[str]) -> None:
    """Reads the stored pages again. That is a process of its own, as a crawl is, and it reports as a run."""
    for domain in domains:
        command = [sys.executable, "-m", "shopcrawl.cli", "reextract", domain]
        subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
