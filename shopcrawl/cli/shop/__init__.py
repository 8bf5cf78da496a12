"""Commands that feed the shop."""

from collections.abc import Callable

COMMANDS: dict[str, Callable[..., None]] = {}
