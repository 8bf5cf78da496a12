from collections import Counter
from typing import Any

from shopcrawl.reading import Kind, Reading, Status
from shopcrawl.sites import Site

_MOST_CAUSES = 20


class Summary:
    """A run's counts. A page counts once it is stored."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.kinds: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.examples: dict[str, str] = {}
        self.skipped: Counter[str] = Counter()
        self.unstored = 0
        self.events = 0
        """Those that the run has stored or updated."""
        self.reason: str | None = None
        """Scrapy's reason for closing the spider."""
        self.fatal: str | None = None
        self._categories: Counter[str | None] = Counter()
        self._values: Counter[tuple[str, Status]] = Counter()

    def count(self, reading: Reading) -> None:
        self.kinds[reading.kind.value] += 1
        if reading.kind is Kind.PRODUCT:
            self._categories[reading.category] += 1
            self._values.update((key, findings[0].status) for key, findings in reading.values.items())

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
        if self.unstored:
            return f"the values of {self.unstored} of {self.unstored + self.kinds.total()} pages could not be stored"
        if not self.kinds:
            return "no page could be fetched"
        if self.reason != "finished" and not (self.reason or "").startswith("closespider_"):
            return f"the crawl was cut short ({self.reason})"
        return None

    @property
    def status(self) -> str:
        if self.failure:
            return "failed"
        return "finished" if self.reason == "finished" else "incomplete"

    def fill(self) -> dict[str, dict[str, int]]:
        """For each parameter with a rule or a value: the products that could have it, and those that do."""
        found = {key for key, status in self._values if status is not Status.SUGGESTED}
        catalog = self.site.catalog
        return {
            key: {
                "products": sum(count for each, count in self._categories.items() if key in catalog.parameters(each)),
                "accepted": self._values[key, Status.ACCEPTED],
                "review": self._values[key, Status.REVIEW],
            }
            for key in catalog.parameter_keys
            if key in found or key in self.site.file.rules
        }

    def plain(self) -> dict[str, Any]:
        return {
            "pages": dict(self.kinds),
            "events": self.events,
            "fill": self.fill(),
            "errors": [
                {"cause": cause, "count": count, "url": self.examples[cause]}
                for cause, count in self.errors.most_common()
            ],
            "skipped": dict(self.skipped),
            "failure": self.failure,
        }
