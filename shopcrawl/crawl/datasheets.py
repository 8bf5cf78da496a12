"""The PDFs of one crawl: the datasheets that product pages link to, and those that a source consists of.

Each is stored as a page of the site, under the address that was linked, and is matched by its own codes and name.
They pass by the guard and the coverage, so no trouble with a PDF or its host fails a run or looks like an outage.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, Protocol

from scrapy.http import HtmlResponse, Response
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.failures import Fault, cause_of, fault_of, is_too_large, unforeseen
from shopcrawl.crawl.frontier import DATASHEET, LONGEST_URL, PRODUCT, Frontier
from shopcrawl.crawl.losses import is_most
from shopcrawl.crawl.network import ANY_HOST
from shopcrawl.crawl.pdf_reading import Download, is_by_this_code, read_pdf
from shopcrawl.crawl.recorder import Recorder
from shopcrawl.crawl.revisits import TRUSTED_FOR, Revisits, conditions_of, validators_in
from shopcrawl.crawl.setbacks import LONGEST_SILENCE
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.pdf import MAX_BYTES, is_pdf
from shopcrawl.extraction.pdf.problems import PROBLEMS
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.datasheets import names_pdf
from shopcrawl.store import StoreError
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.known import known_page
from shopcrawl.store.crawls.pdfs import StoredPdf, pdfs_of_other_sites, stored_pdfs
from shopcrawl.store.crawls.revisits import Unchanged
from shopcrawl.store.database import Database

MOST_FAILURES = 5
"""In a row, of one host. Its other PDFs then wait for the next crawl."""
_READ_AT_ONCE = 2
_NOT_MODIFIED = 304
_PASSING = ("pdf.too_slow", "pdf.crashed")
"""These may be the machine's fault and not the file's, so the next crawl tries again."""
_NOT_PDF = message("datasheet.not_pdf", "the answer is not a PDF")
_HOST_GIVEN_UP = message("datasheet.host_given_up", "its host refuses us or does not answer")
_ELSEWHERE = message("datasheet.elsewhere", "datasheets that another site's crawl reads")


class Crawl(Protocol):
    """The parts of a running spider that a PDF bears on."""

    site: ClassVar[Site]
    basis: Basis
    summary: Summary
    coverage: Coverage
    frontier: Frontier
    revisits: Revisits
    recorder: Recorder
    stopping: str | None

    @property
    def settings(self) -> BaseSettings: ...

    def give_up(self, error: Exception) -> None: ...


class Datasheets:
    def __init__(self, spider: Crawl) -> None:
        self._spider, self._site, self._summary = spider, spider.site, spider.summary
        self._stored: dict[str, StoredPdf] = {}
        self._elsewhere: set[int] = set()
        self._categories: dict[str, str | None] = {}
        self._failures: Counter[str] = Counter()
        self._unanswered: dict[str, bool] = {}
        """Stored addresses that gave no PDF, and whether each has gone."""
        self._readers = asyncio.Semaphore(_READ_AT_ONCE)

    def recall(self, database: Database) -> None:
        domain, since = self._site.domain, datetime.now(UTC) - LONGEST_SILENCE
        self._stored = stored_pdfs(database, domain)
        self._elsewhere = set(map(hash, pdfs_of_other_sites(database, domain, since)))

    def is_stored(self, url: str) -> bool:
        return url in self._stored

    def add(self, urls: Iterable[str], source: Link, category: str | None) -> None:
        """Queues the datasheets of a product's page."""
        frontier, revisits = self._spider.frontier, self._spider.revisits
        for url in urls if frontier.goes_below(source) else ():
            is_wanted = len(url) <= LONGEST_URL and not (self._site.skips(url) or revisits.is_stored(url))
            if is_wanted and not frontier.has_reached(url):
                self._categories[url] = category
                frontier.add([Link(url, DATASHEET, source.depth + 1)])

    def is_one(self, link: Link) -> bool:
        """Whether a PDF is expected. A start URL, or an address given for the shop's product, may name one too."""
        is_given = link.priority >= PRODUCT and names_pdf(link.url) and not self._spider.revisits.is_stored(link.url)
        return is_given or link.priority == DATASHEET or link.url in self._stored

    def admits(self, url: str) -> bool:
        """Whether to ask for it. An address is stored once, so a datasheet that two shops link to stays with one."""
        if hash(url) in self._elsewhere and not self._site.holds(url):
            self._summary.skip(_ELSEWHERE)
            self._done(url)
        elif self._failures[host_of(url)] >= MOST_FAILURES:
            self._report_no_answer(url, _HOST_GIVEN_UP)
        else:
            return True
        return False

    def give_up_on(self, url: str) -> None:
        """Asks its host for no more."""
        self._failures[host_of(url)] = MOST_FAILURES

    def options(self, link: Link) -> dict[str, Any]:
        """The headers and meta of its request. The conditions follow a redirect, as the file is often on a CDN."""
        headers = {"Accept": b"application/pdf,*/*;q=0.8"}
        freshness = self._stored[link.url].freshness if link.url in self._stored else None
        if freshness and is_by_this_code(freshness) and not _is_older(freshness.checked_at, TRUSTED_FOR):
            headers |= {name: value.encode("latin-1") for name, value in conditions_of(freshness).items()}
        meta = {"datasheet": link, ANY_HOST: not self._site.files, "download_maxsize": MAX_BYTES}
        return {"headers": headers, "meta": meta | {"handle_httpstatus_list": [_NOT_MODIFIED]}}

    async def read(self, response: Response) -> Reading | None:
        """The reading that is to go through the pipelines. Any other outcome is dealt with here."""
        url, is_same = response.meta["datasheet"].url, response.status == _NOT_MODIFIED
        self._failures.pop(host_of(url), None)
        if not (url in self._stored if is_same else is_pdf(response.body)):
            self._no_pdf(url, response)
            return None
        if self._summary.pdfs_are_pages:
            self._spider.coverage.answered()
        body = None if is_same else response.body
        download = Download(url, body, validators_in(response), self._categories.pop(url, None))
        try:
            async with self._readers:
                return None if self._spider.stopping else await self._read(download)
        except StoreError as error:
            self._spider.give_up(error)
        except Exception as error:  # No file may end a run.
            self._report_unread(url, as_message(error) if as_message(error).code else unforeseen(error))
        return None

    def failed(self, failure: Failure) -> None:
        url, fault = failure.request.meta["datasheet"].url, fault_of(failure.value)  # type: ignore[attr-defined]
        if self._spider.stopping:
            return
        if is_too_large(failure.value):
            self._report_unread(url, PROBLEMS["too_large"])
        elif fault is Fault.SKIPPED:
            self._summary.skip(_of_pdf(cause_of(failure)))
            self._no_answer(url)
        else:
            self._failures[host_of(url)] += fault in (Fault.OUTAGE, Fault.REFUSED)
            self._report_no_answer(url, cause_of(failure), gone=fault is Fault.GONE)

    def withdrawn(self) -> dict[str, bool]:
        """After a complete crawl with no outage: the stored PDFs whose values end, and whether each has gone."""
        unlinked = [url for url in self._stored if not self._spider.frontier.has_reached(url)]
        # Where most links vanish at once, a new design may only be hiding them.
        is_believed = self._site.files or not (self._site.file.datasheets and is_most(len(unlinked), len(self._stored)))
        doubted = self._unanswered | dict.fromkeys(unlinked, True)
        lasting = {url: gone for url, gone in doubted.items() if _is_older(self._stored[url].seen_at, LONGEST_SILENCE)}
        return lasting | dict.fromkeys(unlinked if is_believed else (), True)

    async def _read(self, download: Download) -> Reading | None:
        spider, run, url = self._spider, self._spider.recorder.run, download.url
        known = await asyncio.to_thread(run.patiently, known_page, run.store.database, url)
        # With -o, every page is wanted as an item.
        always = bool(spider.settings.getdict("FEEDS")) or url not in self._stored
        page, found = await asyncio.to_thread(read_pdf, self._site, spider.basis, download, known, always=always)
        if page.problem:
            self._report_unread(url, page.problem)
            # It is stored, so that it is not read again, unless that would cost the values of an earlier file.
            if page.problem.code in _PASSING or (known and known.kind is Kind.PRODUCT):
                return None
        if isinstance(found, Unchanged):
            spider.recorder.batch.unchanged.append(found)
            return None
        return found

    def _no_pdf(self, url: str, response: Response) -> None:
        if url in self._stored or names_pdf(url):
            # A file of the folder that is no PDF is still an answer: the folder is there.
            (self._report_unread if self._site.files else self._report_no_answer)(url, _NOT_PDF)
        elif not (
            isinstance(response, HtmlResponse) and self._spider.frontier.retry_as_page(response.meta["datasheet"])
        ):
            self._summary.skip(_of_pdf(_NOT_PDF))
            self._done(url)

    def _report_unread(self, url: str, cause: Message) -> None:
        self._summary.fail(url, _of_pdf(cause))
        self._summary.datasheets["unreadable"] += 1
        self._done(url)

    def _report_no_answer(self, url: str, cause: Message, *, gone: bool = False) -> None:
        self._summary.fail(url, _of_pdf(cause))
        self._no_answer(url, gone=gone)

    def _no_answer(self, url: str, *, gone: bool = False) -> None:
        if url in self._stored:
            self._unanswered[url] = gone
        self._done(url)

    def _done(self, url: str) -> None:
        self._spider.recorder.batch.tried[url] = True


def _of_pdf(cause: Message) -> Message:
    return message("datasheet.unread", "a datasheet was not read: {cause}", cause=cause)


def _is_older(moment: datetime | None, age: timedelta) -> bool:
    return moment is None or datetime.now(UTC) - moment > age
