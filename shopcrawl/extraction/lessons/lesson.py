"""What one label of a site gives for one parameter, as it is stored and as it stands in a site file."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from shopcrawl.base.files.schema import Section, Texts
from shopcrawl.extraction.values import check_unit

Take = Literal["whole", "only", "first", "second", "last", "highest", "lowest", "nothing"]


class Lesson(Section):
    """The keys are explained in docs/learning.md."""

    label: Annotated[str, Field(min_length=1)]
    section: str | None = None
    category: str | None = None
    not_in: Texts = ()
    take: Take = "whole"
    marked: str | None = None
    unit: str | None = None
    count: str | None = None
    names: str | None = None
    otherwise_no: bool = False
    no_beside: str | None = None
    despite: str | None = None
    spellings: tuple[tuple[str, str], ...] = ()
    unknown: Texts = ()
    in_any_list: bool = False
    overrules: bool = False
    fallback: bool = False

    @field_validator("unit")
    @classmethod
    def _known_unit(cls, unit: str | None) -> str | None:
        if unit:
            check_unit(unit)
        return unit

    @field_validator("spellings", mode="before")
    @classmethod
    def _as_pairs(cls, given: Any) -> Any:
        return list(given.items()) if isinstance(given, dict) else given

    def holds_in(self, lineage: tuple[str | None, ...]) -> bool:
        return self.category in lineage and lineage[0] not in self.not_in

    def but(self, **changes: object) -> "Lesson":
        return self.model_copy(update=changes)

    def to_mapping(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        mapping = self.model_dump(mode="json", exclude_defaults=True)
        return mapping | ({"spellings": dict(self.spellings)} if self.spellings else {})
