"""A category's page, and its form: add, rename, move, remove."""

from collections import defaultdict
from functools import partial

from fastapi import APIRouter, Request, Response
from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.merging import Fields
from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Category
from shopcrawl.extraction.catalog.editing import move_entry, put_category, remove_entry
from shopcrawl.extraction.catalog.names import same_names
from shopcrawl.shop.placing.reach import reach_of
from shopcrawl.store.studio.edits import CATALOG, last_edits, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.fields import catalog_path, category_at, check_free, new_key, one_text
from shopcrawl.studio.catalog.saving import changing_catalog, not_saved
from shopcrawl.studio.forms import Draft, SentDraft
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.words import RefusalError

router = APIRouter()


@router.get("/catalog")
def show(request: Request, workspace: FreshWorkspace, store: OpenStore, t: T, category: str = "") -> Response:
    catalog, rereader = workspace.catalog, rereader_of(request)
    shown, children = category_at(catalog, category), defaultdict(list)
    for each in (each for each in catalog.categories.values() if each.key):
        children[each.lineage[1]].append(each)
    context = {
        "children": children,
        "reach": reach_of(store, workspace, shown.key),
        "rereading": [domain for domain in workspace.domains() if rereader.state(domain)],
        "say": Wording(t, catalog),
        "built_in": BUILT_IN,
        "same_names": same_names(catalog),
        "edits": last_edits(store.database, CATALOG),
    }
    return render(request, "catalog/tree.html", 200, catalog=catalog, shown=shown, **context)


@router.get("/catalog/category")
def show_form(request: Request, user: Manager, workspace: FreshWorkspace, parent: str = "", key: str = "") -> Response:
    """With no key, the form adds a category under `parent`."""
    current = _fields(category_at(workspace.catalog, key)) if key else {"name": "", "parent": parent}
    return _form(request, workspace.catalog, key, Draft(current, current))


@router.post("/catalog/category")
def save(
    request: Request, user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, draft: SentDraft, key: str = ""
) -> Response:
    action = "category_added" if not key else "category_removed" if draft["remove"] else "category_changed"
    shown: str | None = key
    try:
        with changing_catalog(workspace, store, draft) as (document, catalog):
            if not key:
                shown = _add(document, catalog, draft)
            elif draft["remove"]:
                shown = _remove(document, catalog, key)
            else:
                _change(document, catalog, key, draft)
    except InputError as error:
        return not_saved(request, draft, error, partial(_form, request, workspace.catalog, key, draft))
    note_edit(store.database, CATALOG, user.name, action, key or shown or "")
    return redirect(request, catalog_path(shown), t(f"catalog.done.{action}"))


def _fields(category: Category) -> Fields:
    return {"name": category.name, "parent": category.lineage[1] or ""}


def _children(catalog: Catalog, key: str | None) -> list[Category]:
    return [each for each in catalog.categories.values() if each.key and each.lineage[1] == key]


def _add(document: CommentedMap, catalog: Catalog, draft: Draft) -> str:
    parent, name = category_at(catalog, draft["parent"]), one_text(draft["name"])
    if any(fold(each.name) == fold(name) for each in _children(catalog, parent.key)):
        raise RefusalError("catalog.errors.name_taken", name=name)
    taken = list(filter(None, catalog.categories))
    check_free(key := new_key(draft["key"], name, taken), taken)
    put_category(document, parent, key, name)
    return key


def _change(document: CommentedMap, catalog: Catalog, key: str, draft: Draft) -> None:
    category = category_at(catalog, key)
    fields, parent = draft.merge(_fields(category)), catalog.categories[category.lineage[1]]
    if not (name := one_text(fields["name"])):
        raise RefusalError("catalog.errors.name")
    if name != category.name:
        put_category(document, parent, key, name)
    if key in (target := category_at(catalog, fields["parent"])).lineage:
        raise RefusalError("catalog.errors.under_itself")
    if target is not parent:
        move_entry(document, "categories", key, parent, target)


def _remove(document: CommentedMap, catalog: Catalog, key: str) -> str | None:
    """Returns its parent's key."""
    parent = catalog.categories[category_at(catalog, key).lineage[1]]
    if _children(catalog, key):
        raise RefusalError("catalog.errors.has_children")
    remove_entry(document, "categories", key, parent)
    return parent.key


def _form(
    request: Request, catalog: Catalog, key: str, draft: Draft, status_code: int = 200, error: str = ""
) -> Response:
    return render(request, "catalog/category.html", status_code, catalog=catalog, key=key, draft=draft, error=error)
