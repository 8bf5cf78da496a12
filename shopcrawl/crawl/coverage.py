"""What a crawl has failed to see, and what follows for the stored pages that it has not reached."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.failures import MOST_OUTAGES, MOST_REFUSALS, Fault
from shopcrawl.crawl.losses import is_most
from shopcrawl.crawl.summary import Summary, resumable
from shopcrawl.extraction.findings import Kind

MOST_GONE = 0.2
FEW = 10
"""Where links to more than `FEW` products and more than that share are missing, each is asked for directly."""


@dataclass(frozen=True)
class Unreached:
    gone: list[str]
    to_ask: list[str]


class Coverage:
    def __init__(self, summary: Summary) -> None:
        self._summary = summary
        self._in_a_row: Counter[Fault] = Counter()
        self._refusals = self._answers = 0
        self._refusal: Message | None = None
        self._lost = False

    @property
    def has_answers(self) -> bool:
        return self._answers > 0

    def answered(self) -> None:
        self._in_a_row.clear()
        self._answers += 1

    def lose(self) -> None:
        """A page or sitemap that could have led to others was not read."""
        self._lost = True

    def failed(self, url: str, cause: Message, fault: Fault) -> bool:
        """Counts a failed request, and returns whether the crawl must stop."""
        self.lose()
        self._in_a_row[fault] += 1
        if fault is Fault.REFUSED:
            self._refusals += 1
            self._refusal = message("run.refusal", "{cause}, such as for {url}", cause=cause, url=url)
        if self._in_a_row[Fault.REFUSED] >= MOST_REFUSALS:
            self._summary.blocked = message(
                "run.refusals_in_a_row",
                "{count} pages in a row got {refusal}",
                count=MOST_REFUSALS,
                refusal=self._refusal,
            )
        elif self._in_a_row[Fault.OUTAGE] >= MOST_OUTAGES:
            self._summary.fatal = resumable(
                message("run.stopped_answering", "the site has stopped answering ({cause})", cause=cause)
            )
        return bool(self._summary.blocked or self._summary.fatal)

    def judge_refusals(self) -> None:
        """At the end: the site blocks us if half of its answers were refusals."""
        if self._refusals and self._refusals >= self._answers:
            self._summary.blocked = self._summary.blocked or self._refusal

    def unreached(self, stored: Iterable[tuple[str, Kind]], reached: Callable[[str], bool]) -> Unreached:
        """Sorts the stored pages that no link has led to. Only a complete crawl takes that for proof of their end."""
        missing, products = [], 0
        for url, kind in stored:
            products += kind is Kind.PRODUCT
            missing += [] if reached(url) else [(url, kind)]
        lost_products = sum(kind is Kind.PRODUCT for _, kind in missing)
        too_many = lost_products > max(FEW, MOST_GONE * products) or 0 < lost_products == products
        followed = sum(kind is Kind.PRODUCT and self._summary.site.follows(url) for url, kind in missing)
        too_many |= is_most(followed, products)
        self._summary.complete = not (self._lost or self._summary.unstored)
        if self._summary.complete and not too_many:
            return Unreached([url for url, _ in missing], [])
        return Unreached([], [url for url, kind in missing if kind in (Kind.PRODUCT, Kind.EVENT)])
