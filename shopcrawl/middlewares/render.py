import asyncio
import os
from contextlib import suppress
from itertools import count
from typing import Any

from playwright.async_api import Error
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, DownloadTimeoutError
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler  # type: ignore[import-untyped]
from scrapy_playwright.page import PageMethod  # type: ignore[import-untyped]

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.messages import message
from shopcrawl.crawl.browser.resources import Resources
from shopcrawl.crawl.browser.visit import Visit
from shopcrawl.crawl.network import ANY_HOST, SOURCE
from shopcrawl.crawl.packing import unpacked
from shopcrawl.middlewares.mirror import MirrorHandler
from shopcrawl.middlewares.robots import RobotsMiddleware
from shopcrawl.spiders.base import BaseSpider

QUIET_SETTING = "SHOPCRAWL_RENDER_QUIET"
QUIET_SECONDS = 0.5
MOST_TABS = 4
# These headers describe the page before rendering, which stays the same while the data that it loads changes.
_SOURCE_HEADERS = ("ETag", "Last-Modified", "Content-Length", "Content-Type")


class RenderHandler(ScrapyPlaywrightDownloadHandler):  # type: ignore[misc]
    """Downloads a page as any other, and only then runs its scripts.

    So redirects, errors, limits and certificates are handled as in every crawl, by the same middlewares.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        assert issubclass(crawler.spidercls, BaseSpider)
        self._site, settings = crawler.spidercls.site, crawler.settings
        self._mirror = MirrorHandler(crawler) if self._site.mirror else None
        self._resources = Resources(crawler, self._site, self._download, self._obey_robots)
        self._quiet = settings.getfloat(QUIET_SETTING, float(os.environ.get(QUIET_SETTING) or QUIET_SECONDS))
        self._seconds, self._most_bytes = settings.getfloat("DOWNLOAD_TIMEOUT"), settings.getint("DOWNLOAD_MAXSIZE")
        self._numbers = count()
        self._tabs = asyncio.Semaphore(min(MOST_TABS, settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")))

    async def download_request(self, request: Request) -> Response:
        # Taken out, so that a redirect or a retry downloads anew.
        source: Response = request.meta.pop(SOURCE, None) or await self._download(request)
        is_page = not (request.meta.get(ANY_HOST) or request.meta.get("dont_obey_robotstxt"))
        if is_page and source.status == 200 and isinstance(source, HtmlResponse):
            async with self._tabs:
                return await self._render(request, source)
        return source

    async def close(self) -> None:
        if self._mirror:
            await self._mirror.close()
        await super().close()

    async def _download(self, request: Request) -> Response:
        download = self._mirror.download_request if self._mirror else super().download_request
        return unpacked(await download(request), request.meta.get("download_maxsize", self._most_bytes))

    async def _obey_robots(self, request: Request) -> None:
        if robots := self.crawler.get_downloader_middleware(RobotsMiddleware):
            await robots.process_request(request)

    async def _render(self, request: Request, source: HtmlResponse) -> Response:
        visit, context = Visit(self._site, self._resources, request, source), f"page-{next(self._numbers)}"
        rendering = asyncio.create_task(
            super().download_request(Request(request.url, meta=self._meta(request, visit, context)))
        )
        try:
            # A page that has tried to leave may never answer the browser's calls again.
            await asyncio.wait(
                [rendering, visit.replacement], timeout=self._seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if visit.replacement.done():
                return visit.replacement.result()
            if not rendering.done():
                raise TimeoutError
            return self._rendered(source, rendering.result())
        except TimeoutError:
            raise DownloadTimeoutError(message("render.slow", "its scripts did not finish in time")) from None
        except Error as error:
            cause = error.message.splitlines()[0][:200]
            raise ShopcrawlError(message("render.failed", "the browser failed: {cause}", cause=cause)) from None
        finally:
            visit.close()
            rendering.cancel()
            await asyncio.gather(rendering, return_exceptions=True)
            if opened := self.context_wrappers.get(context):
                with suppress(Error):
                    await opened.context.close()

    def _rendered(self, source: HtmlResponse, rendered: HtmlResponse) -> Response:
        if 0 < self._most_bytes < len(rendered.body):
            raise DownloadCancelledError(
                message("render.large", "rendered, it is larger than {most} bytes", most=self._most_bytes)
            )
        headers = source.headers.copy()
        for name in _SOURCE_HEADERS:
            headers.pop(name, None)
        return source.replace(headers=headers, body=rendered.text, encoding="utf-8")

    def _meta(self, request: Request, visit: Visit, context: str) -> dict[str, Any]:
        """Each page has a context of its own, so that it looks the same whatever was visited before it."""
        agent = (request.headers.get("User-Agent") or b"").decode("latin-1")
        options = {"user_agent": agent, "service_workers": "block", "accept_downloads": False}
        return {
            "playwright": True,
            # Closed with its context; scrapy-playwright would log a traceback with each failure.
            "playwright_include_page": True,
            "playwright_context": context,
            "playwright_context_kwargs": options | {"locale": self._site.file.language or "cs"},
            "playwright_page_init_callback": visit.prepare,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(visit.settle, self._quiet, self._seconds / 3)],
        }
