import re

from lxml import etree
from scrapy.http import Response
from scrapy.robotstxt import ProtegoRobotParser, RobotParser
from scrapy.utils.gz import gunzip, gzip_magic_number
from scrapy.utils.sitemap import Sitemap

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page.address import joined_url

MAX_SITEMAP_BYTES = 50 * 1024 * 1024  # The limit of the sitemap protocol.
_TAIL_BYTES = 10_000


def read_sitemap(response: Response) -> tuple[list[str], dict[str, str | None]]:
    """The further sitemaps that one names, and the pages with their dates."""
    try:
        body = gunzip(response.body, max_size=MAX_SITEMAP_BYTES) if gzip_magic_number(response) else response.body
        sitemap = Sitemap(body.lstrip())
        entries = ((entry["loc"], entry.get("lastmod")) for entry in sitemap)
        urls = {url: date for href, date in entries if href and (url := joined_url(response.url, href))}
    except (etree.LxmlError, StopIteration, OSError, ValueError) as error:
        raise InputError("a sitemap that is broken or too large") from error
    if sitemap.type not in ("sitemapindex", "urlset"):
        raise InputError("not a sitemap")
    # The parser would take the part before the cut for the whole, and the rest of the shop for gone.
    if not re.search(rb"</[\w:]*(?:urlset|sitemapindex)\s*>|<urlset[^<>]*/>", body[-_TAIL_BYTES:]):
        raise InputError("a sitemap that is cut short")
    return (list(urls), {}) if sitemap.type == "sitemapindex" else ([], urls)


def named_sitemaps(robots: RobotParser, base: str) -> list[str]:
    hrefs = robots.rp.sitemaps if isinstance(robots, ProtegoRobotParser) else []
    return [url for href in hrefs if href and (url := joined_url(base, href))]
