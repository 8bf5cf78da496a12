import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from typing import Any, ClassVar, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.datasheets import Datasheets
from shopcrawl.crawl.fetch import Fetch
from shopcrawl.crawl.frontier import PRODUCT, START, Frontier
from shopcrawl.crawl.guard import Guard
from shopcrawl.crawl.intake import Intake
from shopcrawl.crawl.job import Job
from shopcrawl.crawl.recorder import Recorder
from shopcrawl.crawl.revisits import DOUBTED_FOR, Revisits
from shopcrawl.crawl.robots import FORBIDDEN, Robots, robots_read
from shopcrawl.crawl.run import Run
from shopcrawl.crawl.setbacks import Setbacks
from shopcrawl.crawl.sitemaps import Sitemaps
from shopcrawl.crawl.stakes import Stake
from shopcrawl.crawl.summary import OUTAGE, Summary, resumable
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import links
from shopcrawl.extraction.pdf import is_pdf
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.sites.datasheets import datasheet_links, names_pdf
from shopcrawl.extraction.sites.events import events_of
from shopcrawl.extraction.sites.identity import identity_of
from shopcrawl.items import PageItem
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.shop.formats.suppliers import looks_like_feed
from shopcrawl.spiders.base import BaseSpider
from shopcrawl.store.crawls.journal import Link, read_journal
from shopcrawl.store.crawls.known import stored_addresses
from shopcrawl.store.crawls.outages import accepted_outage
from shopcrawl.store.crawls.revisits import Unchanged
from shopcrawl.store.crawls.yields import pages_that_lost_values, pages_with_coming_events
from shopcrawl.store.database import Database
from shopcrawl.store.snapshots import digest
from shopcrawl.workspace import Workspace


