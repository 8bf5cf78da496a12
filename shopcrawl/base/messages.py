"""Doubts, warnings, alerts and errors: English text that also knows its code and arguments.

    message("value.no_unit", "No unit is printed.")
    plural("import.skipped", "{n} row is skipped", "{n} rows are skipped", n=count)

Programs read the English text or the code. `translation.translate` gives the text in another language.
"""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Self

Argument = str | int | float | None
JOINED = "joined"


class Message(str):
    """Adding to it or cutting it gives a plain `str` with no code: pass it as an argument, or use `joined`."""

    code: str | None
    """None for a text that came without one: from an earlier release, a library or a page."""
    arguments: Mapping[str, Argument]

    def __new__(cls, english: str, code: str | None = None, arguments: Mapping[str, Argument] | None = None) -> Self:
        self = super().__new__(cls, english)
        self.code, self.arguments = code, arguments or {}
        return self

    def reason(self) -> dict[str, Any] | None:
        """The code and arguments as JSON data. An argument that is a message has its English `text` too."""
        if self.code is None:
            return None
        return {"code": self.code, "arguments": {name: _plain(each) for name, each in self.arguments.items()}}

    @classmethod
    def restore(cls, english: str, reason: Mapping[str, Any] | None) -> Self:
        """From the English text and what `reason()` gave."""
        if not reason:
            return cls(english)
        arguments = {
            name: cls.restore(each["text"], each) if isinstance(each, dict) else each
            for name, each in reason["arguments"].items()
        }
        return cls(english, reason["code"], arguments)


def message(code: str, english: str, /, **arguments: object) -> Message:
    """The code and the English are literals, so that Babel finds them. Placeholders are plain `{name}`."""
    return Message(english.format_map(arguments), code, {name: _argument(each) for name, each in arguments.items()})


def plural(code: str, one: str, many: str, /, *, n: int, **arguments: object) -> Message:
    """A message whose wording depends on the count `n`."""
    arguments["n"] = n
    english = (one if n == 1 else many).format_map(arguments)
    return Message(english, code, {name: _argument(each) for name, each in arguments.items()})


def joined(parts: Iterable[str | None], separator: str = " ") -> Message:
    """Several messages or texts as one, without the empty ones. Each is translated by itself."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return as_message(kept[0] if kept else "")
    numbered = {str(number): part for number, part in enumerate(kept)}
    return Message(separator.join(kept), JOINED, {"separator": separator, **numbered})


def as_message(text: object) -> Message:
    """A message as it is, or the one that an error was raised with; anything else with no code."""
    if isinstance(text, Message):
        return text
    if isinstance(text, BaseException):
        own = getattr(text, "message", text.args[0] if len(text.args) == 1 else None)
        if isinstance(own, Message):
            return own
    return Message(str(text))


def reason_of(text: str | None) -> dict[str, Any] | None:
    """The `reason` that stands beside an English note in JSON."""
    return text.reason() if isinstance(text, Message) else None


def _argument(value: object) -> Argument:
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and abs(value) < 10**15 and value == int(value) else _fraction(value)
    if isinstance(value, BaseException):
        return as_message(value)
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _fraction(value: Decimal) -> float | str:
    """As text where a float, and so JSON, would change it."""
    return float(value) if value.is_finite() and Decimal(str(float(value))) == value else str(value)


def _plain(argument: Argument) -> Any:
    if isinstance(argument, Message) and (reason := argument.reason()):
        return reason | {"text": str(argument)}
    return str(argument) if isinstance(argument, str) else argument
