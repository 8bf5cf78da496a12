"""Downloads the scripts and data that a page asks for, if it may have them."""

import logging
from collections.abc import Awaitable, Callable

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from shopcrawl.crawl.network import address_of, is_public, redirect_in
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.sites import Site

logger = logging.getLogger(__name__)
MOST_REDIRECTS = 5
CACHE_BYTES = 50 * 2**20


class Resources:
    def __init__(
        self,
        crawler: Crawler,
        site: Site,
        download: Callable[[Request], Awaitable[Response]],
        obey_robots: Callable[[Request], Awaitable[None]],
    ) -> None:
        """`obey_robots` raises `IgnoreRequest` for what robots.txt forbids."""
        self._crawler, self._site, self._download, self._obey_robots = crawler, site, download, obey_robots
        self._scripts: dict[str, Response] = {}
        self._warned = False

    async def script(self, request: Request, page: Response) -> Response:
        """Every page of a site loads the same scripts, so the most recently used ones are cached."""
        response = self._scripts.pop(request.url, None) or await self.data(request, page)
        if response.status == 200 and b"no-store" not in (response.headers.get("Cache-Control") or b""):
            self._scripts[request.url] = response.replace(request=None)
            while sum(len(each.body) for each in self._scripts.values()) > CACHE_BYTES:
                del self._scripts[next(iter(self._scripts))]
        return response

    async def data(self, request: Request, page: Response) -> Response:
        """Redirects are followed here, because the browser would not ask about them."""
        for _ in range(MOST_REDIRECTS + 1):
            await self._check(request, page)
            sent = request.copy()
            if proxies := self._crawler.get_downloader_middleware(HttpProxyMiddleware):
                proxies.process_request(sent)
            response = await self._download(sent)
            if not (location := redirect_in(response)):
                return response
            request = _redirected(request, response, location)
        raise IgnoreRequest("too many redirects")

    async def _check(self, request: Request, page: Response) -> None:
        host, on_site = host_of(request.url), self._site.holds(request.url)
        if not request.url.startswith(("http://", "https://")) or (self._site.mirror and not on_site):
            raise IgnoreRequest("leads off the site")
        # A public site could point a subdomain at the operator's network.
        own = on_site and (host == host_of(page.url) or (page.ip_address and not is_public(str(page.ip_address))))
        if not (own or is_public(await address_of(host))):
            raise IgnoreRequest("a private address")
        if on_site:
            try:
                await self._obey_robots(request)
            except IgnoreRequest:
                if not self._warned:
                    logger.warning("robots.txt forbids %s, so pages are rendered without it", request.url)
                self._warned = True
                raise


def _redirected(request: Request, response: Response, location: str) -> Request:
    following = request.replace(url=response.urljoin(location))
    if response.status not in (307, 308):
        following = following.replace(method="GET", body=b"")
    if following.url.split("/")[:3] != request.url.split("/")[:3]:
        for name in ("Cookie", "Authorization"):
            following.headers.pop(name, None)
    return following
