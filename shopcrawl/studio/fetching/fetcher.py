import math
import time
from collections.abc import Callable
from functools import cache
from http.cookiejar import CookieJar
from urllib.parse import urlsplit

from scrapy.http import HtmlResponse, Response
from scrapy.utils.response import get_meta_refresh

from shopcrawl import settings
from shopcrawl.base.messages import as_message, message
from shopcrawl.crawl import robots as rules
from shopcrawl.crawl.network import redirect_in
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url, host_of, joined_url
from shopcrawl.extraction.page.checks import ChallengeError, check_page
from shopcrawl.extraction.pdf import is_pdf
from shopcrawl.extraction.sites import Site
from shopcrawl.spiders.fetch import NOT_HTML, Source, fetch_page
from shopcrawl.studio.fetching.download import download, from_files, from_mirror
from shopcrawl.studio.fetching.guard import FetchError, RefusedError
from shopcrawl.studio.fetching.hosts import ROBOTS_SECONDS, Host, Turns, host_named
from shopcrawl.workspace import Workspace

PAGE_SECONDS = 20.0
FILE_SECONDS = 8.0
MOST_REDIRECTS = 10
REQUEST_GAP = 0.1
"""Seconds between any two requests to a host. At the pace of pages, one page's pictures would take a minute."""
LONGEST_WAIT = 15.0
_LONGEST_REFRESH = 100


class Fetcher:
    """Serves one request of a user, and reads each site file once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cookies = CookieJar()
        self._site = cache(lambda domain: workspace.site(domain) if domain in workspace.domains() else None)
        self._deadline = 0.0
        self._had_turn: set[str] = set()

    def page(self, url: str) -> Page:
        """As a crawl would read it. Its `url` is where the redirects end, but a PDF keeps the one asked for."""
        self._had_turn.clear()
        url = clean_url(url)
        response = self._follow(url, PAGE_SECONDS, self._get_page)
        if is_pdf(response.body):
            return self._pdf(url, response.body)
        if not isinstance(response, HtmlResponse):
            raise FetchError(response.url, "not_html", NOT_HTML)
        site = self._site_of(response.url)
        if site and site.file.render:
            source = None if site.mirror else Source.of(response, self._cookies)
            page = fetch_page(self._workspace, response.url, source)
            if _origin(page.url) != _origin(response.url):
                # A script has led to another host of the site, which has not been checked.
                self._deadline = time.monotonic() + PAGE_SECONDS
                self._get_page(page.url)
        else:
            page = site.page(response.text, response.url) if site else Page(response.text, response.url)
        try:
            check_page(page)
        except ChallengeError as error:
            raise FetchError(page.url, "challenge", as_message(error)) from error
        return page

    def file(self, url: str, domain: str, *, remote: bool = True) -> Response:
        """A stylesheet, image or font of a page on `domain`. Without `remote`, only a mirror's folder is read.

        A private address is open to it only if that domain's own site file starts there.
        """

        def get(url: str) -> Response:
            site = self._site_of(url) if self._workspace.domain_of(url) == domain else None
            if not site and (own := self._site(domain)) and own.mirror:
                cause = message("fetch.mirror", "a mirrored site loads nothing from elsewhere")
                raise RefusedError(url, "mirror", cause)
            if not (remote or (site and site.mirror)):
                raise RefusedError(url, "remote", message("fetch.no_remote_files", "remote files are turned off"))
            return self._get(url, site)

        return self._follow(clean_url(url), FILE_SECONDS, get)

    def _pdf(self, url: str, body: bytes) -> Page:
        site = self._site(self._workspace.domain_reading(url))
        page = site.page(body, url) if site else Page(body, url)
        if page.problem:
            raise FetchError(url, "pdf", page.problem)
        return page

    def _follow(self, url: str, seconds: float, get: Callable[[str], Response]) -> Response:
        self._deadline = time.monotonic() + seconds
        for _ in range(MOST_REDIRECTS + 1):
            response = get(url)
            if (target := _leads_to(response)) is None:
                if response.status != 200:
                    raise FetchError(url, "status", message("fetch.status", "HTTP {status}", status=response.status))
                return response
            if not (following := joined_url(url, target)):
                cause = message("fetch.scheme", "it redirects to an address that is not http or https")
                raise RefusedError(url, "scheme", cause)
            url = following
        raise FetchError(url, "redirects", message("fetch.redirects", "too many redirects"))

    def _get_page(self, url: str) -> Response:
        site, robots = self._site_of(url), self._robots(_origin(url))
        if not robots.allows(url):
            raise RefusedError(url, "robots", rules.FORBIDDEN)
        # A page and its redirects on one host take one turn.
        if not (site and (site.mirror or site.files)) and host_of(url) not in self._had_turn:
            self._had_turn.add(host_of(url))
            self._wait(url, self._host(url).pages, max(_delay_of(site), robots.delay))
        return self._get(url, site)

    def _robots(self, origin: str) -> rules.Robots:
        copies = self._host(origin).robots
        robots, good_until = copies.get(origin, (None, 0))
        if not robots or time.monotonic() >= good_until:
            try:
                robots = self._read_robots(f"{origin}/robots.txt")
            except rules.RobotsUnreadableError as error:
                if not robots:
                    raise FetchError(origin, "status", error.cause) from error
            except FetchError as error:
                if not robots:
                    raise type(error)(origin, error.reason, error.cause) from error
            # As in a crawl, an earlier copy holds until a new one can be had.
            copies[origin] = robots, time.monotonic() + ROBOTS_SECONDS
        return robots

    def _read_robots(self, url: str) -> rules.Robots:
        for _ in range(rules.MOST_REDIRECTS + 1):
            found = rules.read_answer(self._get(url, self._site_of(url)), settings.USER_AGENT)
            if isinstance(found, rules.Robots):
                return found
            url = found
        return rules.Robots()

    def _get(self, url: str, site: Site | None) -> Response:
        if site and site.files:
            return from_files(site.files, url)
        if site and site.mirror:
            return from_mirror(site.mirror, url)
        self._wait(url, self._host(url).requests, min(_delay_of(site), REQUEST_GAP))
        # The very host and port: a public site could point a subdomain at this network.
        named = site is not None and urlsplit(url).netloc in {urlsplit(each).netloc for each in site.file.start_urls}
        return download(url, self._cookies, self._deadline, private=named)

    def _wait(self, url: str, turns: Turns, gap: float) -> None:
        seconds = turns.take(gap, LONGEST_WAIT)
        if seconds > LONGEST_WAIT:
            cause = message(
                "fetch.busy", "the site's pace allows the next request in {seconds} s", seconds=math.ceil(seconds)
            )
            raise RefusedError(url, "busy", cause)
        time.sleep(seconds)
        self._deadline += seconds

    def _host(self, url: str) -> Host:
        return host_named(self._workspace.root, host_of(url))

    def _site_of(self, url: str) -> Site | None:
        site = self._site(self._workspace.domain_of(url))
        return site if site and site.holds(url) else None


def _delay_of(site: Site | None) -> float:
    return site.file.pace.delay if site and site.file.pace.delay is not None else settings.DOWNLOAD_DELAY


def _leads_to(response: Response) -> str | None:
    if response.status == 200 and isinstance(response, HtmlResponse):
        try:
            seconds, target = get_meta_refresh(response, ignore_tags=["noscript"])
        except ValueError:
            return None
        if seconds is not None and seconds < _LONGEST_REFRESH and target != response.url:
            return target
    return redirect_in(response)


def _origin(url: str) -> str:
    return "{}://{}".format(*urlsplit(url)[:2])
