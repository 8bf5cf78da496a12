"""What a crawl needs to know of the shop's products, and what follows when it ends."""

from dataclasses import dataclass, field
from typing import Self

from shopcrawl.errors import FileError
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.matching.keys import plain_code, plain_gtin, plain_url
from shopcrawl.shop.refresh import refresh
from shopcrawl.sites import Site
from shopcrawl.store import Store
from shopcrawl.store.shop.known import identities, site_matches
from shopcrawl.store.shop.products import has_products
from shopcrawl.workspace import Workspace

_Key = tuple[str, ...]


@dataclass
class KnownProducts:
    """False where no products are imported."""

    urls: list[str] = field(default_factory=list)
    """The site's pages that were given for the shop's products, or are matched to them."""
    _exist: bool = False
    _is_primary: bool = False
    _categories: dict[_Key, str | None] = field(default_factory=dict)
    _refused: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, store: Store, site: Site) -> Self:
        if not has_products(store.database):
            return cls()
        known, categories = cls([], True, site.file.source == "primary"), Categories(site.catalog)
        urls: dict[str, str] = {}
        for shop_category, gtin, brand, mpn, given in identities(store.database):
            category = categories.named(shop_category)
            own = {plain_url(url): url for url in given if site.domain in url and site.holds(url)}
            urls |= own
            for key in (*(("url", url) for url in own), *known._keys(gtin, brand, mpn)):
                known._note(key, category)
        for url, shop_category, is_matched in site_matches(store.database, site.domain):
            if is_matched:
                urls[plain_url(url)] = url
                known._note(("page", url), categories.named(shop_category))
            else:
                known._refused.add(url)
        known.urls = list(urls.values())
        return known

    def __bool__(self) -> bool:
        return self._exist

    def category(
        self, url: str, gtin: str | None = None, brand: str | None = None, sku: str | None = None
    ) -> str | None:
        """That of the shop's product on a page; None where there is none, or products that fit differ in it."""
        if ("page", url) in self._categories or url in self._refused:
            return self._categories.get(("page", url))
        keys = [("url", plain_url(url)), *self._keys(gtin, brand, sku)]
        found = {self._categories[key] for key in keys if key in self._categories}
        return found.pop() if len(found) == 1 else None

    def _keys(self, gtin: str | None, brand: str | None, code: str | None) -> list[_Key]:
        """Only on the manufacturer's site is a page's own code the manufacturer's."""
        keys: list[_Key] = [("gtin", plain_gtin(gtin))] if gtin else []
        return [*keys, ("code", plain_code(brand), plain_code(code))] if self._is_primary and brand and code else keys

    def _note(self, key: _Key, category: str | None) -> None:
        if self._categories.setdefault(key, category) != category:
            self._categories[key] = None


def after_run(store: Store, workspace: Workspace, domain: str) -> None:
    """Matches and settles what a crawl or a reextraction has changed."""
    if not has_products(store.database):
        return
    # The catalog may have been edited during a long crawl, and the database must not go back to the old one.
    current = Workspace(workspace.root)
    try:
        current.catalog  # noqa: B018
    except FileError:
        current = workspace
    refresh(store, current, domain)
