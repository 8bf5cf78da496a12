"""Teaches the catalog what a printed word means, and makes it forget that again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.catalog.editing import put_parameter, written_parameter
from shopcrawl.extraction.catalog.tree import Category
from shopcrawl.extraction.findings import Finding
from shopcrawl.shop.settling.claims import typed_claim
from shopcrawl.store.answers import Answer
from shopcrawl.store.causes import cause_of
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.questions import misfits_of
from shopcrawl.store.value import write_values
from shopcrawl.workspace import Workspace

Taught = list[dict[str, Any]]
"""The category that defines the parameter, a choice, and the spelling that it has gained; None if it is itself new."""
_Choices = dict[str, tuple[str, ...]]
_LONGEST_CHOICE = 100


def teach_spelling(
    workspace: Workspace, category: str | None, key: str, spelling: str, typed: str, *, is_new: bool
) -> tuple[str, Taught]:
    """Returns the choice as the catalog writes it, and what has been added."""
    catalog, taught = workspace.catalog, Taught()
    lineage = catalog.categories.get(category, catalog.categories[None]).lineage
    if not (owner := next((each for each in map(catalog.categories.get, lineage) if each and key in each.own), None)):
        raise InputError(
            message("review.parameter_gone", "the catalog no longer has '{parameter}' for this page", parameter=key)
        )
    choice = storable_text(" ".join(typed.split())) if is_new else typed_claim(owner.own[key], typed).value or ""
    if not 0 < len(choice) <= _LONGEST_CHOICE:
        raise InputError(message("review.choice_length", "a choice has 1 to {most} characters", most=_LONGEST_CHOICE))
    with _editing(workspace) as document, _choices(document, owner, key) as choices:
        known = {fold(word): name for name, words in choices.items() for word in (name, *words)}
        if fold(choice) not in known:
            if not is_new:
                raise InputError(message("review.one_choice", "a spelling stands for one choice"))
            choices[choice], known[fold(choice)] = (), choice
            taught.append({"category": owner.key, "choice": choice, "spelling": None})
        choice = known[fold(choice)]
        if fold(spelling) not in known:
            choices[choice] += (spelling,)
            taught.append({"category": owner.key, "choice": choice, "spelling": spelling})
    return choice, taught


def forget_spelling(workspace: Workspace, key: str, taught: Taught) -> None:
    """A new choice goes too, unless it has gained other spellings since."""
    for each in reversed(taught):
        owner, choice = workspace.catalog.categories.get(each["category"]), each["choice"]
        if not owner or key not in owner.own or choice not in dict(owner.own[key].choices):
            continue
        with _editing(workspace) as document, _choices(document, owner, key) as choices:
            if each["spelling"]:
                choices[choice] = tuple(word for word in choices[choice] if word != each["spelling"])
            elif not choices[choice] and len(choices) > 1:
                del choices[choice]


def doubt_again(connection: sa.Connection, catalog: Catalog, answer: Answer) -> None:
    """The values that were read by a forgotten spelling no longer fit. They get back the doubt that they had."""
    key = answer.parameter or ""
    for chunk in misfits_of(connection, key):
        for value, category in chunk:
            parameter = catalog.parameters(category).get(key)
            found = parameter.unrecognised(Finding(value.text, value.relevance)) if parameter else None
            if found and not value.decision and cause_of(found.note) == answer.cause:
                value.relevance, value.note, value.value, value.misfit = found.relevance, found.note, None, None
        write_values(connection, [value for value, _ in chunk])


@contextmanager
def _editing(workspace: Workspace) -> Iterator[CommentedMap]:
    with edit_yaml(workspace.catalog_path, Catalog, anchored=True) as document:
        yield document
    vars(workspace).pop("catalog", None)


@contextmanager
def _choices(document: CommentedMap, owner: Category, key: str) -> Iterator[_Choices]:
    written = written_parameter(document, owner, key)
    yield (choices := dict(written.choices))
    put_parameter(document, owner, key, written.model_copy(update={"choices": tuple(choices.items())}))
