"""Downloads a feed with the guards of a crawl, and keeps its address out of every message."""

import re
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

from scrapy import Request
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure
from w3lib.http import basic_auth_header

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.crawl.failures import cause_of, is_too_large
from shopcrawl.crawl.network import ANY_HOST
from shopcrawl.crawl.packing import BrokenBodyError, larger_than
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.page.address import clean_url, host_of
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.feed import Feed
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.spiders.base import BaseSpider
from shopcrawl.spiders.quiet import quiet_settings

MAX_DOWNLOAD = 200 * 2**20
DOWNLOAD_SECONDS = 600
_AFTER_HOST = re.compile(r"(https?://[^/\s]*)\S*")


class StatusError(InputError):
    def __init__(self, response: Response) -> None:
        super().__init__(message("run.http_status", "HTTP {status}", status=response.status))
        self.status, self.headers = response.status, response.headers


def host_site(feed: Feed) -> Site:
    """The feed's server as a site, by which the crawl's guards know where a download may go."""
    url = clean_url(feed.url or "http://localhost/")
    return Site(host_of(url), SiteFile(start_urls=(url,)), Catalog({}))


class DownloadSpider(BaseSpider):
    feed: ClassVar[Feed]

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        own = {
            "COMPRESSION_ENABLED": False,  # The body stays gzipped in memory, and is unpacked on the disk.
            "METAREFRESH_ENABLED": False,
            "REFERER_ENABLED": False,
            "RETRY_HTTP_CODES": [500, 502, 504, 408],  # With 429 and 503 a server asks for a pause.
            "LOG_LEVEL": "CRITICAL",  # Scrapy's warnings print the address.
        }
        settings.setdict(own, priority="spider")

    async def download(self, target: Path) -> None:
        assert self.crawler.engine
        try:
            response = await self.crawler.engine.download_async(self._request())
        except ResponseDataLossError:
            raise InputError(as_message(BrokenBodyError())) from None
        except Exception as error:
            failure = Failure(error)  # type: ignore[no-untyped-call]
            cause = larger_than(MAX_DOWNLOAD) if is_too_large(error) else cause_of(failure)
            raise InputError(_without_addresses(cause)) from None
        if response.status != 200:
            raise StatusError(response)
        target.write_bytes(response.body)

    def _request(self) -> Request:
        parts, headers = urlsplit(self.feed.url or ""), {"Accept": b"*/*", "Accept-Encoding": b"gzip"}
        if parts.username:
            headers["Authorization"] = basic_auth_header(
                unquote(parts.username), unquote(parts.password or ""), "utf-8"
            )
        # Feeds often redirect to a file store, so another public host is allowed, as for a sitemap.
        meta = {ANY_HOST: True, "download_maxsize": MAX_DOWNLOAD, "download_timeout": DOWNLOAD_SECONDS}
        url = parts._replace(netloc=urlsplit(self.site.file.start_urls[0]).netloc).geturl()
        return Request(url, NO_CALLBACK, headers=headers, meta=meta, dont_filter=True)


def _without_addresses(cause: Message) -> Message:
    def cut(text: str) -> str:
        return _AFTER_HOST.sub(r"\1", text)

    arguments = {
        name: _without_addresses(as_message(each)) if isinstance(each, str) else each
        for name, each in cause.arguments.items()
    }
    return Message(cut(cause), cause.code, arguments)


class _SavingSpider(DownloadSpider):
    target: Path
    failures: list[Message]

    async def start(self) -> AsyncIterator[Any]:
        try:
            await self.download(self.target)
            self.failures.clear()
        except InputError as error:
            self.failures[:] = [as_message(error)]
        return
        yield


@contextmanager
def feed_content(root: Path, feed: Feed) -> Iterator[Path]:
    """The feed's file, downloaded if need be. For commands and the studio; a run has its own spider."""
    if feed.path:
        yield root / feed.path
        return
    with TemporaryDirectory(prefix="shopcrawl-feed-") as folder:
        target = Path(folder, "feed")
        # Twisted's reactor runs once in a process.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            failures = pool.submit(_save, feed, target).result()
        if failures:
            raise InputError(
                message("supplier.not_fetched", "the feed could not be fetched: {cause}", cause=failures[0])
            )
        yield target


def _save(feed: Feed, target: Path) -> list[Message]:
    failures, process = [message("fetch.no_answer", "no answer")], AsyncCrawlerProcess(quiet_settings())
    process.crawl(_SavingSpider.of(host_site(feed), feed=feed, target=target, failures=failures))
    process.start()
    return failures
