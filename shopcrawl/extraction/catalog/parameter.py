"""One parameter's definition, and how it reads a printed text."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from shopcrawl.base.errors import did_you_mean
from shopcrawl.base.files.schema import EntryError, Section, Texts, as_list
from shopcrawl.base.locales import folded_words
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import DOUBTFUL, TRUSTED, UNSPELLED, Finding
from shopcrawl.extraction.values import Converted, ValueType, check_unit, convert, dimension_of, type_name
from shopcrawl.extraction.values.choices import unknown_spelling
from shopcrawl.extraction.values.counts import counted_thing
from shopcrawl.extraction.values.doubts import is_unknown_choice, unknown_choice
from shopcrawl.extraction.values.sides import side_named
from shopcrawl.extraction.vocabulary import rival_choices, spelled_choices
from shopcrawl.extraction.vocabulary.signs import without_bullet
from shopcrawl.extraction.vocabulary.translating import is_translated, translated

MEASURED = (ValueType.NUMBER, ValueType.RANGE, ValueType.DIMENSIONS)
WRITABLE_TYPES = (ValueType.TEXT, *MEASURED, ValueType.RATIO, ValueType.BOOLEAN, ValueType.CHOICE)
ORDERED = (*MEASURED, ValueType.RATIO, ValueType.PRICE)
"""The types whose values are greater or smaller."""
LISTABLE = (ValueType.TEXT, ValueType.CHOICE)
"""The types of which a product may have several values."""
PLATFORMS = ("shoptet", "woocommerce", "upgates", "heureka", "zbozi", "google")
"""Those for which a parameter can have a name of its own."""
MOST_DECIMALS = 10


class Parameter(Section):
    """As in the catalog: `Parameter(name="Hmotnost", type="number", unit="g", synonyms=["Váha"])`."""

    name: str = ""
    type: ValueType = ValueType.TEXT
    unit: str | None = None
    synonyms: Texts = ()
    choices: tuple[tuple[str, Texts], ...] = ()
    """Each choice with its other spellings."""
    multiple: bool = False
    """Whether a product may have several values of it, as of ports or materials."""
    # Stored pages are read again when the catalog's `repr` changes, and these three concern only exports.
    filter: Annotated[bool | None, Field(repr=False)] = None
    """Whether customers filter by it. None leaves that to its type."""
    printed_unit: Annotated[str | None, Field(repr=False)] = None
    decimals: Annotated[int | None, Field(repr=False)] = None
    names: tuple[tuple[str, str], ...] = ()
    """Each platform that calls it otherwise, with that name."""

    @field_validator("type", mode="before")
    @classmethod
    def _known_type(cls, given: Any) -> Any:
        if not isinstance(given, ValueType) and str(given).lower() not in WRITABLE_TYPES:
            raise ValueError(
                message(
                    "catalog.unknown_type",
                    "'{type}' is no type; use one of {types}",
                    type=str(given),
                    types=", ".join(WRITABLE_TYPES),
                )
            )
        return str(given).lower()

    @field_validator("unit", "printed_unit")
    @classmethod
    def _known_unit(cls, unit: str) -> str:
        check_unit(unit)
        return unit

    @field_validator("choices", mode="before")
    @classmethod
    def _choices_with_spellings(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return [(choice, spellings or ()) for choice, spellings in given.items()]
        return [choice if isinstance(choice, tuple) else (choice, ()) for choice in as_list(given)]

    @field_validator("names", mode="before")
    @classmethod
    def _names_by_platform(cls, given: Any) -> Any:
        if not isinstance(given, dict | tuple):
            raise ValueError(message("catalog.names_form", "give each name after its platform, as in 'heureka: Váha'"))
        names = {str(platform).lower(): name for platform, name in dict(given).items()}
        if unknown := next((each for each in names if each not in PLATFORMS), None):
            hint = did_you_mean(unknown, PLATFORMS) or f" ({', '.join(PLATFORMS)})"
            raise ValueError(
                message("catalog.unknown_platform", "'{name}' is no platform{hint}", name=unknown, hint=hint)
            )
        return [(platform, names[platform]) for platform in PLATFORMS if names.get(platform)]

    @model_validator(mode="after")
    def _can_be_printed(self) -> Self:
        if self.printed_unit and (not self.unit or dimension_of(self.unit) != dimension_of(self.printed_unit)):
            cause = message("catalog.printed_unit", "it must measure the same as the parameter's 'unit'")
            raise EntryError(["printed_unit"], cause)
        if self.decimals is not None and (self.type not in MEASURED or not 0 <= self.decimals <= MOST_DECIMALS):
            cause = message("catalog.decimals", "only numbers have decimals, from 0 to {most}", most=MOST_DECIMALS)
            raise EntryError(["decimals"], cause)
        return self

    @model_validator(mode="after")
    def _fits_type(self) -> Self:
        if self.unit and self.type not in MEASURED:
            raise EntryError(
                ["unit"],
                message(
                    "catalog.unit_without_number",
                    "a parameter of type {type} has no unit; add 'type: number'",
                    type=type_name(self.type),
                ),
            )
        if bool(self.choices) != (self.type is ValueType.CHOICE):
            raise EntryError(
                ["choices"], message("catalog.choices_and_type", "'type: choice' and a list of choices go together")
            )
        if self.multiple and self.type not in LISTABLE:
            raise EntryError(
                ["multiple"], message("catalog.multiple_type", "only a text or a choice can have several values")
            )
        if self.multiple and any("|" in choice for choice, _ in self.choices):
            raise EntryError(
                ["choices"], message("catalog.multiple_bar", "'|' parts several values, so no choice may hold it")
            )
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        """The name and the synonyms: all that shops may call it."""
        return (self.name, *self.synonyms) if self.name else self.synonyms

    @property
    def is_filter(self) -> bool:
        is_listed = self.multiple or self.type in (ValueType.CHOICE, ValueType.BOOLEAN)
        return is_listed if self.filter is None else self.filter

    @property
    def unnamed(self) -> "Parameter":
        """Equal for two parameters that read every text alike."""
        is_telling = self.type is ValueType.NUMBER and bool(
            counted_thing(self.name, self.unit) or side_named(self.name, self.unit)
        )
        is_telling = is_telling or (self.type is ValueType.TEXT and is_translated(self.name))
        unprinted = {"filter": None, "printed_unit": None, "decimals": None, "names": ()}
        return self.model_copy(update={"name": self.name if is_telling else "", "synonyms": (), **unprinted})

    def convert(
        self, text: str, language: str | None, label: str | None = None, *, typed: bool = False
    ) -> Converted | None:
        # Knowing red, a catalog of black and white takes no `black red` for black.
        rivals = rival_choices(self.choices) if self.choices and not self.multiple else ()
        converted = convert(
            text if typed or self.type not in MEASURED else without_bullet(text, label, self.name),
            self.type,
            unit=self.unit,
            choices=self.choices and spelled_choices(self.choices) + rivals,
            lang=language,
            label=label,
            typed=typed,
            multiple=self.multiple,
            name=self.name,
        )
        if converted and converted.value and self.type is ValueType.TEXT and not typed:
            return replace(converted, value=translated(converted.value, self.name))
        return None if converted and converted.value in dict(rivals) else converted

    def read(self, finding: Finding, language: str | None, *, typed: bool = False) -> Finding | None:
        """The finding with its converted value; None where the text is no value of this parameter.

        `typed` is for a person's own value: a dash is then a minus, and any word besides the value is a doubt.
        """
        converted = self.convert(finding.text, language, finding.label, typed=typed)
        if converted is None:
            return None
        most = UNSPELLED if is_unknown_choice(converted.doubt) and finding.relevance >= TRUSTED else DOUBTFUL
        return replace(
            finding,
            numbers=converted.numbers,
            unit=converted.unit,
            value=converted.value,
            relevance=min(finding.relevance, most) if converted.doubt else finding.relevance,
            note=converted.doubt or finding.note,
        )

    def unrecognised(self, finding: Finding) -> Finding | None:
        """For a sure finding that `read` refuses: the same in review, if its text may be a choice spelled anew."""
        spelling = unknown_spelling(finding.text) if self.choices and finding.relevance >= TRUSTED else None
        return finding.at_most(UNSPELLED, unknown_choice(spelling)) if spelling else None


def _built_in(key: str, type: ValueType = ValueType.TEXT) -> Parameter:
    return Parameter(name=key, type=type, synonyms=tuple(sorted(folded_words("parameters", key))))


BUILT_IN = {
    "name": _built_in("name"),
    "price": _built_in("price", ValueType.PRICE),
    "availability": _built_in("availability", ValueType.AVAILABILITY),
    "sku": _built_in("sku"),
    "gtin": _built_in("gtin", ValueType.GTIN),
    "mpn": Parameter(name="mpn"),  # No synonyms: older catalogs may have given those to a parameter of their own.
    "brand": _built_in("brand"),
    "description": _built_in("description"),
    "image": _built_in("image"),
}
