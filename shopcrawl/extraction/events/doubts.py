"""The proofs that an event may lack, each with the relevance and the note that it then gets."""

from collections.abc import Iterable
from enum import Enum

from shopcrawl.base.messages import Message, message

SURE = 0.95
LOOSE_FIT = message("event.loose_fit", "It fits the day or the city only loosely.")


class EventDoubt(Enum):
    CANCELLED = 0.5, message("event.cancelled", "A sentence on its page seems to call it off.")
    MOVED = 0.52, message("event.moved", "Its page seems to move it to another day.")
    EVENT = 0.55, message("event.unproven", "Too little on the page shows that this is an event.")
    DAY = 0.6, message("event.unsure_day", "Its day or year is not certain.")
    SERIES = 0.62, message("event.unsure_series", "It repeats, and its page leaves open on just which days.")
    CITY = 0.65, message("event.unsure_city", "No city is given as its place, or another town competes.")
    POSTPONED = 0.7, message("event.postponed", "It is postponed, and no other day is named.")
    NAME = 0.8, message("event.unsure_name", "Its name is not a heading or a field of its own.")

    def __init__(self, relevance: float, note: Message) -> None:
        self.relevance, self.note = relevance, note


def unproven(*, event: bool, day: bool, city: bool, name: bool) -> frozenset[EventDoubt]:
    """A doubt for each argument that is false."""
    proofs = {EventDoubt.EVENT: event, EventDoubt.DAY: day, EventDoubt.CITY: city, EventDoubt.NAME: name}
    return frozenset(doubt for doubt, proven in proofs.items() if not proven)


def gravest(doubts: Iterable[EventDoubt]) -> EventDoubt | None:
    return min(doubts, key=lambda doubt: doubt.relevance, default=None)
