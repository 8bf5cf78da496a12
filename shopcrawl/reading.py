"""What one page yielded. The pipelines fill it in, and the store saves it whole or not at all."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

from shopcrawl.page import Page

if TYPE_CHECKING:
    from shopcrawl.events import Event

TRUSTED = 0.9
"""From this relevance a value is accepted without review."""
ANSWERED = 0.5
"""From this relevance a value waits for review; below it, it is only a suggestion."""
DOUBTFUL = 0.7
"""The most that a value gets when it can be read in two ways."""
GUESSED = 0.45
"""The most that a value gets when it is one of many."""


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
    note: str | None = None
    """Why the relevance is not higher."""

    @property
    def status(self) -> Status:
        return status_of(self.relevance)

    def at_most(self, relevance: float, note: str) -> "Finding":
        return replace(self, relevance=relevance, note=note) if self.relevance > relevance else self


@dataclass(frozen=True)
class Freshness:
    """By which a later crawl tells that a page need not be fetched or read again."""

    etag: str | None = None
    last_modified: str | None = None
    sitemap_date: str | None = None
    changed_at: datetime | None = None
    """When the page was first fetched as it is now."""
    checked_at: datetime | None = None
    """When it was last downloaded whole."""
    basis: str | None = None
    """A digest of all but the page that its reading depends on; None after a filtered reading."""


@dataclass
class Reading:
    page: Page
    url: str
    domain: str
    """The document class."""
    category: str | None = None
    kind: Kind = Kind.OTHER
    values: dict[str, list[Finding]] = field(default_factory=dict)
    """By parameter: the best finding, then its alternatives."""
    fetched_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    freshness: Freshness = Freshness()
    redirected_from: tuple[str, ...] = ()
    canonical: str | None = None
    """Another address on the same site that the page calls its own; believed only if `identity` agrees."""
    identity: str | None = None
    """A digest of what tells this product from its variants."""
    events: list["Event"] = field(default_factory=list)

    @property
    def changed_at(self) -> datetime:
        """From which "tomorrow" and missing years count, however often the same page is read."""
        return self.freshness.changed_at or self.fetched_at
