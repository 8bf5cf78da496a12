"""The file that says which column of the shop's table takes which parameter."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from shopcrawl.base.errors import did_you_mean
from shopcrawl.base.files.documents import load_yaml
from shopcrawl.base.files.schema import EntryError, Section, version_up_to
from shopcrawl.base.locales import LANGUAGES
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.values import check_unit, dimension_of

FORMAT_VERSION = 1
MAPPING_FILE = Path("data/push.yaml")
URL_VARIABLE = "SHOPCRAWL_PUSH_URL"
_NEVER_PUSHED = ("price", "availability", "sku")


class Target(Section):
    column: str
    unit: str | None = None
    """What the column's bare numbers are counted in."""
    decimals: Annotated[int, Field(ge=0, le=10)] | None = None
    """Allows rounding."""
    empty: str | None = None
    """What the column holds in place of NULL, such as 0."""

    @field_validator("unit")
    @classmethod
    def _known_unit(cls, unit: str) -> str:
        check_unit(unit)
        return unit


def _short_form(given: Any) -> Any:
    return given if isinstance(given, dict) else {"column": given}


class PushMapping(Section):
    version: Annotated[int, version_up_to(FORMAT_VERSION)] = 1
    table: str
    key: str
    """The column with the product's code."""
    name: str | None = None
    """The column for the name of a product whose row is added."""
    language: str = "cs"
    """That of the numbers in text columns."""
    columns: dict[str, Annotated[Target, BeforeValidator(_short_form)]]

    @field_validator("language")
    @classmethod
    def _known_language(cls, language: str) -> str:
        if language.lower() not in LANGUAGES:
            raise ValueError(f"use one of {', '.join(LANGUAGES)}")
        return language.lower()

    @model_validator(mode="after")
    def _one_use_of_each_column(self) -> Self:
        if not self.columns:
            raise EntryError(["columns"], "name at least one parameter, as in 'weight: weight_g'")
        uses = {(self.name or "").lower(): "the name", self.key.lower(): "the key"}
        for parameter, target in self.columns.items():
            if (use := uses.setdefault(target.column.lower(), parameter)) != parameter:
                raise EntryError(["columns", parameter], f"the column '{target.column}' already holds {use}")
        return self


def load_mapping(path: Path, catalog: Catalog) -> PushMapping:
    return load_yaml(path, lambda document: _checked(PushMapping.model_validate(document), catalog))


def _checked(mapping: PushMapping, catalog: Catalog) -> PushMapping:
    for key, target in mapping.columns.items():
        definitions = catalog.definitions(key).values()
        if not definitions:
            hint = did_you_mean(key, catalog.parameter_keys)
            raise EntryError(["columns", key], f"the catalog has no such parameter{hint}")
        if key in _NEVER_PUSHED:
            raise EntryError(["columns", key], f"another shop's {key} never overwrites your own")
        for parameter in definitions:
            if target.unit and (not parameter.unit or dimension_of(parameter.unit) != dimension_of(target.unit)):
                has = f"is in {parameter.unit}" if parameter.unit else "has no unit"
                raise EntryError(["columns", key, "unit"], f"{key} {has}, so it cannot be given in {target.unit}")
    return mapping
