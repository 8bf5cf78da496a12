"""Commands of the studio."""

from collections.abc import Callable

COMMANDS: dict[str, Callable[..., None]] = {}
