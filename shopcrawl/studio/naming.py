"""Puts the catalog's names where a message of the library has keys. Programs read the keys, and people the names."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Argument, Message
from shopcrawl.workspace import Workspace

SHOWN_WORKSPACE: ContextVar[Workspace | None] = ContextVar("shown_workspace", default=None)
"""That of the screen which is being answered; None under /api."""
_KINDS = {"parameter": "parameter", "keys": "parameter", "category": "category", "categories": "category"}
"""The arguments that hold keys, parted by commas."""


def name_of(kind: str, key: str) -> str:
    """The key itself where the catalog lacks it, or has a fault."""
    with suppress(InputError):
        if (workspace := SHOWN_WORKSPACE.get()) and kind == "category" and key in workspace.catalog.categories:
            return workspace.catalog.categories[key].name
        if workspace and kind == "parameter":
            return next((each.name for each in workspace.catalog.definitions(key).values()), key)
    return key


def with_names(note: Message, names: Callable[[str, str], str]) -> Message:
    """For `translate`, which goes by the arguments; the English keeps its keys. `names` takes a kind and keys."""

    def named(name: str, given: Argument) -> Argument:
        if isinstance(given, Message):
            return with_names(given, names)
        return names(_KINDS[name], given) if name in _KINDS and isinstance(given, str) else given

    return Message(note, note.code, {name: named(name, given) for name, given in note.arguments.items()})
