"""Adding a parameter that the catalog lacks, without leaving the page."""

from fastapi import APIRouter

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.editing import put_parameter
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.catalog.fields import category_at, fields_of, new_key, parameter_of
from shopcrawl.studio.catalog.saving import changing_catalog
from shopcrawl.studio.forms import SentDraft, tidy
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.words import RefusalError

router = APIRouter()


@router.post("/parameter")
def add(user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, draft: SentDraft) -> dict[str, str]:
    """Takes the fields of the catalog's own form."""
    with changing_catalog(workspace, store, draft) as (document, catalog):
        owner = category_at(catalog, draft["category"])
        new = parameter_of({name: tidy(draft[name]) for name in fields_of(Parameter(), owner)}, Parameter())
        names = (Wording(t, catalog).name(key, owner.key) for key in owner.parameters)
        if fold(new.name) in map(fold, names):
            raise RefusalError("teach.errors.name_taken", name=new.name)
        key = new_key("", new.name, catalog.parameter_keys)
        put_parameter(document, owner, key, new)
    note_edit(store.database, CATALOG, user.name, "parameter_added", key)
    return {"key": key, "message": t("teach.add.done", name=new.name)}
