"""One page in the browser: answers its requests, and waits until it has settled."""

import asyncio
import logging
import time
from contextlib import suppress

from playwright.async_api import Error, Page, Route
from scrapy import Request
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import HtmlResponse, Response

from shopcrawl.crawl.browser.resources import Resources
from shopcrawl.crawl.packing import BrokenBodyError
from shopcrawl.extraction.sites import Site

logger = logging.getLogger(__name__)
MOST_REQUESTS = 200
AT_A_TIME = 4
_LOOK_SECONDS = 0.1
_CUT_SHORT = (BrokenBodyError, ResponseDataLossError)
_DATA = ("xhr", "fetch")
_NOT_FORWARDED = ("host", "connection", "content-length", "content-encoding", "transfer-encoding", "accept-encoding")
# A page has settled when these stop changing. Its text is not compared, since a clock on it never stops.
_SHAPE = "[document.readyState, document.documentElement.textContent.length, document.all.length]"


class Visit:
    def __init__(self, site: Site, resources: Resources, request: Request, source: HtmlResponse) -> None:
        self._site, self._resources, self._request, self._source = site, resources, request, source
        self._opened, self._asked, self._active_at = False, 0, time.monotonic()
        self._pending: set[asyncio.Task[Response]] = set()
        self._turns = asyncio.Semaphore(AT_A_TIME)
        self.replacement: asyncio.Future[Response] = asyncio.Future()
        """What the crawl gets in place of the page: a script's redirect, a 429 or 503, or a broken download's error."""

    async def prepare(self, page: Page, _request: Request) -> None:
        # The last route wins, so scrapy-playwright's own sends nothing.
        await page.route("**", self._answer)
        pairs = [pair.strip().partition("=") for pair in self._header("Cookie").split(";")]
        root = self._source.urljoin("/")
        with suppress(Error):
            await page.context.add_cookies(
                [{"name": name, "value": value, "url": root} for name, _, value in pairs if name]
            )

    async def settle(self, page: Page, quiet_seconds: float, most_seconds: float) -> None:
        deadline, shape = time.monotonic() + most_seconds, None
        while True:
            before, shape = shape, await page.evaluate(_SHAPE)
            now = time.monotonic()
            if self._pending or shape != before:
                self._active_at = now
            if now - self._active_at >= quiet_seconds:
                return
            if now >= deadline:
                # Without its script a page is only a shell; other requests may be meant to stay open.
                if shape[0] != "complete":
                    raise TimeoutError
                return
            await asyncio.sleep(_LOOK_SECONDS)

    def close(self) -> None:
        for download in self._pending:
            download.cancel()

    async def _answer(self, route: Route) -> None:
        asked = route.request
        # An error here means that the page has been closed.
        with suppress(Error):
            if asked.is_navigation_request() and asked.frame.parent_frame is None:
                await self._navigate(route)
            elif asked.resource_type == "stylesheet":
                # Bundlers give up on a page whose stylesheet fails.
                await route.fulfill(content_type="text/css", body="")
            elif asked.resource_type in ("script", *_DATA) and (response := await self._load(route)):
                await _fulfil(route, response)
            else:
                await route.abort()

    async def _navigate(self, route: Route) -> None:
        if not self._opened:
            self._opened = True
            await _fulfil(route, self._source, f"text/html; charset={self._source.encoding}")
            return
        # A page that keeps reloading itself, as a test for robots does, thus fails with too many redirects.
        if route.request.method == "GET":
            self._divert(302, {"Location": [route.request.url.encode()]})
        # With no content, the browser stays where it is.
        await route.fulfill(status=204)

    async def _load(self, route: Route) -> Response | None:
        self._asked += 1
        if self._asked > MOST_REQUESTS or self.replacement.done():
            return None
        download = asyncio.create_task(self._download(route))
        self._pending.add(download)
        await asyncio.wait([download])
        self._pending.discard(download)
        self._active_at = time.monotonic()
        if download.cancelled():
            return None
        if error := download.exception():
            logger.debug("%s was not loaded: %r", route.request.url, error)
            # Without the site's own script or data, the page would be stored with its values missing.
            if isinstance(error, _CUT_SHORT) and self._site.holds(route.request.url) and not self.replacement.done():
                self.replacement.set_exception(error)
            return None
        response = download.result()
        if response.status in (429, 503) and self._site.holds(response.url):
            self._divert(response.status, {"Retry-After": response.headers.getlist("Retry-After")})
        return response

    async def _download(self, route: Route) -> Response:
        asked = route.request
        headers = {name: value for name, value in (await asked.all_headers()).items() if _is_forwarded(name)}
        headers |= {"user-agent": self._header("User-Agent"), "accept-encoding": "gzip"}
        # The browser asks for English, which makes some shops translate their labels.
        headers.pop("accept-language", None)
        request = Request(asked.url, method=asked.method, headers=headers, body=asked.post_data_buffer)
        load = self._resources.data if asked.resource_type in _DATA else self._resources.script
        async with self._turns:
            return await load(request, self._source)

    def _divert(self, status: int, headers: dict[str, list[bytes]]) -> None:
        headers |= {"Set-Cookie": self._source.headers.getlist("Set-Cookie")}
        if not self.replacement.done():
            given = {name: values for name, values in headers.items() if values}
            self.replacement.set_result(Response(self._source.url, status, given))

    def _header(self, name: str) -> str:
        return (self._request.headers.get(name) or b"").decode("latin-1")


def _is_forwarded(header: str) -> bool:
    return header not in _NOT_FORWARDED and not header.startswith((":", "sec-ch-"))


async def _fulfil(route: Route, response: Response, content_type: str | None = None) -> None:
    # Playwright takes a header's values on lines of their own.
    fields = {name.decode("latin-1").lower(): values for name, values in response.headers.items()}
    headers = {
        name: (b"\n" if name == "set-cookie" else b", ").join(values).decode("latin-1")
        for name, values in fields.items()
        if _is_forwarded(name)
    }
    await route.fulfill(status=response.status, headers=headers, content_type=content_type, body=response.body)
