"""A rule as it stands in a site file."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, get_args

from parsel import Selector
from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from shopcrawl.base.files.schema import EntryError, Section, Texts, as_list
from shopcrawl.base.messages import message
from shopcrawl.extraction.rules.chain import parse_chain
from shopcrawl.extraction.rules.path import parse_path

TAG_EDGE = "<>"
"""As `before` or `after`: the value is bounded by a tag."""
OWN_COLUMN = "(this product)"
"""As `column`: the one whose header names the product in the page's headline."""
OfferField = Literal["price", "name", "gtin", "sku", "brand"]
OFFER_FIELDS: tuple[str, ...] = get_args(OfferField)


class Cut(StrEnum):
    """Which part of the text that a rule reaches is the value."""

    WHOLE = "whole"
    LINE = "line"
    TEXT = "text"
    PRICE = "price"
    QUANTITY = "quantity"
    PART = "part"
    WORDS = "words"
    ADDRESS = "address"
    CAPTION = "caption"


def checked_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(
            message("rule.bad_pattern", "'{text}' is not a regular expression: {cause}", text=pattern, cause=error)
        ) from error
    return pattern


Pattern = Annotated[str, AfterValidator(checked_pattern)]


class RuleSpec(Section):
    """The keys are explained in docs/rules.md."""

    label: str | None = None
    path: str | None = None
    section: str | None = None
    avoid: Texts = ()
    column: str | None = None
    element: str | None = None
    near: Texts = ()
    aside: bool = False
    cut: Annotated[Cut, BeforeValidator(lambda given: str(given).lower())] = Cut.WHOLE
    unit: str | None = None
    before: Texts = ()
    after: Texts = ()
    of: Texts = ()
    side: Annotated[int, Field(ge=1, le=4)] | None = None
    sides: Texts = ()
    known: Texts = ()
    despite: Texts = ()
    css: str | None = None
    xpath: str | None = None
    regex: Pattern | None = None
    category: str | None = None
    overrides: bool = False
    unsure: bool = False
    also: Annotated[tuple[RuleSpec, ...], BeforeValidator(as_list)] = ()
    agrees: OfferField | None = None
    example: str | None = None
    taught_on: Texts = ()

    @field_validator("label")
    @classmethod
    def _has_words(cls, label: str) -> str:
        if not any(character.isalnum() for character in label):
            raise ValueError(message("rule.bad_label", "a label needs a letter or a digit"))
        return label

    @field_validator("path")
    @classmethod
    def _readable_path(cls, path: str) -> str:
        parse_path(path)
        return path

    @field_validator("element")
    @classmethod
    def _readable_element(cls, element: str) -> str:
        parse_chain(element)
        return element

    @model_validator(mode="after")
    def _one_way_to_the_value(self) -> Self:
        if sum(map(bool, (self.label or self.element, self.css, self.xpath))) != 1:
            raise ValueError(message("rule.one_start", "a rule has one of 'label', 'element', 'css' and 'xpath'"))
        if self.path and not self.label:
            raise EntryError(["path"], message("rule.path_needs_label", "a path starts from a 'label'"))
        if self.side and self.cut is not Cut.QUANTITY:
            raise EntryError(["side"], message("rule.side_needs_quantity", "a side needs 'cut: quantity'"))
        if self.css or self.xpath:
            self._try_selector()
        return self

    def _try_selector(self) -> None:
        key, query = ("css", self.css) if self.css else ("xpath", self.xpath)
        try:
            getattr(Selector(text="<p></p>"), key)(query)
        except Exception as error:  # cssselect and lxml share no error class.
            cause = message("rule.bad_selector", "'{text}' is not a valid selector", text=query)
            raise EntryError([key], cause) from error

    @property
    def is_in_text(self) -> bool:
        """Whether it reads a sentence, and not a row or an element."""
        if self.label:
            return bool(self.path and parse_path(self.path).is_prose)
        return self.cut in (Cut.QUANTITY, Cut.WORDS)

    def to_mapping(self) -> dict[str, Any]:
        """For a site file: only what differs from the defaults, and lone entries without brackets."""
        mapping = self.model_dump(mode="json", exclude_defaults=True)
        mapping = {
            key: value[0] if isinstance(value, list) and len(value) == 1 else value for key, value in mapping.items()
        }
        return mapping | ({"also": [other.to_mapping() for other in self.also]} if self.also else {})

    def __str__(self) -> str:
        """How it finds the value, on one line."""
        mapping = self.to_mapping()
        return "; ".join(
            f"{key}: {mapping[key]}" for key in mapping if key not in ("also", "agrees", "example", "taught_on")
        )
