"""Single pages for the commands, downloaded with all the settings and guards of a crawl."""

from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from http.cookiejar import CookieJar
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from scrapy import Request
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import HtmlResponse, Response
from twisted.python.failure import Failure

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.crawl.failures import cause_of
from shopcrawl.crawl.network import ANY_HOST, SOURCE
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url, host_of, registrable_domain
from shopcrawl.extraction.pdf import MAX_BYTES, is_pdf
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.datasheets import names_pdf
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.local import LocalFiles
from shopcrawl.spiders.base import BaseSpider
from shopcrawl.spiders.quiet import quiet_settings
from shopcrawl.workspace import Workspace

Download = tuple[str, str | bytes] | str
"""The final address with the HTML, or the asked one with a PDF's bytes, or the cause of a failure."""


class Source(NamedTuple):
    """A page that is downloaded already and is only to be rendered, with the cookies that it was asked for with."""

    response: Response
    cookies: list[Any]

    @classmethod
    def of(cls, response: Response, jar: CookieJar) -> "Source":
        fields = ("name", "value", "domain", "path", "secure")
        return cls(response, [{field: getattr(each, field) or "" for field in fields} for each in jar])


NOT_HTML = message("fetch.not_html", "it is not HTML")


def not_fetched(url: str, cause: str) -> Message:
    return message("fetch.failed", "{url} could not be fetched: {cause}", url=url, cause=cause)


def not_read(url: str, cause: str) -> Message:
    return message("fetch.unread", "{url} could not be read: {cause}", url=url, cause=cause)


def fetch_page(workspace: Workspace | None, url: str, source: Source | None = None) -> Page:
    page = fetch_pages(workspace, [url], source)[url]
    if isinstance(page, InputError):
        raise page
    return page


def fetch_pages(
    workspace: Workspace | None, urls: Sequence[str], source: Source | None = None
) -> dict[str, Page | InputError]:
    """Pages of one site, by the address asked for."""
    if not urls:
        return {}
    site, urls = _site(workspace, urls[0]), list(dict.fromkeys(urls))
    if site.files:
        return {url: _page(site, url, _from_file(site.files, url)) for url in urls}
    # Twisted's reactor runs once in a process, and a command may fetch again.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        downloads = pool.submit(_download, workspace.root if workspace else None, urls, source).result()
    return {url: _page(site, url, got) for url, got in downloads.items()}


class FetchSpider(BaseSpider):
    downloads: dict[str, Download]
    pdfs: set[str]
    source: Source | None

    async def start(self) -> AsyncIterator[Request]:
        for url in list(self.downloads):
            # As in a crawl, a PDF may be larger than a page, and may redirect to a CDN.
            meta = {"asked": url} | ({"download_maxsize": MAX_BYTES, ANY_HOST: True} if url in self.pdfs else {})
            request = Request(url, self.keep, errback=self.failed, meta=meta, dont_filter=True)
            if self.source and self.source.response.url == url:
                request = request.replace(cookies=self.source.cookies, meta=meta | {SOURCE: self.source.response})
            yield request

    def keep(self, response: Response) -> None:
        asked = response.meta["asked"]
        if is_pdf(response.body):
            self.downloads[asked] = asked, response.body
        elif isinstance(response, HtmlResponse) and self.site.holds(response.url):
            self.downloads[asked] = clean_url(response.url), response.text
        else:
            self.downloads[asked] = NOT_HTML

    def failed(self, failure: Failure) -> None:
        self.downloads[failure.request.meta["asked"]] = cause_of(failure)  # type: ignore[attr-defined]


def _page(site: Site, url: str, got: Download) -> Page | InputError:
    if isinstance(got, str):
        return InputError(not_fetched(url, got))
    page = site.page(got[1], got[0])
    return InputError(not_read(url, page.problem)) if page.problem else page


def _from_file(files: LocalFiles, url: str) -> Download:
    try:
        body = files.read(url)
    except InputError as error:
        return as_message(error)
    return (url, body) if is_pdf(body) else NOT_HTML


def _site(workspace: Workspace | None, url: str) -> Site:
    if workspace:
        return workspace.site_of(url)
    return Site(registrable_domain(host_of(url)), SiteFile(start_urls=(url,)), Catalog({}))


def _download(root: Path | None, urls: list[str], source: Source | None) -> dict[str, Download]:
    downloads: dict[str, Download] = dict.fromkeys(urls, message("fetch.no_answer", "no answer"))
    process = AsyncCrawlerProcess(quiet_settings())
    workspace = Workspace(root) if root else None
    pdfs = {url for url in urls if names_pdf(url) or (workspace and workspace.has_pdf(url))}
    process.crawl(FetchSpider.of(_site(workspace, urls[0]), downloads=downloads, pdfs=pdfs, source=source))
    process.start()
    return downloads
