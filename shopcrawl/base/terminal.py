"""Output for people and for programs. Text from pages stays text: no markup, no control characters."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_LONGEST_CELL = 120


def say(text: str, *, err: bool = False) -> None:
    print(_CONTROL.sub(" ", text), file=sys.stderr if err else sys.stdout, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], *, err: bool = False) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(header, overflow="fold") for header in headers), box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    # In a pipe or a log, a row stays on one line.
    Console(stderr=err, width=None if (sys.stderr if err else sys.stdout).isatty() else 1000).print(table)


def show_json(data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2, default=str))


def show_json_list(rows: Iterable[Any]) -> None:
    """One array, written row by row so that its length costs no memory."""
    print("[", end="")
    for number, row in enumerate(rows):
        print("," * bool(number), json.dumps(row, ensure_ascii=False, default=str), sep="\n", end="")
    print("\n]")


def _cell(value: object) -> str:
    text = _CONTROL.sub(" ", "" if value is None else str(value))
    return text if len(text) <= _LONGEST_CELL or text.startswith("http") else f"{text[: _LONGEST_CELL - 1]}…"
