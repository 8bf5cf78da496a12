import time
from collections.abc import Callable
from functools import cache, lru_cache
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlsplit

from protego import Protego
from scrapy.http import HtmlResponse, Response
from scrapy.utils.response import get_meta_refresh

from shopcrawl import settings
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url, joined_url
from shopcrawl.extraction.page.checks import ChallengeError, check_page
from shopcrawl.extraction.sites import Site
from shopcrawl.spiders.fetch import fetch_page
from shopcrawl.studio.fetching.download import download, from_mirror
from shopcrawl.studio.fetching.guard import FetchError, RefusedError
from shopcrawl.workspace import Workspace

PAGE_SECONDS = 20.0
FILE_SECONDS = 8.0
MOST_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_LONGEST_REFRESH = 100
_ROBOTS_SECONDS = 600


class Fetcher:
    """For one request of a user; it reads each site file once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cookies = CookieJar()
        self._site = cache(lambda domain: workspace.site(domain) if domain in workspace.domains() else None)

    def page(self, url: str) -> Page:
        """As a crawl would read it. Its `url` is where the redirects end."""
        response = self._follow(clean_url(url), PAGE_SECONDS, self._page_step)
        if not isinstance(response, HtmlResponse):
            raise FetchError(response.url, "not_html", "it is not HTML")
        site = self._site_of(response.url)
        if site and site.file.render:
            page = fetch_page(self._workspace, response.url)
            if _origin(page.url) != _origin(response.url):
                # A script has led to another host of the site, which has not been checked.
                self._page_step(page.url, time.monotonic() + PAGE_SECONDS)
        else:
            page = site.page(response.text, response.url) if site else Page(response.text, response.url)
        try:
            check_page(page)
        except ChallengeError as error:
            raise FetchError(page.url, "challenge", str(error)) from error
        return page

    def file(self, url: str, domain: str) -> Response:
        """A stylesheet, image or font of a page on `domain`. No other site's file opens a private address for it."""

        def step(url: str, deadline: float) -> Response:
            site = self._site_of(url) if self._workspace.domain_of(url) == domain else None
            if not site and (own := self._site(domain)) and own.mirror:
                raise RefusedError(url, "mirror", "a mirrored site loads nothing from elsewhere")
            return self._get(url, deadline, site)

        return self._follow(clean_url(url), FILE_SECONDS, step)

    def _follow(self, url: str, seconds: float, step: Callable[[str, float], Response]) -> Response:
        deadline = time.monotonic() + seconds
        for _ in range(MOST_REDIRECTS + 1):
            response = step(url, deadline)
            if (target := _leads_to(response)) is None:
                if response.status != 200:
                    raise FetchError(url, "status", f"HTTP {response.status}")
                return response
            if not (following := joined_url(url, target)):
                raise RefusedError(url, "scheme", "it redirects to an address that is not http or https")
            url = following
        raise FetchError(url, "redirects", "too many redirects")

    def _page_step(self, url: str, deadline: float) -> Response:
        site, origin = self._site_of(url), _origin(url)
        robots = _robots_file(self._workspace.root, origin, int(time.monotonic() // _ROBOTS_SECONDS))
        if not robots:
            robots.append(self._read_robots(origin, deadline))
        if not robots[0].can_fetch(url, settings.USER_AGENT):
            raise RefusedError(url, "robots", "forbidden by robots.txt")
        return self._get(url, deadline, site)

    def _read_robots(self, origin: str, deadline: float) -> Protego:
        def step(url: str, deadline: float) -> Response:
            response = self._get(url, deadline, self._site_of(url))
            missing = 400 <= response.status < 500 and response.status != 429
            return (
                Response(url, body=b"") if missing else Response(url, response.status, response.headers, response.body)
            )

        try:
            body = self._follow(f"{origin}/robots.txt", deadline - time.monotonic(), step).body
        except FetchError as error:
            # As in a crawl, a file that cannot be read is no consent, and one that leads astray is no file.
            if error.reason not in ("redirects", "scheme"):
                raise type(error)(origin, error.reason, error.cause) from error
            body = b""
        return Protego.parse(body.decode("utf-8-sig", "replace"))

    def _get(self, url: str, deadline: float, site: Site | None) -> Response:
        if site and site.mirror:
            return from_mirror(site.mirror, url)
        # The very host and port: a public site could point a subdomain at this network.
        named = site is not None and urlsplit(url).netloc in {urlsplit(each).netloc for each in site.file.start_urls}
        return download(url, self._cookies, deadline, private=named)

    def _site_of(self, url: str) -> Site | None:
        site = self._site(self._workspace.domain_of(url))
        return site if site and site.holds(url) else None


def _leads_to(response: Response) -> str | None:
    if response.status in _REDIRECTS and (location := response.headers.get("Location")):
        return location.decode("utf-8", "replace")
    if response.status == 200 and isinstance(response, HtmlResponse):
        try:
            seconds, target = get_meta_refresh(response, ignore_tags=["noscript"])
        except ValueError:
            return None
        if seconds is not None and seconds < _LONGEST_REFRESH and target != response.url:
            return target
    return None


def _origin(url: str) -> str:
    return "{}://{}".format(*urlsplit(url)[:2])


@lru_cache(maxsize=256)
def _robots_file(_root: Path, _origin: str, _period: int) -> list[Protego]:
    """A slot, which whoever finds it empty fills."""
    return []
