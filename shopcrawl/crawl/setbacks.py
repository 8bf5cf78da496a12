"""What a crawl makes of a request that gave no page."""

from datetime import UTC, datetime, timedelta
from typing import Protocol

from scrapy import Request
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.failures import Duplicate, Fault, Forbidden, cause_of, fault_of, is_too_large
from shopcrawl.crawl.frontier import START
from shopcrawl.crawl.recorder import Recorder
from shopcrawl.crawl.revisits import Revisits
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.known import KnownPage

LONGEST_SILENCE = timedelta(days=14)
"""The values of a page that has answered with errors for so long go to review."""


class Crawl(Protocol):
    """The parts of a running spider that a failed request bears on."""

    summary: Summary
    coverage: Coverage
    revisits: Revisits
    recorder: Recorder
    stopping: str | None

    @property
    def settings(self) -> BaseSettings: ...

    def stop(self, reason: str) -> None: ...


class Setbacks:
    def __init__(self, spider: Crawl) -> None:
        self._spider, self._summary, self._coverage = spider, spider.summary, spider.coverage

    def no_page(self, link: Link) -> None:
        self._summary.skip("not HTML")
        if self._spider.revisits.is_stored(link.url):
            self._coverage.lose()
        self._settle(link, done=True, missing=True)

    def failed(self, request: Request, failure: Failure) -> None:
        link: Link | None = request.meta.get("link")
        fault, cause = fault_of(failure.value), self._cause(request, failure)
        if self._spider.stopping and fault is Fault.OTHER:
            return
        if link is None:
            self._count(request, cause, fault)
        elif isinstance(failure.value, Duplicate):
            self._settle(link, done=True, missing=False)
        elif fault is Fault.GONE:
            self._not_found(request, link, cause)
        elif fault is Fault.SKIPPED and link.priority != START:
            self._summary.skip(cause)
            self._settle(link, done=True, missing=True)
        else:
            known: KnownPage | None = request.meta.get("known")
            lasting = known and (fault is Fault.OTHER or datetime.now(UTC) - known.seen_at > LONGEST_SILENCE)
            self._settle(link, done=False, missing=bool(lasting))
            self._count(request, cause, Fault.REFUSED if isinstance(failure.value, Forbidden) else fault)

    def _not_found(self, request: Request, link: Link, cause: str) -> None:
        known: KnownPage | None = request.meta.get("known")
        self._coverage.answered()
        if link.priority == START or (known and known.present and known.kind is not Kind.PRODUCT):
            self._coverage.lose()
        if link.priority == START or not (known and known.kind is Kind.PRODUCT):
            self._summary.fail(request.url, cause)
        self._settle(link, done=True, missing=False)
        gone = filter(self._spider.revisits.is_stored, {clean_url(request.url), link.url})
        self._spider.recorder.batch.missing |= dict.fromkeys(gone, True)

    def _count(self, request: Request, cause: str, fault: Fault) -> None:
        self._summary.fail(request.url, cause)
        if self._coverage.failed(request.url, cause, fault):
            self._spider.stop("blocked" if self._summary.blocked else "error")

    def _settle(self, link: Link, *, done: bool, missing: bool) -> None:
        batch = self._spider.recorder.batch
        batch.tried[link.url] = done
        if missing and self._spider.revisits.is_stored(link.url):
            batch.missing[link.url] = False

    def _cause(self, request: Request, failure: Failure) -> str:
        if not is_too_large(failure.value):
            return cause_of(failure)
        most = request.meta.get("download_maxsize", self._spider.settings.getint("DOWNLOAD_MAXSIZE"))
        return f"larger than {most / 2**20:g} MB"
