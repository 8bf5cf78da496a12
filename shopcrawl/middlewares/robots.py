import asyncio
import logging
import math
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.httpobj import urlparse_cached

from shopcrawl.base.messages import Message, as_message
from shopcrawl.crawl.connections import connection_cause
from shopcrawl.crawl.failures import Forbidden
from shopcrawl.crawl.network import ANY_HOST
from shopcrawl.crawl.robots import FORBIDDEN, MOST_REDIRECTS, Robots, RobotsUnreadableError, read_answer, robots_read

logger = logging.getLogger(__name__)
_RETRY_SECONDS = 60


@dataclass
class _Host:
    robots: Robots | Message = FORBIDDEN
    """The rules, or why they could not be had."""
    has_closed: bool = False
    """It has forbidden its home page in mid-crawl, which is a block and says nothing of each page."""
    good_until: float = -math.inf
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class RobotsMiddleware:
    """Obeys robots.txt. Scrapy's own ignores Crawl-delay, reads the file once, and takes a failure for consent."""

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        self._crawler = crawler
        self._agent: str = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]
        self._seconds = crawler.settings.getfloat("SHOPCRAWL_ROBOTS_SECONDS")
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt"):
            return
        origin = "{}://{}".format(*urlparse_cached(request)[:2])
        host = self._hosts[origin]
        async with host.lock:
            if time.monotonic() >= host.good_until:
                await self._refresh(host, origin, request)
        if not isinstance(host.robots, Robots):
            raise RobotsUnreadableError(host.robots)
        if not host.robots.allows(request.url):
            raise IgnoreRequest(FORBIDDEN) if host.has_closed else Forbidden(FORBIDDEN)
        if host.robots.delay:
            self._slow_down(request, host.robots.delay)

    async def _refresh(self, host: _Host, origin: str, cause: Request) -> None:
        url, earlier = f"{origin}/robots.txt", host.robots if isinstance(host.robots, Robots) else None
        try:
            robots = await self._read(url, cause)
        except RobotsUnreadableError as error:
            # An earlier copy holds until a new one can be had.
            host.robots, host.good_until = earlier or error.cause, time.monotonic() + min(self._seconds, _RETRY_SECONDS)
            return
        host.has_closed |= bool(earlier and earlier.allows(f"{origin}/") and not robots.allows(f"{origin}/"))
        host.robots, host.good_until = robots, time.monotonic() + self._seconds
        if robots.delay:
            logger.info("robots.txt asks for %s s between requests", robots.delay)
        await self._crawler.signals.send_catch_log_async(robots_read, robots=robots, url=url, closed=host.has_closed)

    async def _read(self, url: str, cause: Request) -> Robots:
        for redirects in range(MOST_REDIRECTS + 1):
            response = await self._download(url, any_host=redirects > 0 or cause.meta.get(ANY_HOST, False))
            if isinstance(found := read_answer(response, self._agent), Robots):
                return found
            url = found
        return Robots()

    async def _download(self, url: str, *, any_host: bool) -> Response:
        assert self._crawler.engine
        meta = {"dont_obey_robotstxt": True, "dont_redirect": True, ANY_HOST: any_host}
        try:
            return await self._crawler.engine.download_async(Request(url, NO_CALLBACK, priority=1000, meta=meta))
        except Exception as error:
            cause = connection_cause(error) or as_message(error) or Message(type(error).__name__)
            raise RobotsUnreadableError(cause) from error

    def _slow_down(self, request: Request, delay: float) -> None:
        assert self._crawler.engine
        downloader = self._crawler.engine.downloader
        key, delay = downloader.get_slot_key(request), max(delay, self._crawler.settings.getfloat("DOWNLOAD_DELAY"))
        request.meta["autothrottle_dont_adjust_delay"] = True
        # Idle slots are dropped and made again from per_slot_settings.
        downloader.per_slot_settings[key] = {"delay": delay, "concurrency": 1, "jitter": 0}
        if slot := downloader.slots.get(key):
            slot.delay, slot.concurrency, slot.jitter = delay, 1, 0
