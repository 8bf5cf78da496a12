from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.extraction.sites import Site

if TYPE_CHECKING:
    from shopcrawl.store.batch import Batch, Saved

_MOST_CAUSES = 20
BUSY = "busy"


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
    errors: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    unchanged: int = 0
    gone: int = 0
    unstored: int = 0
    events: int = 0
    """Those that the run has stored or updated."""
    reason: str | None = None
    """Scrapy's reason for closing the spider."""
    fatal: str | None = None
    blocked: str | None = None
    """How the site refused us."""
    retry_after: datetime | None = None
    stale_sitemap: bool = False
    """A product changed while its date in the sitemap did not."""
    alerts: list[str] = field(default_factory=list)
    _categories: Counter[str | None] = field(default_factory=Counter)
    _values: Counter[tuple[str, Status]] = field(default_factory=Counter)

    def count(self, batch: "Batch", saved: "Saved") -> None:
        for pages in (batch.readings, batch.unchanged):
            self.kinds.update(page.kind.value for page in pages)
            self._categories.update(page.category for page in pages if page.kind is Kind.PRODUCT)
        self._values.update((key, found[0].status) for each in batch.readings for key, found in each.values.items())
        self._values.update(saved.kept_values)
        self.unchanged += len(batch.unchanged)
        self.gone += saved.gone_products

    def skip(self, cause: str) -> None:
        self.skipped[cause] += 1

    def fail(self, url: str, cause: str) -> None:
        if cause not in self.errors and len(self.errors) >= _MOST_CAUSES:
            cause = "other causes"
        self.errors[cause] += 1
        self.examples.setdefault(cause, url)

    def lose(self, url: str, cause: str) -> None:
        """A page was fetched, but its values were not stored."""
        self.unstored += 1
        self.fail(url, f"not stored: {cause}")

    @property
    def failure(self) -> str | None:
        """Why the run must not pass for a good one."""
        if self.fatal:
            return self.fatal
        if self.blocked:
            return f"the site blocks us: {self.blocked}"
        if self.unstored:
            return f"the values of {self.unstored} of {self.unstored + self.kinds.total()} pages could not be stored"
        if self.reason != "finished" and not (self.reason or "").startswith("closespider_"):
            return f"the run was cut short ({self.reason}); the same command carries on"
        return None if self.kinds else "no page could be fetched"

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

    def plain(self) -> dict[str, Any]:
        names = ("unchanged", "gone", "events", "resumed", "partial", "complete", "reextracted", "stale_sitemap")
        return {
            "pages": dict(self.kinds),
            **{name: getattr(self, name) for name in names},
            "fill": self.fill(),
            "errors": [
                {"cause": cause, "count": count, "url": self.examples[cause]}
                for cause, count in self.errors.most_common()
            ],
            "skipped": dict(self.skipped),
            "reason": self.reason,
            "retry_after": self.retry_after and self.retry_after.isoformat(),
            "failure": self.failure,
        }
