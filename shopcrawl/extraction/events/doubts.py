"""What an event may lack to be accepted."""

from collections.abc import Iterable
from enum import Enum

SURE = 0.95


class Doubt(Enum):
    """Each has a relevance of its own, so a stored relevance tells the gravest doubt."""

    EVENT = 0.55, "Too little on the page shows that this is an event."
    DAY = 0.6, "Its day or year is not certain."
    CITY = 0.65, "No city is given as its place, or another town competes."
    POSTPONED = 0.7, "It is postponed, and no other day is named."
    NAME = 0.8, "Its name is not a heading or a field of its own."

    def __init__(self, relevance: float, note: str) -> None:
        self.relevance, self.note = relevance, note


def unproven(*, event: bool, day: bool, city: bool, name: bool) -> frozenset[Doubt]:
    proofs = {Doubt.EVENT: event, Doubt.DAY: day, Doubt.CITY: city, Doubt.NAME: name}
    return frozenset(doubt for doubt, proven in proofs.items() if not proven)


def relevance_of(doubts: Iterable[Doubt]) -> float:
    return min((doubt.relevance for doubt in doubts), default=SURE)


def note_of(relevance: float) -> str | None:
    # A database may round what it stores.
    return next((doubt.note for doubt in Doubt if round(relevance, 2) <= doubt.relevance), None)
