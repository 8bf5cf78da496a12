"""Commands for crawls that nobody watches."""

from collections.abc import Callable

COMMANDS: dict[str, Callable[..., None]] = {}
