"""A digest of the code, site file and catalog that read a page. While it and the page stay, so do the values."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.sites import Site
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store.snapshots import digest

_PACKAGE = Path(__file__).parent.parent


class Basis:
    def __init__(self, site: Site) -> None:
        # From what was loaded and not from the files, which may have been edited since.
        self.of_site = digest(
            repr((version("shopcrawl"), code_digest(), site.file.model_dump_json(), site.catalog.categories))
        )
        self.known = KnownProducts()

    def of_page(self, matched_category: str | None) -> str:
        return digest(f"{self.of_site} {matched_category or ''}")

    def matched_category(self, page: Page) -> str | None:
        """The category of the shop's own product that the page shows, if any."""
        return self.known.category_on(page)


@cache
def code_digest() -> str:
    """A digest of the package's files, since an installation from git changes with no new version number."""
    files = sorted(path for pattern in ("*.py", "*.toml", "*.txt", "*.json") for path in _PACKAGE.rglob(pattern))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
