"""Events as a CSV file, in the dialect of the products' one."""

import csv
import io
from collections.abc import Iterable

from shopcrawl.shop.formats.texts import clean, guarded
from shopcrawl.store import StoredEvent

_HEADER = ("start", "end", "time", "name", "type", "city", "venue", "price", "currency", "status", "url", "uid")


def sheet_of(events: Iterable[StoredEvent]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(_HEADER)
    for event in events:
        # Czech Excel takes 12.5 for the twelfth of May.
        price = None if event.price is None else str(event.price).replace(".", ",")
        cells = vars(event) | {"time": event.time and f"{event.time:%H:%M}", "price": price}
        writer.writerow(guarded(clean(str(cells[key] or ""))) for key in _HEADER)
    return text.getvalue().encode("utf-8-sig")
