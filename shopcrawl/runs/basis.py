"""All that a reading depends on beside its page. While that and the page stay the same, so do the values."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from shopcrawl.page import Page
from shopcrawl.products.offer import find_offer
from shopcrawl.reading import TRUSTED
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.sites import Site
from shopcrawl.store.snapshots import digest

_PACKAGE = Path(__file__).parent.parent


class Basis:
    def __init__(self, site: Site) -> None:
        # From what was loaded and not from the files, which may have been edited since.
        self.of_site = digest(
            repr((version("shopcrawl"), _code(), site.file.model_dump_json(), site.catalog.categories))
        )
        self.known = KnownProducts()

    def of_page(self, matched_category: str | None) -> str:
        return digest(f"{self.of_site} {matched_category or ''}")

    def matched_category(self, page: Page) -> str | None:
        """That of the shop's product on the page."""
        if not self.known:
            return None
        findings = page.once(find_offer).findings
        sure = {key: found[0] for key, found in findings.items() if found and found[0].relevance >= TRUSTED}
        codes = (sure[key].value or sure[key].text if key in sure else None for key in ("gtin", "brand", "sku"))
        return self.known.category(page.url, *codes)


@cache
def _code() -> str:
    """An installation from git changes with no new version number."""
    files = sorted(path for pattern in ("*.py", "*.toml", "*.txt") for path in _PACKAGE.rglob(pattern))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
