"""What a crawl needs to know of the shop's products, and what follows when it ends."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.entries import as_entry
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.matching.keys import key_of, plain_code, plain_gtin, plain_url
from shopcrawl.shop.refresh import refresh
from shopcrawl.store import Store
from shopcrawl.store.profiles import load_profile
from shopcrawl.store.shop.known import identities, matched_categories, site_matches
from shopcrawl.store.shop.products import has_products
from shopcrawl.workspace import Workspace

_Key = tuple[str, ...]


@dataclass
class KnownProducts:
    """The shop's products as a crawl of one site needs them. It is false where none are imported."""

    urls: list[str] = field(default_factory=list)
    """The site's pages that were given for the shop's products, or are matched to them."""
    _exist: bool = False
    _has_makers_codes: bool = False
    _categories: dict[_Key, str | None] = field(default_factory=dict)
    _refused: set[str] = field(default_factory=set)

    @classmethod
    def load(cls, store: Store, site: Site, page: Page | None = None) -> Self:
        """Loads the products that may be on a site, or with `page` only those that may be on that page."""
        if not has_products(store.database):
            return cls()
        known, categories = (
            cls([], True, site.file.source == "primary" or bool(site.file.feed)),
            Categories(site.catalog),
        )
        urls: dict[str, str] = {}
        for shop_category, gtin, brand, mpn, given in identities(store.database, _keys_on(page) if page else None):
            category = categories.named(shop_category)
            own = {plain_url(url): url for url in given if site.domain in url and site.holds(url)}
            urls |= own
            for key in (*(("url", url) for url in own), *known._keys(gtin, brand, mpn)):
                known._note(key, category)
        for url, shop_category, is_matched in site_matches(store.database, site.domain, page.url if page else None):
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
        """The category of the shop's product on a page; None if no product fits, or those that fit differ in it."""
        if ("page", url) in self._categories or url in self._refused:
            return self._categories.get(("page", url))
        keys = [("url", plain_url(url)), *self._keys(gtin, brand, sku)]
        found = {self._categories[key] for key in keys if key in self._categories}
        return found.pop() if len(found) == 1 else None

    def was_given(self, url: str) -> bool:
        """Whether the shop has named this address for a product."""
        return ("url", plain_url(url)) in self._categories

    def category_on(self, page: Page) -> str | None:
        return self.category(page.url, *_codes_on(page)) if self else None

    def _keys(self, gtin: str | None, brand: str | None, code: str | None) -> list[_Key]:
        """Only the manufacturer's site and a supplier's feed give the manufacturer's code."""
        keys: list[_Key] = [("gtin", plain_gtin(gtin))] if gtin else []
        return (
            [*keys, ("code", plain_code(brand), plain_code(code))]
            if self._has_makers_codes and brand and code
            else keys
        )

    def _note(self, key: _Key, category: str | None) -> None:
        if self._categories.setdefault(key, category) != category:
            self._categories[key] = None


def _codes_on(page: Page) -> list[str | None]:
    """The page's barcode, brand and code, each None unless it is sure."""
    if is_feed(host_of(page.url)):
        entry = as_entry(page)
        return [entry.field("gtin"), entry.field("brand"), entry.field("mpn") or entry.field("code")]
    findings = page.once(find_offer).findings
    sure = {key: found[0] for key, found in findings.items() if found and found[0].relevance >= TRUSTED}
    return [sure[key].value or sure[key].text if key in sure else None for key in ("gtin", "brand", "sku")]


def _keys_on(page: Page) -> list[str]:
    gtin, _, code = _codes_on(page)
    return [key_of("url", plain_url(page.url)), key_of("gtin", plain_gtin(gtin)), key_of("code", plain_code(code))]


def knowing_products(workspace: Workspace, site: Site) -> Site:
    """A copy of the site that reads as a crawl does: with its profile, and in the category of the shop's product."""
    categories: dict[str, str | None] = {}

    def matched(page: Page) -> str | None:
        if page.url not in categories and workspace.has_database:
            with Store(workspace.database_url) as store:
                categories[page.url] = KnownProducts.load(store, site, page).category_on(page)
        return categories.get(page.url)

    knowing = site.with_rules({})
    knowing.matched = matched
    if workspace.has_database:
        with Store(workspace.database_url) as store:
            knowing.profile = load_profile(store.database, site.domain)
    return knowing


def misread_pages(store: Store, catalog: Catalog) -> Counter[str]:
    """By site, how many pages lack parameters of their product's category, since they were read in another."""
    categories, found = Categories(catalog), Counter[str]()
    for domain, read_in, shop_category, count in matched_categories(store.database):
        if catalog.parameters(categories.named(shop_category)).keys() - catalog.parameters(read_in).keys():
            found[domain] += count
    return found


def after_run(store: Store, workspace: Workspace, domain: str) -> None:
    """Matches and settles what a crawl or a reextraction has changed."""
    if not has_products(store.database):
        return
    # The catalog may have been edited during a long crawl, and the database must not go back to the old one.
    current = Workspace(workspace.root, workspace.given_database_url)
    try:
        current.catalog  # noqa: B018
    except FileError:
        current = workspace
    refresh(store, current, domain)
