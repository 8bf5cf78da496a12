"""What a crawl makes of a request that gave no page."""

from datetime import UTC, datetime, timedelta
from typing import Protocol

from scrapy import Request
from scrapy.settings import BaseSettings
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.failures import Duplicate, Fault, Forbidden, cause_of, fault_of, is_too_large
from shopcrawl.crawl.fetch import Fetch
from shopcrawl.crawl.frontier import START
from shopcrawl.crawl.guard import Guard
from shopcrawl.crawl.losses import Loss
from shopcrawl.crawl.recorder import Recorder
from shopcrawl.crawl.revisits import Revisits
from shopcrawl.crawl.stakes import Stake
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.store.crawls.known import KnownPage

LONGEST_SILENCE = timedelta(days=14)
"""The values of a page that has answered with errors for so long go to review."""
_A_FEED = message("supplier.not_a_site", "a feed and no site; add it with 'shopcrawl add-feed ADDRESS'")


class Crawl(Protocol):
    """The parts of a running spider that a failed request bears on."""

    summary: Summary
    coverage: Coverage
    revisits: Revisits
    recorder: Recorder
    guard: Guard
    stopping: str | None

    @property
    def settings(self) -> BaseSettings: ...

    def stop(self, reason: str) -> None: ...


class Setbacks:
    def __init__(self, spider: Crawl) -> None:
        self._spider, self._summary, self._coverage = spider, spider.summary, spider.coverage

    def no_page(self, fetch: Fetch, *, is_feed: bool = False) -> None:
        """The answer was good, but nothing that can be read."""
        if not fetch.is_repeat:
            self._summary.skip(_A_FEED if is_feed else message("run.not_html", "not HTML"))
            if self._spider.revisits.is_stored(fetch.link.url):
                self._coverage.lose()
        self._settle(fetch, {fetch.link.url: False}, is_blank=True)

    def failed(self, request: Request, failure: Failure) -> None:
        fetch: Fetch | None = request.meta.get("fetch")
        fault, cause = fault_of(failure.value), self._cause(request, failure)
        if self._spider.stopping and fault is Fault.OTHER:
            return
        if fetch is None:
            self._count(request, cause, fault)
        elif fetch.is_control:
            self._spider.guard.no_evidence(fetch)
        elif isinstance(failure.value, Duplicate):
            self._settle(fetch, {})
        elif fault is Fault.GONE:
            self._not_found(request, fetch, cause)
        elif fault is Fault.SKIPPED and fetch.link.priority != START:
            if not fetch.is_repeat:
                self._summary.skip(cause)
            self._settle(fetch, {fetch.link.url: False})
        else:
            lasting = _is_lasting(request, failure, fault)
            self._settle(fetch, {fetch.link.url: False} if lasting else {}, done=False)
            if not (lasting and fetch.is_repeat):
                self._count(request, cause, Fault.REFUSED if isinstance(failure.value, Forbidden) else fault)

    def _not_found(self, request: Request, fetch: Fetch, cause: Message) -> None:
        known: KnownPage | None = request.meta.get("known")
        is_start, was_product = fetch.link.priority == START, known and known.kind is Kind.PRODUCT
        self._coverage.answered()
        if is_start or (known and known.present and not was_product):
            self._coverage.lose()
        if (is_start or not was_product) and not fetch.is_repeat:
            self._summary.fail(request.url, cause)
        self._settle(fetch, dict.fromkeys((clean_url(request.url), fetch.link.url), True))

    def _count(self, request: Request, cause: Message, fault: Fault) -> None:
        self._summary.fail(request.url, cause)
        if self._coverage.failed(request.url, cause, fault):
            self._spider.stop("blocked" if self._summary.blocked else "error")

    def _settle(self, fetch: Fetch, missing: dict[str, bool], *, done: bool = True, is_blank: bool = False) -> None:
        """`missing` names the addresses whose values would be withdrawn, and tells whether each has gone."""
        guard, batch = self._spider.guard, self._spider.recorder.batch
        missing = {url: gone for url, gone in missing.items() if self._spider.revisits.is_stored(url)}
        stake = max(map(guard.stakes.of, missing), default=Stake.NOTHING)
        if stake and guard.is_on:
            guard.lost(fetch, Loss(fetch.link, stake, is_blank, missing, done))
            return
        guard.no_evidence(fetch)
        batch.tried[fetch.link.url] = done
        batch.missing |= missing

    def _cause(self, request: Request, failure: Failure) -> Message:
        if not is_too_large(failure.value):
            return cause_of(failure)
        most = request.meta.get("download_maxsize", self._spider.settings.getint("DOWNLOAD_MAXSIZE"))
        megabytes = f"{most / 2**20:g}"
        return message("run.too_large", "larger than {megabytes} MB", megabytes=megabytes)


def _is_lasting(request: Request, failure: Failure, fault: Fault) -> bool:
    """Whether a stored page has stopped giving its values. Of the statuses, only 404 and 410 say so at once."""
    known: KnownPage | None = request.meta.get("known")
    unreadable = fault is Fault.OTHER and not isinstance(failure.value, HttpError)
    return known is not None and (unreadable or datetime.now(UTC) - known.seen_at > LONGEST_SILENCE)
