from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any, ClassVar, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from shopcrawl.errors import InputError, did_you_mean
from shopcrawl.items import PageItem
from shopcrawl.page.address import typed_url
from shopcrawl.page.links import links
from shopcrawl.products.offer import find_offer
from shopcrawl.reading import Kind
from shopcrawl.runs.summary import Summary
from shopcrawl.runs.wanted import Wanted
from shopcrawl.sites.events import events_of
from shopcrawl.sites.steps import identity_of
from shopcrawl.spiders.base import BaseSpider, cause_of
from shopcrawl.spiders.frontier import Frontier, Link
from shopcrawl.spiders.sitemaps import MAX_SITEMAP_BYTES, named_sitemaps, read_sitemap
from shopcrawl.workspace import Workspace

ARGUMENTS = ("url", "city", "date")


class SiteSpider(BaseSpider):
    """Crawls a site as its file says, or one page of it with `-a url=URL`. `city` and `date` filter its events."""

    workspace: ClassVar[Workspace]

    def __init__(self, **arguments: str) -> None:
        super().__init__()
        self.check_arguments(arguments)
        self.only_url = typed_url(arguments["url"]) if "url" in arguments else None
        self.wanted = _wanted(arguments)
        self.summary = Summary(self.site)
        self.frontier = Frontier(self.site, self.summary.skip)

    @classmethod
    def check_arguments(cls, arguments: dict[str, str]) -> None:
        for name in arguments:
            if name not in ARGUMENTS:
                raise InputError(f"-a {name} is unknown{did_you_mean(name, ARGUMENTS)}")
        if "url" in arguments and not cls.site.holds(typed_url(arguments["url"])):
            raise InputError(f"{arguments['url']} is not on the site {cls.site.domain}")
        _wanted(arguments)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.signals.connect(spider.robots_read, signals.robots_parsed)
        return spider

    async def start(self) -> AsyncIterator[Request]:
        for url in self.frontier.unseen([self.only_url] if self.only_url else self.site.file.start_urls):
            yield self._request(Link(url), wanted=True)
        for request in self._sitemap_requests(self.site.file.sitemaps):
            yield request

    def parse(self, response: Response, item: PageItem | None = None) -> Iterator[PageItem | Request]:
        """The classifying middleware supplies the item, for HTML only."""
        if item is None:
            self.summary.skip("not HTML")
            return
        urls = [] if self.only_url else links(item.page)
        found = self.frontier.from_page(item.url, item.kind, self._contents(item), urls, response.meta.get("family"))
        yield item
        yield from map(self._request, found)

    def parse_sitemap(self, response: Response) -> Iterator[Request]:
        try:
            sitemaps, pages = read_sitemap(response)
        except InputError as error:
            self.summary.fail(response.url, str(error))
            return
        yield from self._sitemap_requests(sitemaps)
        yield from map(self._request, self.frontier.from_sitemap(pages))

    def robots_read(self, robotparser: RobotParser, request: Request) -> None:
        assert self.crawler.engine
        for sitemap in self._sitemap_requests(named_sitemaps(robotparser, request.url)):
            self.crawler.engine.crawl(sitemap)

    def failed(self, failure: Failure) -> None:
        request: Request = failure.request  # type: ignore[attr-defined]
        by_choice = isinstance(failure.value, IgnoreRequest) and not isinstance(failure.value, HttpError)
        if by_choice and not request.meta.get("wanted"):
            self.summary.skip(cause_of(failure))
        else:
            self.summary.fail(request.url, cause_of(failure))

    def _contents(self, item: PageItem) -> list[str]:
        """What is on a page, by which the frontier tells whether it is news."""
        # Names with no dates, or a weekly event would lead through a calendar for ever.
        contents = [event.name for event in item.page.once(events_of, item.kind, item.fetched_at)]
        if item.kind is Kind.PRODUCT:
            contents.append(identity_of(item.page, item.page.once(find_offer).findings))
        return contents

    def _request(self, link: Link, *, wanted: bool = False) -> Request:
        meta = {"wanted": wanted, "family": link.family}
        return Request(link.url, self.parse, errback=self.failed, priority=link.priority, meta=meta)

    def _sitemap_requests(self, urls: Iterable[str]) -> Iterator[Request]:
        for url in () if self.only_url else self.frontier.unseen(filter(self.site.holds, urls)):
            meta = {"download_maxsize": MAX_SITEMAP_BYTES}
            yield Request(url, self.parse_sitemap, errback=self.failed, priority=10, meta=meta)


def _wanted(arguments: dict[str, str]) -> Wanted:
    return Wanted.typed(arguments.get("city"), arguments.get("date"), arguments.get("date"))
