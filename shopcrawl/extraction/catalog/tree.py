"""The catalog file: categories that inherit their ancestors' parameters."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from shopcrawl.base.files.documents import load_yaml
from shopcrawl.base.files.schema import EntryError, Location, Section, version_up_to
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog.parameter import BUILT_IN, Parameter

FORMAT_VERSION = 1
MAX_KEY_LENGTH = 64


def is_key(text: str) -> bool:
    return len(text) <= MAX_KEY_LENGTH and text.replace("-", "_").replace("_", "a").isalnum()


def _checked_key(key: str) -> str:
    if not is_key(key):
        raise ValueError(
            message("catalog.bad_key", "a key is up to {most} letters, digits, '_' or '-'", most=MAX_KEY_LENGTH)
        )
    return key


Key = Annotated[str, AfterValidator(_checked_key)]
_EMPTY_ALLOWED = BeforeValidator(lambda given: {} if given is None else given)


class _Branch(Section):
    name: str = ""
    parameters: dict[Key, Annotated[Parameter, _EMPTY_ALLOWED]] = {}  # noqa: RUF012
    categories: dict[Key, Annotated[_Branch, _EMPTY_ALLOWED]] = {}  # noqa: RUF012


class _Root(_Branch):
    version: Annotated[int, version_up_to(FORMAT_VERSION)] = 1


@dataclass(frozen=True)
class Category:
    key: str | None
    """None for the root."""
    name: str
    lineage: tuple[str | None, ...]
    """Its own key, its ancestors' keys, then None."""
    own: dict[str, Parameter]
    """The parameters that it defines itself."""
    parameters: dict[str, Parameter]
    """Its own and the inherited ones. With none of its own, it is its parent's very dictionary, which caches go by."""

    @property
    def path(self) -> list[str]:
        """The keys that lead to it in the file."""
        return [step for key in reversed(self.lineage) if key for step in ("categories", key)]


class Catalog:
    def __init__(self, document: dict[str, Any], former_names: Mapping[str, tuple[str, ...]] | None = None) -> None:
        self.former_names = former_names or {}
        """By key, the synonyms that are not in the file: what the parameter was called before a rename by hand."""
        self.categories: dict[str | None, Category] = {}
        self._add(None, _Root.model_validate(document), None, [])
        self._make_way_for_own_mpn()

    def parameters(self, category: str | None) -> dict[str, Parameter]:
        """The parameters valid in a category. A category that has left the catalog has the root's."""
        return self.categories.get(category, self.categories[None]).parameters

    def definitions(self, key: str, category: str | None = None) -> dict[str | None, Parameter]:
        """What a parameter is in each category of a subtree that has it, ancestors first."""
        return {each.key: each.parameters[key] for each in self._having.get(key, ()) if category in each.lineage}

    def subtree(self, category: str | None) -> list[str | None]:
        """Its own key, and those of all under it."""
        return [key for key, each in self.categories.items() if category in each.lineage]

    @cached_property
    def full_names(self) -> dict[str | None, str]:
        """Each category's name after those of its ancestors."""
        names: dict[str | None, str] = {}
        for key, each in self.categories.items():
            names[key] = " › ".join(filter(None, (key and names[each.lineage[1]], each.name)))
        return names

    @cached_property
    def _having(self) -> dict[str, list[Category]]:
        having: dict[str, list[Category]] = {}
        for category in self.categories.values():
            for key in category.parameters:
                having.setdefault(key, []).append(category)
        return having

    @property
    def parameter_keys(self) -> list[str]:
        return list(dict.fromkeys(key for category in self.categories.values() for key in category.own))

    def _make_way_for_own_mpn(self) -> None:
        """A catalog from before `mpn` was built in may call another parameter MPN, which keeps that label."""
        others = (each for category in self.categories.values() for key, each in category.own.items() if key != "mpn")
        if any(label.casefold() == "mpn" for each in others for label in each.labels):
            other = Parameter(name="schema.org/mpn")
            for category in self.categories.values():
                for parameters in (category.own, category.parameters):
                    if parameters.get("mpn") is BUILT_IN["mpn"]:
                        parameters["mpn"] = other

    def _add(self, key: str | None, branch: _Branch, parent: Category | None, location: Location) -> None:
        if key in self.categories:
            raise EntryError(location, message("catalog.category_key_taken", "another category has this key"))
        own = {} if parent else dict(BUILT_IN)
        for name, parameter in branch.parameters.items():
            own[name] = _completed(name, parameter, [*location, "parameters", name])
        for name in own.keys() & self.former_names.keys():
            own[name] = own[name].model_copy(update={"synonyms": own[name].synonyms + self.former_names[name]})
        lineage, inherited = (parent.lineage, parent.parameters) if parent else ((), {})
        category = Category(key, branch.name or key or "", (key, *lineage), own, inherited | own if own else inherited)
        if own:
            _refuse_shared_platform_names(category, location)
        self.categories[key] = category
        for child_key, child in branch.categories.items():
            self._add(child_key, child, category, [*location, "categories", child_key])


def load_catalog(path: Path) -> Catalog:
    return load_yaml(path, Catalog)


def _refuse_shared_platform_names(category: Category, location: Location) -> None:
    """Two parameters under one name would mix their values in the shop, and when its file is imported again."""
    named = [(key, name) for key, each in category.parameters.items() for _, name in each.names]
    owners = {each.name.casefold(): key for key, each in category.parameters.items()} if named else {}
    for key, name in named:
        if (other := owners.setdefault(name.casefold(), key)) != key:
            place = [key, "names"] if key in category.own else [other]
            cause = message("catalog.platform_name_taken", "'{name}' names another parameter too", name=name)
            raise EntryError([*location, "parameters", *place], cause)


def _completed(key: str, parameter: Parameter, location: Location) -> Parameter:
    name = parameter.name or key
    # Catalogs from before `mpn` was built in define it in any way.
    if key not in BUILT_IN or key == "mpn":
        return parameter.model_copy(update={"name": name})
    if parameter.unit or parameter.choices:
        raise EntryError(
            location, message("catalog.built_in", "'{key}' is built in; only its name and synonyms can be set", key=key)
        )
    return BUILT_IN[key].model_copy(update={"name": name, "synonyms": parameter.synonyms + BUILT_IN[key].synonyms})
