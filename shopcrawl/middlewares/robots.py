import asyncio
import logging
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http.request import NO_CALLBACK
from scrapy.robotstxt import ProtegoRobotParser
from scrapy.utils.httpobj import urlparse_cached

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.crawl.failures import Forbidden, Skipped

logger = logging.getLogger(__name__)


class RobotsUnreadableError(ShopcrawlError):
    pass


class RobotsMiddleware:
    """Obeys robots.txt. Scrapy's own ignores Crawl-delay, and takes a file that it cannot get for consent."""

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        self._crawler = crawler
        self._agent: str = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]
        self._files: dict[str, asyncio.Task[ProtegoRobotParser | str]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        origin = "{}://{}".format(*urlparse_cached(request)[:2])
        if origin not in self._files:
            self._files[origin] = asyncio.create_task(self._read(f"{origin}/robots.txt", request))
        robots = await self._files[origin]
        if isinstance(robots, str):
            raise RobotsUnreadableError(f"robots.txt could not be read: {robots}")
        if not robots.allowed(request.url, self._agent):
            raise Forbidden("forbidden by robots.txt")
        if delay := robots.crawl_delay(self._agent):
            self._slow_down(request, delay)

    async def _read(self, url: str, cause: Request) -> ProtegoRobotParser | str:
        """The file, or why the site must be left alone. A site without one is open."""
        assert self._crawler.engine
        request = Request(url, NO_CALLBACK, priority=1000, meta={"dont_obey_robotstxt": True})
        try:
            response = await self._crawler.engine.download_async(request)
        except Skipped:
            return ProtegoRobotParser.from_crawler(self._crawler, b"")
        except Exception as error:
            return str(error) or type(error).__name__
        if response.status >= 500 or response.status == 429:
            return f"HTTP {response.status}"
        robots = ProtegoRobotParser.from_crawler(self._crawler, response.body if response.status == 200 else b"")
        if delay := robots.crawl_delay(self._agent):
            logger.info("robots.txt asks for %s s between requests", delay)
        await self._crawler.signals.send_catch_log_async(signals.robots_parsed, robotparser=robots, request=cause)
        return robots

    def _slow_down(self, request: Request, delay: float) -> None:
        assert self._crawler.engine
        downloader = self._crawler.engine.downloader
        key, delay = downloader.get_slot_key(request), max(delay, self._crawler.settings.getfloat("DOWNLOAD_DELAY"))
        request.meta["autothrottle_dont_adjust_delay"] = True
        # Idle slots are dropped and made again from per_slot_settings.
        downloader.per_slot_settings[key] = {"delay": delay, "concurrency": 1, "jitter": 0}
        if slot := downloader.slots.get(key):
            slot.delay, slot.concurrency, slot.jitter = delay, 1, 0
