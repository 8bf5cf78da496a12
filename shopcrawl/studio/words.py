"""What the studio says, in Czech or English."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import reduce
from typing import Any
from zoneinfo import ZoneInfo

from fastapi import Request

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import Message, as_message
from shopcrawl.base.translation import screen_keys, screen_text, translate
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.values import unit_name
from shopcrawl.studio.naming import SHOWN_WORKSPACE, name_of, with_names

LANGUAGES = ("cs", "en")
LANGUAGE_COOKIE = "shopcrawl_language"
_SPANS = (("days", 86400), ("hours", 3600), ("minutes", 60))
_READERS = {"cs": "cs", "sk": "cs", "en": "en"}


@dataclass(frozen=True)
class Words:
    language: str

    def __call__(self, key: str, /, **values: object) -> str:
        count = values.get("n")
        return screen_text(key, self.language, count if isinstance(count, int) else None).format_map(values)

    def section(self, name: str) -> dict[str, Any]:
        """The texts under one key, nested as their keys are and with their placeholders, for a script."""
        found: dict[str, Any] = {}
        for key in (key for key in screen_keys(self.language) if key.startswith(f"{name}.")):
            *path, last = key.removeprefix(f"{name}.").split(".")
            reduce(lambda table, step: table.setdefault(step, {}), path, found)[last] = screen_text(key, self.language)
        return found

    def term(self, section: str, key: str) -> str:
        """The key itself where the section has no word for it."""
        try:
            return screen_text(f"{section}.{key}", self.language)
        except KeyError:
            return key

    def note(self, text: str | None) -> str:
        """A message of the library's: a doubt, a warning or an alert."""
        is_named = isinstance(text, Message) and SHOWN_WORKSPACE.get()
        return translate(with_names(as_message(text), self.names) if is_named else text, self.language)

    def names(self, kind: str, keys: str) -> str:
        """Of parameters or of categories, whose keys are parted by commas."""
        names = (name_of(kind, key) for key in keys.split(", "))
        return ", ".join(self.term("products.parameters", each) if kind == "parameter" else each for each in names)

    def unit(self, unit: str | None, number: Decimal | float | None = None) -> str:
        """A catalog's unit or a currency, in the form that follows the number if there is one."""
        return self.note(unit_name(unit, number)) if unit else ""

    def explain(self, error: Exception) -> str:
        if isinstance(error, FileError):
            return translate(as_message(error), self.language)  # It quotes the file's keys.
        if not isinstance(error, RefusalError):
            return self.note(as_message(error))
        values = {name: self.note(each) if isinstance(each, Message) else each for name, each in error.values.items()}
        return self(error.key, **values)

    def moment(self, at: datetime | None) -> str:
        """In the time zone of the machine."""
        return self("shell.formats.moment", at=at.astimezone()) if at else ""

    def zoned(self, at: datetime, zone: str | None = None) -> str:
        """A scheduled time by its schedule's own clock, which is named. The default is that of Central Europe."""
        local = at.astimezone(ZoneInfo(zone)) if zone else local_time(at)
        return f"{self('shell.formats.moment', at=local)} ({local.tzinfo})"

    def span(self, length: timedelta) -> str:
        """Roughly, in one unit."""
        seconds = max(0, int(length.total_seconds()))
        unit, size = next((pair for pair in _SPANS if seconds >= 2 * pair[1]), ("seconds", 1))
        return self(f"shell.spans.{unit}", n=seconds // size)

    def number(self, number: Decimal | float | None) -> str:
        if number is None:
            return ""
        marks = {ord(","): self("shell.formats.thousands"), ord("."): self("shell.formats.decimal")}
        return f"{Decimal(str(number)).normalize():,f}".translate(marks)


class RefusalError(InputError):
    """Bad input, explained in the language of whoever reads it."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(Words("en")(key, **values))
        self.key, self.values = key, values


def words_for(request: Request) -> Words:
    """The user's choice, else the first language of the browser that we speak, else Czech."""
    if (chosen := request.cookies.get(LANGUAGE_COOKIE)) in LANGUAGES:
        return Words(str(chosen))
    offered = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    return Words(next((_READERS[tag] for tag in offered if tag in _READERS), LANGUAGES[0]))
