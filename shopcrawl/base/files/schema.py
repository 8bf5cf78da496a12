"""The parts that every file's model is made of."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from shopcrawl.base.errors import did_you_mean

Location = Sequence[str | int]


class EntryError(ValueError):
    """A fault at one place of a document, found without knowing the file."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(cause)
        self.location = location


class Section(BaseModel):
    """A mapping in a file. Its keys may be in any letter case, and an empty key is as good as none."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields: dict[str, Any] = {}
        for key, value in given.items():
            name = str(key).lower()
            if name not in cls.model_fields:
                raise EntryError([key], f"unknown key{did_you_mean(name, cls.model_fields)}")
            if name in fields:
                raise EntryError([key], "this key is given twice")
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None}


def as_list(value: Any) -> Any:
    """Lets one entry stand without brackets."""
    return value if isinstance(value, list | tuple) else [value]


Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]


def version_up_to(newest: int) -> AfterValidator:
    def check(version: int) -> int:
        if not 1 <= version <= newest:
            raise ValueError(f"this shopcrawl reads format version {newest}; a later one needs an upgrade")
        return version

    return AfterValidator(check)
