"""A value found on a page, how sure it is, and the kinds of pages."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from shopcrawl.base.messages import Message

TRUSTED = 0.9
"""From this relevance a value is accepted without review."""
ANSWERED = 0.5
"""From this relevance a value waits for review; below it, it is only a suggestion."""
UNSPELLED = 0.75
"""That of a sure value in a spelling that no choice has. Any other doubt lowers it further."""
DOUBTFUL = 0.7
"""The most that a value gets when it can be read in two ways."""
GUESSED = 0.45
"""The most that a value gets when it is one of many."""
ABSENT = "absent"
"""The method of a finding that a negative example refuses."""


class Kind(StrEnum):
    PRODUCT = "product"
    LISTING = "listing"
    EVENT = "event"
    OTHER = "other"


class Status(StrEnum):
    ACCEPTED = "accepted"
    REVIEW = "review"
    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


def status_of(relevance: float) -> Status:
    if relevance >= TRUSTED:
        return Status.ACCEPTED
    return Status.REVIEW if relevance >= ANSWERED else Status.SUGGESTED


@dataclass(frozen=True)
class Finding:
    """A text on a page that may be a parameter's value."""

    text: str
    relevance: float
    method: str = "rule"
    """How it was found."""
    rule: str | None = None
    """The rule that found it, on one line."""
    label: str | None = None
    """As printed; it may hold the unit."""
    numbers: tuple[Decimal, ...] = ()
    """In `unit`: one, the two ends of a range, or one for each side."""
    unit: str | None = None
    value: str | None = None
    """The standard spelling of a choice, or yes or no."""
    note: Message | None = None
    """Why the relevance is not higher."""
    pdf_page: int | None = None
    """The number of the page that prints it, in a PDF."""
    unlearned: float | None = None
    """Its own relevance, while a learned finding stands before it."""

    @property
    def status(self) -> Status:
        return status_of(self.relevance)

    @property
    def content(self) -> object:
        """Equal for two findings of one value, however each is printed."""
        return self.numbers or (self.value or self.text).casefold().lstrip("0")

    def at_most(self, relevance: float, note: Message) -> "Finding":
        return replace(self, relevance=relevance, note=note) if self.relevance > relevance else self
