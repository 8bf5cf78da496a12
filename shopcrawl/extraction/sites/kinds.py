"""Whether a site's page is a product's, given the site file and its rules."""

from collections.abc import Iterable

from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import classify, is_missing
from shopcrawl.extraction.products.datasheets import is_other_document
from shopcrawl.extraction.rules import Rule
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import reaches

_OF_PRODUCTS = ("price", "sku", "gtin")


def decide_kind(page: Page, site: Site, category: str | None) -> Kind:
    """The site file's patterns decide first. Then a rule that finds the page's own value; else the page's looks."""
    if page.is_pdf:
        return _kind_of_pdf(page, site, category)
    if is_missing(page):
        return classify(page)  # Never a product, though it has a product's address and its tips print the labels.
    listed = site.is_product(page.url)
    if listed:
        return Kind.PRODUCT
    rules = site.rules_for(category) if listed is None else {}
    labelled = [rule for pairs in rules.values() for spec, rule in pairs if spec.label]
    # What would do even on a listing spares most product pages from being classified.
    if _any_finds(page, labelled, ANSWERED, in_listing=True):
        return Kind.PRODUCT
    looks = classify(page)
    if looks is Kind.PRODUCT:
        return looks if listed is None else Kind.OTHER
    if looks is not Kind.LISTING and _any_finds(page, labelled, ANSWERED):
        return Kind.PRODUCT
    # A rule with no label finds a headline on any page, so it counts only where it is sure of something rarer.
    rare = (rule for key, pairs in rules.items() if key not in BUILT_IN or key in _OF_PRODUCTS for _, rule in pairs)
    return Kind.PRODUCT if looks is Kind.OTHER and _any_finds(page, rare, TRUSTED) else looks


def _kind_of_pdf(page: Page, site: Site, category: str | None) -> Kind:
    """`products` patterns are for HTML pages. A rule taught on a PDF vouches for one too short to look a datasheet."""
    if (looks := classify(page)) is Kind.PRODUCT or page.problem or is_other_document(page):
        return looks
    pairs = (pair for pairs in site.rules_for(category).values() for pair in pairs)
    taught = (rule for spec, rule in pairs if spec.label and site.is_meant_for(spec, page))
    return Kind.PRODUCT if _any_finds(page, taught, ANSWERED) else looks


def _any_finds(page: Page, rules: Iterable[Rule], relevance: float, *, in_listing: bool = False) -> bool:
    found = (rule for rule in rules if reaches(rule.apply(page), relevance))
    return any(rule.states_own_value(page, in_listing=in_listing) for rule in found)
