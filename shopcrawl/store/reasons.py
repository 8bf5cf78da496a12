"""A row's notes are stored in English, and their codes beside them in its JSON column `reasons`, by column name."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import JSON, Column

from shopcrawl.base.messages import Message, reason_of
from shopcrawl.store.columns import storable_text


def reasons_column() -> Column[Any]:
    return Column("reasons", JSON(none_as_null=True))


def with_reasons(row: Mapping[str, Any]) -> dict[str, Any]:
    """The row to write, with the codes of all its messages."""
    reasons = {name: storable_reason(cell) for name, cell in row.items() if isinstance(cell, Message) and cell.code}
    return {**row, "reasons": reasons or None}


def storable_reason(note: str | None) -> Any:
    """A note's code and arguments as JSON data. Arguments may quote a page, so they are cleaned as its text is."""
    return _storable(reason_of(note))


def _storable(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _storable(each) for name, each in data.items()}
    return storable_text(data) if isinstance(data, str) else data


def note_in(row: Mapping[Any, Any], column: str) -> Message | None:
    """The message in a column of a row that was read with its `reasons`. Rows of early releases have no codes."""
    if row[column] is None:
        return None
    return Message.restore(row[column], (row["reasons"] or {}).get(column))
