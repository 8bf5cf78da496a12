"""The file that says which column of the shop's table takes which parameter."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from shopcrawl.base.errors import did_you_mean
from shopcrawl.base.files.documents import load_yaml
from shopcrawl.base.files.schema import EntryError, Section, version_up_to
from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.values import check_unit, dimension_of, unit_name

FORMAT_VERSION = 1
MAPPING_FILE = Path("data/push.yaml")
URL_VARIABLE = "SHOPCRAWL_PUSH_URL"
_NEVER_PUSHED = ("price", "availability", "sku")


class Target(Section):
    column: str
    unit: str | None = None
    """What the column's bare numbers are counted in."""
    decimals: Annotated[int, Field(ge=0, le=10)] | None = None
    """Allows rounding to so many decimal places."""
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
    """The language in which text columns write numbers."""
    columns: dict[str, Annotated[Target, BeforeValidator(_short_form)]]

    @field_validator("language")
    @classmethod
    def _known_language(cls, language: str) -> str:
        if language.lower() not in LANGUAGES:
            raise ValueError(message("push.unknown_language", "use one of {languages}", languages=", ".join(LANGUAGES)))
        return language.lower()

    @model_validator(mode="after")
    def _one_use_of_each_column(self) -> Self:
        if not self.columns:
            raise EntryError(
                ["columns"], message("push.no_columns", "name at least one parameter, as in 'weight: weight_g'")
            )
        uses: dict[str, str] = {
            (self.name or "").lower(): message("push.the_name", "the name"),
            self.key.lower(): message("push.the_key", "the key"),
        }
        for parameter, target in self.columns.items():
            if (use := uses.setdefault(target.column.lower(), parameter)) != parameter:
                raise EntryError(
                    ["columns", parameter],
                    message(
                        "push.column_taken", "the column '{column}' already holds {use}", column=target.column, use=use
                    ),
                )
        return self


def load_mapping(path: Path, catalog: Catalog) -> PushMapping:
    return load_yaml(path, lambda document: _checked(PushMapping.model_validate(document), catalog))


def _checked(mapping: PushMapping, catalog: Catalog) -> PushMapping:
    for key, target in mapping.columns.items():
        definitions = catalog.definitions(key).values()
        if not definitions:
            hint = did_you_mean(key, catalog.parameter_keys)
            raise EntryError(
                ["columns", key], message("push.no_parameter", "the catalog has no such parameter{hint}", hint=hint)
            )
        if key in _NEVER_PUSHED:
            raise EntryError(
                ["columns", key],
                message("push.never_pushed", "another shop's {parameter} never overwrites your own", parameter=key),
            )
        for parameter in definitions:
            if target.unit and (not parameter.unit or dimension_of(parameter.unit) != dimension_of(target.unit)):
                raise EntryError(["columns", key, "unit"], _wrong_unit(key, parameter.unit, target.unit))
    return mapping


def _wrong_unit(key: str, own: str | None, given: str) -> Message:
    about = {"parameter": key, "given": unit_name(given)}
    if not own:
        return message("push.unitless", "{parameter} has no unit, so it cannot be given in {given}", **about)
    return message(
        "push.other_unit", "{parameter} is in {unit}, so it cannot be given in {given}", unit=unit_name(own), **about
    )
