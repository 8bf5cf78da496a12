"""Adding a parameter that the catalog lacks, without leaving the page."""

from fastapi import APIRouter, Request

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.editing import put_parameter
from shopcrawl.shop.placing.reach import sites_to_reread
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.catalog.fields import category_at, fields_of, new_key, parameter_of
from shopcrawl.studio.catalog.saving import SentChange, changing_catalog
from shopcrawl.studio.forms import tidy
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

router = APIRouter()


@router.post("/parameter")
def add(request: Request, sent: SentChange) -> dict[str, str]:
    """Takes the fields of the catalog's own form. As there, the stored pages are searched for its name."""
    user, workspace, store, t, draft = sent
    with changing_catalog(workspace, store, draft) as (document, catalog):
        owner = category_at(catalog, draft["category"])
        new = parameter_of({name: tidy(draft[name]) for name in fields_of(Parameter(), owner)}, Parameter())
        names = (Wording(t, catalog).name(key, owner.key) for key in owner.parameters)
        if fold(new.name) in map(fold, names):
            raise RefusalError("teach.errors.name_taken", name=new.name)
        key = new_key("", new.name, catalog.parameter_keys)
        put_parameter(document, owner, key, new)
    note_edit(store.database, CATALOG, user.name, "parameter_added", key)
    for domain in sites_to_reread(store, Workspace(workspace.root), owner.key):
        rereader_of(request).start(domain)
    return {"key": key, "message": t("teach.add.done", name=new.name)}
