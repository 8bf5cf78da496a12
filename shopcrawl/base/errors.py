"""Errors whose message is written for the operator; commands print them without a traceback."""

import shlex
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class ShopcrawlError(Exception):
    pass


class InputError(ShopcrawlError, ValueError):
    """Something that a person typed or a site sent cannot be used."""


class FileError(InputError):
    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        return f"{path}:{self.line}: {self.cause}" if self.line else f"{path}: {self.cause}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    close = get_close_matches(name.lower(), list(known), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""


def how_to_install(requirement: str) -> str:
    """The end of a message about a missing package. The `pip` on PATH may belong to another environment."""
    return f"; run: {shlex.join([sys.executable, '-m', 'pip', 'install', requirement])}"
