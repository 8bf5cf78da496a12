"""A site's rules, loaded and saved. Nothing else in its file can be reached from here."""

from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Query
from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.files.schema import EntryError
from shopcrawl.extraction.rules import RuleSpec
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import unknown_category
from shopcrawl.store.snapshots import digest
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import ApiUser, FreshWorkspace, OpenStore
from shopcrawl.studio.api.models import Question, Text
from shopcrawl.teaching.writing import put_rules
from shopcrawl.workspace import Workspace

router = APIRouter()
Specs = tuple[RuleSpec, ...]
Domain = Annotated[str, Path(description="The name of a site file, such as `foto.example`.")]


def _naming_the_key(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(given)
    except ValidationError as invalid:
        error = invalid.errors()[0].get("ctx", {}).get("error")
        if isinstance(error, EntryError):
            raise ValueError(f"{error.location[-1]!r}: {error}") from invalid
        raise


class Scope(Question):
    category: Text | None = None
    """Only the rules that are narrowed to this category. Without it, all the rules of the site."""


class Rules(Question):
    rules: dict[Text, list[Annotated[RuleSpec, WrapValidator(_naming_the_key)]]]
    """By parameter. Saving leaves a parameter that is not named alone; an empty list removes its rules."""
    revisions: dict[Text, Text] = {}  # noqa: RUF012
    """By parameter, as loaded. They tell your changes from those that others have made since."""


@router.get("/api/rules/{domain}", response_model_exclude_unset=True)
def load_rules(domain: Domain, scope: Annotated[Scope, Query()], workspace: FreshWorkspace) -> Rules:
    """A site's rules, in the form in which they are saved."""
    return _loaded(_site(workspace, domain, scope.category), scope.category)


@router.put("/api/rules/{domain}", response_model_exclude_unset=True)
def save_rules(
    domain: Domain,
    scope: Annotated[Scope, Query()],
    sent: Rules,
    workspace: FreshWorkspace,
    store: OpenStore,
    user: ApiUser,
) -> Rules:
    """Saves all of your changes or none. 409 means that someone has changed the same parameter: load it again."""
    _site(workspace, domain, scope.category)
    with workspace.edit_site(domain) as (document, site):
        changes = _changes(site, sent, scope.category)
        saved = site.with_rules(changes)
        try:
            saved.file.check_against(domain, site.catalog)
        except EntryError as error:
            raise HTTPException(422, f"{'.'.join(map(str, error.location))}: {error}") from error
        for key, specs in changes.items():
            put_rules(document, key, site.file.rules.get(key, ()), specs)
    if changes:
        note_edit(store.database, domain, user.name, "rules", ", ".join(changes))
    return _loaded(saved, scope.category)


def _site(workspace: Workspace, domain: str, category: str | None) -> Site:
    if domain not in workspace.domains():
        raise HTTPException(404, f"there is no site '{domain}'{did_you_mean(domain, workspace.domains())}")
    if category not in workspace.catalog.categories:
        raise InputError(unknown_category(category, workspace.catalog))
    return workspace.site(domain)


def _loaded(site: Site, category: str | None) -> Rules:
    rules = {key: own for key, specs in site.file.rules.items() if (own := _within(specs, category))}
    return Rules(
        rules={key: list(specs) for key, specs in rules.items()},
        revisions={key: _revision(specs) for key, specs in rules.items()},
    )


def _changes(site: Site, sent: Rules, category: str | None) -> dict[str, Specs]:
    """A three-way merge: what the sender has left as it was loaded stays as it now is in the file."""
    changes = {}
    for key, given in sent.rules.items():
        everything = site.file.rules.get(key, ())
        now, wanted = _within(everything, category), tuple(dict.fromkeys(_narrowed(each, category) for each in given))
        loaded = sent.revisions.get(key, _revision(()))
        if wanted == now or (key in sent.revisions and _revision(wanted) == loaded):
            continue
        if _revision(now) != loaded:
            raise HTTPException(409, f"the rules of {key} are not those that you loaded; nothing was saved")
        changes[key] = (*(spec for spec in everything if spec not in now), *wanted)
    return changes


def _within(specs: Specs, category: str | None) -> Specs:
    return tuple(spec for spec in specs if category in (None, spec.category))


def _narrowed(spec: RuleSpec, category: str | None) -> RuleSpec:
    if category and spec.category not in (None, category):
        raise HTTPException(422, f"a rule of the category '{spec.category}' cannot be saved under '{category}'")
    return spec.model_copy(update={"category": category}) if category else spec


def _revision(specs: Specs) -> str:
    return digest(repr([spec.to_mapping() for spec in specs]))[:16]
