from dataclasses import replace
from datetime import UTC, datetime

from scrapy.http import HtmlResponse, Response

from shopcrawl.crawl.revisits import validators_in
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.page.checks import check_page
from shopcrawl.extraction.pdf import is_pdf
from shopcrawl.extraction.reading import Freshness
from shopcrawl.extraction.sites.ahead import Ahead
from shopcrawl.extraction.sites.steps import add_kind
from shopcrawl.extraction.wanted import EVERYTHING
from shopcrawl.items import PageItem
from shopcrawl.middlewares.incremental import NOT_MODIFIED
from shopcrawl.spiders.component import Component
from shopcrawl.store.crawls.known import KnownPage
from shopcrawl.store.crawls.revisits import Unchanged


class ClassifierMiddleware(Component):
    """Parses a page once, and hands the spider its item with the document class, the category and the kind.

    A page that would be read just as it was the last time makes no item.
    """

    def process_spider_input(self, response: Response) -> None:
        assert response.request
        if "link" not in response.meta:
            return
        known: KnownPage | None = response.meta.get("known")
        downloaded = response.status != NOT_MODIFIED
        if downloaded:
            html = response.text if isinstance(response, HtmlResponse) and not is_pdf(response.body) else None
        else:
            html = known.html if known else None
        if html is None:
            return
        url = clean_url(response.url)
        page, same = self.site.page(html, url), known if known and known.html == html else None
        ahead: Ahead | None = response.meta.pop("ahead", None)
        if ahead:
            ahead.hand_to(page, self.site)
        now = ahead.fetched_at if ahead else datetime.now(UTC)
        freshness = self.spider.revisits.freshness(url, validators_in(response), same, now, downloaded=downloaded)
        if same and self._reading_holds(same, response):
            found = Unchanged(same.id, url, same.kind, same.category, replace(freshness, basis=same.freshness.basis))
            response.request.cb_kwargs.update(page=page, found=found)
        else:
            response.request.cb_kwargs.update(page=page, found=self._item(page, freshness, response))

    def _reading_holds(self, known: KnownPage, response: Response) -> bool:
        """Whether reading the unchanged page again would give what is stored."""
        # With -o, every page is wanted as an item.
        if not known.present or response.meta.get("redirect_urls") or self.crawler.settings.getdict("FEEDS"):
            return False
        basis = self.spider.basis
        return known.freshness.basis == basis.of_page(basis.known.category(known.url))

    def _item(self, page: Page, freshness: Freshness, response: Response) -> PageItem:
        page.once(check_page)
        matched = self.spider.basis.matched_category(page)
        basis = self.spider.basis.of_page(matched) if self.spider.job.wanted == EVERYTHING else None
        item = PageItem(
            page,
            page.url,
            self.site.domain,
            freshness=replace(freshness, basis=basis),
            redirected_from=tuple(set(map(clean_url, response.meta.get("redirect_urls", ()))) - {page.url}),
            fetch=response.meta["fetch"],
        )
        add_kind(self.site, item, matched)
        return item
