"""What becomes of people's decisions on values when a page's items change.

A decision passes to a new row only where that is surely the same product. Elsewhere the same text is asked about again,
since the person may have found it wrong.
"""

from dataclasses import replace

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import Status
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.items import CODES, Listing
from shopcrawl.store.value import Presence, Value

ITEMS_CHANGED = message("value.items_changed", "The page's variants have changed since a person decided on this text.")


class Handover:
    """Make it before a visit changes the stored values."""

    def __init__(self, page_id: int, listing: Listing, stored: dict[int, dict[str, Value]]) -> None:
        self._heirs: dict[int, dict[str, Value]] = {}
        self._overruled: set[tuple[str, str]] = set()
        # A decision on what all variants share also holds for one that is added later.
        self._shared = _decided(stored[page_id]) if listing.listed and page_id not in listing.ended else {}
        for row_id in listing.ended:
            decided = _decided(stored[row_id])
            self._overruled |= {(key, value.text) for key, value in decided.items() if _is_overruled(value)}
            if decided and (heir := _heir(stored[row_id], listing, listing.listed or [page_id])):
                self._heirs[heir] = decided
        self._shared = {key: value for key, value in self._shared.items() if key in listing.findings[page_id]}

    def inherited(self, new: Value) -> Value | None:
        """The decided value with the same text that a row's first value of a parameter continues."""
        old = self._heirs.get(new.page_id, {}).get(new.parameter) or self._shared.get(new.parameter)
        return replace(old, page_id=new.page_id) if old and old.text == new.text else None

    def doubt(self, new: Value) -> Message | None:
        return ITEMS_CHANGED if (new.parameter, new.text) in self._overruled else None


def _decided(values: dict[str, Value]) -> dict[str, Value]:
    return {key: replace(each) for key, each in values.items() if each.decision and each.presence == Presence.PRESENT}


def _is_overruled(value: Value) -> bool:
    return value.decision == Status.REJECTED or value.read_type == CORRECTED


def _heir(values: dict[str, Value], listing: Listing, rows: list[int]) -> int | None:
    """The only row that has the most telling code of these values."""
    if key := next((each for each in CODES if each in values), None):
        code = values[key].text
        same = [each for each in rows if any(found.text == code for found in listing.findings[each].get(key, [])[:1])]
        return same[0] if len(same) == 1 else None
    return None
