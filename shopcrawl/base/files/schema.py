"""Building blocks for the pydantic models of YAML files."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from shopcrawl.base.errors import did_you_mean
from shopcrawl.base.messages import message

Location = Sequence[str | int]


class EntryError(ValueError):
    """A fault at one key of a document. Whoever reads the file turns `location` into a line number."""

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
                hint = did_you_mean(name, cls.model_fields)
                raise EntryError([key], message("yaml.unknown_key", "unknown key{hint}", hint=hint))
            if name in fields:
                raise EntryError([key], message("yaml.key_twice", "this key is given twice"))
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None}


def as_list(value: Any) -> Any:
    """Lets one entry stand without brackets."""
    return value if isinstance(value, list | tuple) else [value]


Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]


def version_up_to(newest: int) -> AfterValidator:
    def check(version: int) -> int:
        if not 1 <= version <= newest:
            raise ValueError(
                message(
                    "yaml.later_version",
                    "this shopcrawl reads format version {version}; a later one needs an upgrade",
                    version=newest,
                )
            )
        return version

    return AfterValidator(check)
