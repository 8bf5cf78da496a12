"""What one page yielded. The pipelines fill it in, and the store saves it whole or not at all."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.profile.signs import Evidence

if TYPE_CHECKING:
    from shopcrawl.extraction.events import Event
    from shopcrawl.extraction.events.addresses import Address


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
    pdf_digest: str | None = None
    """A digest of a PDF's bytes and of its reader; None for HTML."""


class KeptRow(NamedTuple):
    """A specification row as it is stored. A new field needs a default, for the stored ones."""

    label: str
    value: str
    """On one line."""
    sections: tuple[str, ...] = ()
    """The headings that it stands under, nearest first."""
    in_doubt: bool = False
    """Whether the value may belong to another row or model."""
    pdf_page: int | None = None
    in_unsure_list: bool = False
    """Whether the doubt is only that its list may be no specification."""


@dataclass
class ItemReading:
    """One of several products that a document tells of: a variant, or a model of a series."""

    key: str
    """Tells it from its siblings, and stays the same from crawl to crawl whatever their order."""
    values: dict[str, list[Finding]] = field(default_factory=dict)
    """All of its values, also those that it shares with its siblings."""
    parent: str | None = None
    """The name of the product or series that it belongs to."""
    options: tuple[tuple[str, str], ...] = ()
    """What sets a variant apart, as printed: (("Barva", "černá"), ("Velikost", "XL"))."""
    shown: bool = False
    """Whether it is the one that the page shows when it is opened. At most one is."""
    rows: tuple[KeptRow, ...] = ()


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
    items: list[ItemReading] = field(default_factory=list)
    """Empty for a page with one product. Otherwise `values` are the shown item's, or with none shown what all share."""
    rows: tuple[KeptRow, ...] = ()
    """Like `values`, but all that are printed, whether the catalog knows their labels or not."""
    evidence: Evidence | None = None
    """What a product's HTML page shows of its site."""
    addresses: tuple["Address", ...] = ()
    """Where any other page says that the site's venues are."""

    @property
    def changed_at(self) -> datetime:
        """From which "tomorrow" and missing years count, however often the same page is read."""
        return self.freshness.changed_at or self.fetched_at
