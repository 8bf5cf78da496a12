"""A parameter's form: add, change, move, remove."""

from functools import partial

from fastapi import APIRouter, Request, Response
from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import load_yaml
from shopcrawl.base.files.merging import Fields
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Category, Parameter
from shopcrawl.extraction.catalog.editing import move_entry, put_parameter, remove_entry, written_parameter
from shopcrawl.extraction.catalog.names import with_old_name
from shopcrawl.extraction.catalog.parameter import MEASURED, PLATFORMS, WRITABLE_TYPES
from shopcrawl.extraction.values import dimension_of
from shopcrawl.shop.placing.reach import reach_of, sites_to_reread
from shopcrawl.shop.units import correct_unit
from shopcrawl.store.names import forget_names
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager
from shopcrawl.studio.catalog.fields import catalog_path, category_at, check_free, fields_of, new_key, parameter_of
from shopcrawl.studio.catalog.saving import SentChange, changing_catalog, not_saved
from shopcrawl.studio.forms import Draft, tidy
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

_LISTS = ("synonyms", "choices")
router = APIRouter()


@router.get("/catalog/parameter")
def show_form(
    request: Request, user: Manager, workspace: FreshWorkspace, category: str = "", key: str = ""
) -> Response:
    """With no key, the form adds a parameter."""
    owner, written = _owner(workspace.catalog, category, key), Parameter()
    if key:
        written = load_yaml(workspace.catalog_path, lambda document: written_parameter(document, owner, key))
    current = _shown_fields(workspace.catalog, owner, key, written)
    return _form(request, workspace.catalog, key, Draft(current, current))


@router.post("/catalog/parameter")
def save(request: Request, sent: SentChange, category: str = "", key: str = "") -> Response:
    user, workspace, store, t, draft = sent
    action = "parameter_added" if not key else "parameter_removed" if draft["remove"] else "parameter_changed"
    try:
        with changing_catalog(workspace, store, draft) as (document, catalog):
            owner, saved = _owner(catalog, category, key), key
            if not key:
                owner, saved = _add(document, catalog, draft)
            elif draft["remove"]:
                _remove(document, owner, key)
            else:
                owner = _change(document, catalog, owner, key, draft)
    except InputError as error:
        return not_saved(request, draft, error, partial(_form, request, workspace.catalog, key, draft))
    if action == "parameter_changed":
        forget_names(store.database, key, catalog.former_names.get(key, ()))
        if draft["mistaken_unit"] and (after := Workspace(workspace.root)).catalog.parameters(owner.key)[key].unit:
            correct_unit(store, after, key)
    note_edit(store.database, CATALOG, user.name, action, saved)
    after, done = Workspace(workspace.root), t(f"catalog.done.{action}")
    if draft["remove"] or _finding(catalog, owner.key, saved) == _finding(after.catalog, owner.key, saved):
        return redirect(request, catalog_path(owner.key), done)
    for domain in sites_to_reread(store, after, owner.key):
        rereader_of(request).start(domain)
    if reach_of(store, after, owner.key).sites:
        return redirect(request, catalog_path(owner.key), f"{done} {t('placing.values_sought')}")
    return redirect(request, catalog_path(owner.key), f"{done} {t('placing.no_values_yet')}", "warn")


def _finding(catalog: Catalog, category: str | None, key: str) -> object:
    """What decides which rows it is found in. Other changes only convert the stored values."""
    own = catalog.categories[category].own.get(key)
    return own and (frozenset(own.labels), own.type, dimension_of(own.unit) if own.unit else None)


def _owner(catalog: Catalog, category: str, key: str) -> Category:
    owner = category_at(catalog, category)
    if key and key not in owner.own:
        raise RefusalError("catalog.errors.no_parameter", key=key)
    return owner


def _shown_fields(catalog: Catalog, owner: Category, key: str, written: Parameter) -> Fields:
    """Former names show among the synonyms. Saving the form moves them into the file, unless they were deleted."""
    synonyms = written.synonyms + catalog.former_names.get(key, ())
    return fields_of(written.model_copy(update={"synonyms": synonyms}), owner)


def _add(document: CommentedMap, catalog: Catalog, draft: Draft) -> tuple[Category, str]:
    owner = category_at(catalog, draft["category"])
    new = parameter_of({name: tidy(draft[name]) for name in fields_of(Parameter(), owner)}, Parameter())
    key = new_key(draft["key"], new.name, catalog.parameter_keys)
    check_free(key, owner.parameters)
    put_parameter(document, owner, key, new)
    return owner, key


def _change(document: CommentedMap, catalog: Catalog, owner: Category, key: str, draft: Draft) -> Category:
    old = written_parameter(document, owner, key)
    current = _shown_fields(catalog, owner, key, old)
    if key in BUILT_IN:
        fields = current | draft.merge({name: current[name] for name in ("name", "synonyms")}, _LISTS)
    else:
        fields = draft.merge(current, _LISTS)
    if (new := with_old_name(catalog, owner, key, parameter_of(fields, old))) != old:
        put_parameter(document, owner, key, new)
    if (target := category_at(catalog, fields["category"])) is not owner:
        check_free(key, target.own)
        move_entry(document, "parameters", key, owner, target)
    return target


def _remove(document: CommentedMap, owner: Category, key: str) -> None:
    if key in BUILT_IN:
        raise RefusalError("catalog.errors.built_in")
    remove_entry(document, "parameters", key, owner)


def _form(
    request: Request, catalog: Catalog, key: str, draft: Draft, status_code: int = 200, error: str = ""
) -> Response:
    context = {"types": WRITABLE_TYPES, "measured": MEASURED, "platforms": PLATFORMS, "built_in": BUILT_IN.get(key)}
    return render(
        request, "catalog/parameter.html", status_code, catalog=catalog, key=key, draft=draft, error=error, **context
    )
