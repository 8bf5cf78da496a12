from scrapy.http import HtmlResponse, Response

from shopcrawl.items import PageItem
from shopcrawl.page.address import clean_url
from shopcrawl.sites.steps import kind_of
from shopcrawl.spiders.component import Component


class ClassifierMiddleware(Component):
    """Parses a page once, and hands the spider its item with the document class, the category and the kind."""

    def process_spider_input(self, response: Response) -> None:
        assert response.request
        if not isinstance(response, HtmlResponse) or response.request.callback != self.spider.parse:
            return
        site, url = self.site, clean_url(response.url)
        page = site.page(response.text, url)
        page.visible  # noqa: B018 (refuses a page that is nested too deep here, where the errback hears of it)
        category = site.category_of(page)
        response.request.cb_kwargs["item"] = PageItem(
            page,
            url,
            site.domain,
            category,
            kind_of(site, page, category),
            etag=_header(response, "ETag"),
            last_modified=_header(response, "Last-Modified"),
            redirected_from=tuple(set(map(clean_url, response.meta.get("redirect_urls", ()))) - {url}),
        )


def _header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode("latin-1") if value else None
