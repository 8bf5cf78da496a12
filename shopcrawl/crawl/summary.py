"""What a run has done, and how it has ended."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

from shopcrawl.base.messages import Message, message, plural, reason_of
from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.datasheets import names_pdf

if TYPE_CHECKING:
    from shopcrawl.extraction.reading import Reading
    from shopcrawl.store.batch import Batch, Saved
    from shopcrawl.store.crawls.outages import Outage
    from shopcrawl.store.crawls.revisits import Unchanged

_Page = TypeVar("_Page", "Reading", "Unchanged")
_MOST_CAUSES = 20
BUSY = "busy"
OUTAGE = "outage"
"""Both are reasons for closing the spider."""


def resumable(cause: object) -> Message:
    return message("run.resumable", "{cause}; the same command carries on", cause=cause)


@dataclass
class Summary:
    """A run's counts. A page counts once it is stored."""

    site: Site
    partial: bool = False
    """It was asked for a part of the site, or downloads nothing."""
    reextracted: bool = False
    complete: bool = False
    """It had no filter or limit, emptied its frontier, and lost no page that could have led to others."""
    resumed: int = 0
    """Pages that an unfinished run before it had done."""
    kinds: Counter[str] = field(default_factory=Counter)
    datasheets: Counter[str] = field(default_factory=Counter)
    """PDFs: `stored`, of which some give `products` or are `unchanged`, and `unreadable`."""
    pdfs_are_pages: bool = False
    """The source consists of PDFs. Elsewhere they count only in `datasheets`, and so leave the site's figures alone."""
    errors: Counter[str] = field(default_factory=Counter)
    """By cause. Here and in `skipped`, a cause is a `Message` where it has a code."""
    examples: dict[str, str] = field(default_factory=dict)
    """An address for each cause of errors."""
    skipped: Counter[str] = field(default_factory=Counter)
    unchanged: int = 0
    gone: int = 0
    unstored: int = 0
    events: int = 0
    """Those that the run has stored or updated."""
    reason: str | None = None
    """Scrapy's reason for closing the spider."""
    fatal: Message | None = None
    blocked: Message | None = None
    """How the site refused us."""
    outage: "tuple[Outage, Message] | None" = None
    """The extent of an outage that the crawl has met, and the evidence."""
    retry_after: datetime | None = None
    stale_sitemap: bool = False
    """A product changed while its date in the sitemap did not."""
    read_again: int = 0
    """Pages that were read again from their snapshots, with what the site's other pages have shown."""
    redesigned: int = 0
    """Product pages whose layout has changed."""
    alerts: list[str] = field(default_factory=list)
    _categories: Counter[str | None] = field(default_factory=Counter)
    _values: Counter[tuple[str, Status]] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.pdfs_are_pages = bool(self.site.files) or all(map(names_pdf, self.site.file.start_urls))

    def count(self, batch: "Batch", saved: "Saved") -> None:
        readings, unchanged = self._without_datasheets(batch.readings), self._without_datasheets(batch.unchanged)
        self.datasheets["unchanged"] += sum(bool(each.freshness.pdf_digest) for each in batch.unchanged)
        for pages in (readings, unchanged):
            self.kinds.update(page.kind.value for page in pages)
            self._categories.update(page.category for page in pages if page.kind is Kind.PRODUCT)
        self._values.update((key, found[0].status) for each in readings for key, found in each.values.items())
        self._values.update(saved.kept_values)
        self.unchanged += len(unchanged)
        self.gone += saved.gone_products

    def recount(self, pages: int, before: Counter[tuple[str, Status]], after: Counter[tuple[str, Status]]) -> None:
        """Some pages were read again, and these are the statuses of the values that had been counted."""
        self.read_again += pages
        self._values = self._values + after - before

    def _without_datasheets(self, pages: list[_Page]) -> list[_Page]:
        """Counts the PDFs, and returns what counts as the site's pages."""
        pdfs = [page for page in pages if page.freshness.pdf_digest]
        self.datasheets.update(stored=len(pdfs), products=sum(page.kind is Kind.PRODUCT for page in pdfs))
        return pages if self.pdfs_are_pages else [page for page in pages if not page.freshness.pdf_digest]

    def skip(self, cause: str) -> None:
        self.skipped[cause] += 1

    def fail(self, url: str, cause: str) -> None:
        if cause not in self.errors and len(self.errors) >= _MOST_CAUSES:
            cause = message("run.other_causes", "other causes")
        # The example first, for another thread may be listing the errors.
        self.examples.setdefault(cause, url)
        self.errors[cause] += 1

    def lose(self, url: str, cause: str) -> None:
        """A page was fetched, but its values were not stored."""
        self.unstored += 1
        self.fail(url, message("run.not_stored", "not stored: {cause}", cause=cause))

    @property
    def failure(self) -> Message | None:
        """Why the run must not pass for a good one."""
        if self.fatal:
            return self.fatal
        if self.blocked:
            return message("run.blocked", "the site blocks us: {how}", how=self.blocked)
        if self.outage:
            return self.outage[1]
        if self.unstored:
            return message(
                "run.unstored",
                "the values of {lost} of {pages} pages could not be stored",
                lost=self.unstored,
                pages=self.unstored + self.kinds.total(),
            )
        if not self.ended_as_asked:
            return resumable(message("run.cut_short", "the run was cut short ({reason})", reason=self.reason))
        has_pdfs = self.datasheets.total() and (self.pdfs_are_pages or self.reextracted)
        return None if self.kinds or has_pdfs else message("run.no_page", "no page could be fetched")

    @property
    def ended_as_asked(self) -> bool:
        """With nothing left to visit, or at a limit that the operator has set."""
        return self.reason == "finished" or (self.reason or "").startswith("closespider_")

    @property
    def warnings(self) -> list[Message]:
        found = []
        if self.resumed:
            found.append(
                plural(
                    "run.resumed",
                    "carried on from an unfinished run, which had done {n} page",
                    "carried on from an unfinished run, which had done {n} pages",
                    n=self.resumed,
                )
            )
        if self.stale_sitemap:
            found.append(
                message(
                    "run.stale_sitemap",
                    "a product changed while its date in the sitemap did not, so those dates are not trusted",
                )
            )
        if self.redesigned:
            found.append(
                message(
                    "profile.redesigned",
                    "the layout of {pages} product pages has changed, so what was learned of the old one is not used",
                    pages=self.redesigned,
                )
            )
        return found

    @property
    def status(self) -> str:
        if self.blocked and not self.fatal:
            return "blocked"
        if self.fatal or self.unstored or (self.failure and self.reason != "shutdown"):
            return "failed"
        return "finished" if self.reason == "finished" else "incomplete"

    def fill(self) -> dict[str, dict[str, int]]:
        """For each parameter with a rule or a value: the products that could have it, and those that do."""
        found = {key for key, status in self._values if status is not Status.SUGGESTED}
        catalog = self.site.catalog
        return {
            key: {
                "products": sum(count for each, count in self._categories.items() if key in catalog.parameters(each)),
                "accepted": self._values[key, Status.ACCEPTED] + self._values[key, Status.CONFIRMED],
                "review": self._values[key, Status.REVIEW],
            }
            for key in catalog.parameter_keys
            if key in found or key in self.site.file.rules
        }

    def extent(self) -> dict[str, bool]:
        """What is known at the start. It is stored then, so that a killed run still tells what it was."""
        return {"partial": self.partial, "reextracted": self.reextracted}

    def plain_errors(self) -> list[dict[str, Any]]:
        return [
            {"cause": cause, "count": count, "url": self.examples[cause], "reason": reason_of(cause)}
            for cause, count in self.errors.most_common()
        ]

    def plain(self) -> dict[str, Any]:
        """As it is stored, and as `--json` prints it."""
        names = ("unchanged", "gone", "events", "resumed", "partial", "complete", "reextracted", "stale_sitemap")
        return {
            "pages": dict(self.kinds),
            **{name: getattr(self, name) for name in names},
            "datasheets": {name: self.datasheets[name] for name in ("stored", "products", "unchanged", "unreadable")},
            "read_again": self.read_again,
            "fill": self.fill(),
            "errors": self.plain_errors(),
            "skipped": dict(self.skipped),
            "skipped_reasons": {cause: reason_of(cause) for cause in self.skipped},
            "warnings": [{"note": each, "reason": each.reason()} for each in self.warnings],
            "reason": self.reason,
            "retry_after": self.retry_after and self.retry_after.isoformat(),
            "failure": self.failure,
            "failure_reason": reason_of(self.failure),
            "outage": self.outage and self.outage[0].value,
        }
