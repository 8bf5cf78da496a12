"""Events as a CSV file, in the dialect of the products' one."""

import csv
import io
from collections.abc import Iterable

from shopcrawl.base.translation import screen_text
from shopcrawl.shop.formats.series import series_text
from shopcrawl.shop.formats.texts import clean, guarded
from shopcrawl.store import StoredEvent

_HEADER: tuple[str, ...] = (
    "start",
    "end",
    "time",
    "name",
    "type",
    "city",
    "venue",
    "price",
    "currency",
    "status",
    "url",
    "uid",
)
_HEADER += ("end_time", "doors", "repeats")


def sheet_of(events: Iterable[StoredEvent], language: str = "en") -> bytes:
    """In English the headers, types and statuses are the keys that JSON has."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(screen_text(f"events.columns.{key}", language) for key in _HEADER)
    for event in events:
        cells = vars(event) | {
            **{key: f"{hour:%H:%M}" for key in ("time", "end_time", "doors") if (hour := getattr(event, key))},
            "repeats": event.repeats and series_text(event.repeats, language),
            "type": event.type
            if language == "en"
            else event.type and screen_text(f"events.types.{event.type}", language),
            # Czech Excel takes 12.5 for the twelfth of May.
            "price": None if event.price is None else str(event.price).replace(".", ","),
            "status": screen_text(f"events.sheet_statuses.{event.status}", language),
        }
        writer.writerow(guarded(clean(str(cells[key] or ""))) for key in _HEADER)
    return text.getvalue().encode("utf-8-sig")