class SiteSpider(BaseSpider):
    """Crawls a site as its file says. Its links wait in the frontier, from which the feeder makes requests."""

    workspace: ClassVar[Workspace]
    recorder: Recorder
    intake: Intake

    def __init__(self, crawler: Crawler, **arguments: str) -> None:
        super().__init__()
        self.job, self.basis = Job.of(self.site, arguments), Basis(self.site)
        depth = crawler.settings.getint("DEPTH_LIMIT")
        self.scope = None if self.job.url else digest(repr((self.basis.of_site, self.job, depth)))
        self.summary = Summary(self.site, partial=self.job.is_partial or depth > 0)
        self.frontier = Frontier(self.site, self.summary.skip, depth)
        self.revisits, self.coverage, self.guard = Revisits(), Coverage(self.summary), Guard(self.summary)
        self.stopping: str | None = None
        self._setbacks = Setbacks(self)
        self._sitemaps, self.datasheets = Sitemaps(self), Datasheets(self)
        self.summary.pdfs_are_pages |= names_pdf(self.job.url or "")
        if self.job.follows_links:
            self._sitemaps.add(self.site.file.sitemaps)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, crawler, **kwargs)
        crawler.signals.connect(spider.robots_read, robots_read)
        return spider

    async def begin(self, run: Run) -> None:
        await asyncio.to_thread(self._recall, run)
        self.recorder = Recorder(run, self.frontier.unsaved, self.give_up)
        self.intake = Intake(self.site, self.basis, self.guard, self.coverage, self.recorder)

    def give_up(self, error: Exception) -> None:
        self.summary.fatal = self.summary.fatal or resumable(error)
        self.stop("error")

    def stop(self, reason: str) -> None:
        self.stopping = self.stopping or reason

    def next_request(self, *, idle: bool = False) -> Request | None:
        """`idle` says that no request is under way."""
        if sitemap := self._sitemaps.next_request():
            return sitemap
        while fetch := self._next_fetch(idle=idle):
            link = fetch.link
            if fetch.is_repeat or not self.datasheets.is_one(link):
                meta = {"link": link, "fetch": fetch, "handle_httpstatus_list": [304]}
                return Request(link.url, self.parse, errback=self.failed, meta=meta, dont_filter=True)
            if self.datasheets.admits(link.url):
                options = self.datasheets.options(link)
                return Request(link.url, self.parse_pdf, errback=self.datasheets.failed, dont_filter=True, **options)
        return None

    async def parse(
        self, response: Response, page: Page | None = None, found: PageItem | Unchanged | None = None
    ) -> AsyncIterator[PageItem]:
        """The classifying middleware supplies the page and what it is, for HTML only."""
        fetch: Fetch = response.meta["fetch"]
        self.coverage.answered()
        if not page or not found:
            self._no_page(fetch, response)
        elif not fetch.is_control:
            if found.kind is Kind.PRODUCT and self.job.follows_links and self.site.file.datasheets:
                self.datasheets.add(page.once(datasheet_links), fetch.link, found.category)
            urls = page.once(links) if self.job.follows_links else []
            self.frontier.from_page(fetch.link, found.url, found.kind, _contents(page, found, response), urls)
        if isinstance(found, PageItem):
            yield found
            return
        if found:
            self.intake.unchanged(fetch, found)
        await self.recorder.make_room()

    async def parse_pdf(self, response: Response) -> AsyncIterator[PageItem]:
        """It is read in a thread, so the pipelines find their results with the page."""
        if reading := await self.datasheets.read(response):
            yield PageItem(
                reading.page, reading.url, reading.domain, reading.category, reading.kind, freshness=reading.freshness
            )
        else:
            await self.recorder.make_room()

    def robots_read(self, robots: Robots, url: str, closed: bool) -> None:
        if not self.site.holds(url):
            return
        if closed:
            self.summary.blocked = FORBIDDEN
            self.stop("blocked")
        elif self.job.follows_links:
            self._sitemaps.add(robots.sitemaps, url)

    def failed(self, failure: Failure) -> None:
        self._setbacks.failed(failure.request, failure)  # type: ignore[attr-defined]

    def _no_page(self, fetch: Fetch, response: Response) -> None:
        """An address that a person has given may turn out to be a PDF's or a feed's."""
        link = fetch.link
        if link.priority >= PRODUCT and is_pdf(response.body) and not self.revisits.is_stored(link.url):
            self.frontier.retry_as_pdf(link)
            self.summary.pdfs_are_pages |= list(self._starts()) == [link.url]
        else:
            is_feed = link.priority == START and looks_like_feed(response.body)
            self._setbacks.no_page(fetch, is_feed=is_feed)

    def _starts(self) -> Sequence[str]:
        if self.job.url:
            return [self.job.url]
        if self.job.known:
            return self.basis.known.urls[:1]
        return self.site.files.urls() if self.site.files else self.site.file.start_urls

    def _next_fetch(self, *, idle: bool) -> Fetch | None:
        if self.guard.has_no_hope:
            self.stop(OUTAGE)
            return None
        if repeat := self.guard.repeat(idle=False):
            return repeat
        if link := self.frontier.take():
            return self.guard.first_look(link)
        return self.guard.repeat(idle=idle)

    def _recall_pages(self, database: Database) -> None:
        domain, now, stakes = self.site.domain, datetime.now(UTC), self.guard.stakes
        self.revisits.remember(url for url, _, _ in stored_addresses(database, domain))
        with_events = pages_with_coming_events(database, domain, local_time(now).date())
        stakes.remember(
            ((url, kind) for url, kind, present in stored_addresses(database, domain) if present), with_events
        )
        self.revisits.doubt(pages_that_lost_values(database, domain, now - DOUBTED_FOR), stakes.counts[Stake.PRODUCT])
        with database.reading() as connection:
            self.guard.accepted = accepted_outage(connection, domain, partial=self.summary.partial)

    def _recall(self, run: Run) -> None:
        """Loads what earlier runs have left in the database, and fills the frontier."""
        database, domain = run.store.database, self.site.domain
        self.revisits.trusts_sitemap = not any(each.get("stale_sitemap") for each in run.earlier)
        self._recall_pages(database)
        self.datasheets.recall(database)
        known = self.basis.known = KnownProducts.load(run.store, self.site)
        if self.job.known and not known.urls:
            raise InputError(
                message(
                    "run.no_known_page",
                    "no page of {domain} belongs to a product of the shop; import their URLs, or crawl it whole",
                    domain=domain,
                )
            )
        # Asked for even when the crawl carries on, so that it knows whether the site is there.
        starts = self._starts()
        self.summary.pdfs_are_pages |= not self.job.known and all(map(self.datasheets.is_stored, starts))
        self.frontier.add(Link(url, PRODUCT if self.job.known else START) for url in starts)
        if self.scope:
            self.summary.resumed = self.frontier.resume(read_journal(database, domain))
            # A datasheet that is only matched lasts as long as a page links to it.
            urls = (
                url
                for url in known.urls
                if self.job.known or known.was_given(url) or not self.datasheets.is_stored(url)
            )
            self.frontier.add(Link(url, PRODUCT) for url in urls if not self.site.skips(url))


def _contents(page: Page, found: PageItem | Unchanged, response: Response) -> list[str]:
    """What is on a page, by which the frontier tells whether it is news."""
    if isinstance(found, Unchanged) and (found.kind is Kind.PRODUCT or not response.meta["link"].variation):
        return list(filter(None, [response.meta["known"].identity]))
    # Names with no dates, or a weekly event would lead through a calendar for ever.
    contents = [event.name for event in page.once(events_of, found.kind, found.freshness.changed_at)]
    if found.kind is Kind.PRODUCT:
        contents.append(identity_of(page, page.once(find_offer).findings))
    return contents
