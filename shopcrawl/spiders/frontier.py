"""Which addresses a crawl visits."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from shopcrawl.sites import Site

_NOT_PAGES = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)


class Frontier:
    def __init__(self, site: Site) -> None:
        self._site = site
        # Far cheaper than a Request and a fingerprint for each of a page's hundreds of repeated links.
        self._seen: set[str] = set()

    def unseen(self, urls: Iterable[str]) -> list[str]:
        fresh = [url for url in dict.fromkeys(urls) if url not in self._seen]
        self._seen.update(fresh)
        return fresh

    def admit(self, urls: Iterable[str]) -> list[str]:
        """Those that are new and worth a request."""
        return [url for url in self.unseen(urls) if self._site.follows(url) and _may_be_page(url)]

    def visit(self, url: str) -> None:
        self._seen.add(url)

    def priority(self, url: str) -> int:
        return 5 if self._site.is_product(url) else 0


def _may_be_page(url: str) -> bool:
    return not urlsplit(url).path.lower().endswith(_NOT_PAGES)
