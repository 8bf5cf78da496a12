"""Saves a form's change to the catalog. It refuses to break a site file, and asks before it affects stored values."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response
from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.files.schema import EntryError
from shopcrawl.extraction.catalog import Catalog, load_catalog
from shopcrawl.extraction.catalog.names import refuse_taken_labels
from shopcrawl.shop.refresh import refresh
from shopcrawl.store import Store
from shopcrawl.store.studio.impact import Impact, impact_of
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.forms import Draft, SentDraft, explain
from shopcrawl.studio.pages import render
from shopcrawl.studio.words import RefusalError, words_for
from shopcrawl.workspace import Workspace

_SITES_NAMED = 5


class _Change(NamedTuple):
    user: Manager
    workspace: FreshWorkspace
    store: OpenStore
    t: T
    draft: SentDraft


SentChange = Annotated[_Change, Depends()]
"""A manager's form that changes the catalog, with what it takes to save it."""


class UnconfirmedError(InputError):
    def __init__(self, impact: Impact) -> None:
        super().__init__("this change needs a confirmation")
        self.impact = impact


@contextmanager
def changing_catalog(workspace: Workspace, store: Store, draft: Draft) -> Iterator[tuple[CommentedMap, Catalog]]:
    """The file to change, and the catalog as it stands once the lock is held."""
    before = Workspace(workspace.root)
    with edit_yaml(before.catalog_path, partial(_check, before, store, draft), anchored=True) as document:
        yield document, before.catalog
    follow_catalog(workspace, store)


def follow_catalog(workspace: Workspace, store: Store) -> None:
    """Converts the stored values to the file as it is now."""
    after = Workspace(workspace.root)
    store.sync_catalog(after.catalog)
    refresh(store, after)


def not_saved(request: Request, draft: Draft, error: InputError, form: Callable[..., Response]) -> Response:
    """The page that asks for a confirmation, or else the form again with the error and what was typed."""
    if isinstance(error, UnconfirmedError):
        return render(request, "catalog/confirm.html", draft=draft, impact=error.impact)
    status, message = explain(words_for(request), error, "catalog.fields")
    return form(status_code=status, error=message)


def _check(before: Workspace, store: Store, draft: Draft, document: CommentedMap) -> None:
    new = Catalog(document)
    # Both as the file has them: a former name that only the database remembers yields to whoever takes it.
    refuse_taken_labels(load_catalog(before.catalog_path), new)
    if broken := _broken_sites(before, new):
        more = ", …" if broken[_SITES_NAMED:] else ""
        raise RefusalError("catalog.errors.in_use", sites=", ".join(broken[:_SITES_NAMED]) + more)
    if not draft["confirmed"]:
        impact = impact_of(store.database, before.catalog, new)
        if draft["remove"] or impact.orphans or impact.misfits or (impact.bare and not draft["mistaken_unit"]):
            raise UnconfirmedError(impact)


def _broken_sites(before: Workspace, new: Catalog) -> list[str]:
    """The sites whose files the new catalog would make invalid. They are read only if something has gone or moved."""
    if _places(before.catalog) <= _places(new):
        return []
    return [domain for domain in before.domains() if _breaks(before, domain, new)]


def _places(catalog: Catalog) -> set[tuple[object, ...]]:
    return {(each.lineage, key) for each in catalog.categories.values() for key in (None, *each.own)}


def _breaks(before: Workspace, domain: str, new: Catalog) -> bool:
    try:
        before.site(domain).file.check_against(domain, new)
    except FileError:  # It is faulty already.
        return False
    except EntryError:
        return True
    return False
