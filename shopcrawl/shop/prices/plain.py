"""A timeline or a comparison as JSON data."""

from dataclasses import fields, is_dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from shopcrawl.base.messages import reason_of
from shopcrawl.extraction.reports import plain_number


def plain(thing: Any) -> Any:
    """Each `note` gets its `reason` beside it."""
    if is_dataclass(thing):
        data = {field.name: plain(getattr(thing, field.name)) for field in fields(thing)}
        return data | {"reason": reason_of(data["note"])} if "note" in data else data
    if isinstance(thing, list):
        return list(map(plain, thing))
    if isinstance(thing, Decimal):
        return plain_number(thing)
    return thing.isoformat() if isinstance(thing, datetime) else thing
