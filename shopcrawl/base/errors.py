"""Errors whose message is written for the operator; commands print them without a traceback."""

import shlex
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from shopcrawl.base.messages import Message, joined, message


class ShopcrawlError(Exception):
    pass


class InputError(ShopcrawlError, ValueError):
    """Something that a person typed or a site sent cannot be used."""


class FileError(InputError):
    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    @property
    def message(self) -> Message:
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        return joined([f"{path}:{self.line}" if self.line else str(path), self.cause], ": ")

    def __str__(self) -> str:
        return str(self.message)


def did_you_mean(name: str, known: Iterable[str]) -> Message:
    """The end of a message about an unknown name."""
    close = get_close_matches(name.lower(), list(known), n=1)
    return message("error.did_you_mean", "; did you mean '{name}'?", name=close[0]) if close else Message("")


def how_to_install(requirement: str) -> Message:
    """The end of a message about a missing package. The `pip` on PATH may belong to another environment."""
    command = shlex.join([sys.executable, "-m", "pip", "install", requirement])
    return message("error.how_to_install", "; run: {command}", command=command)
