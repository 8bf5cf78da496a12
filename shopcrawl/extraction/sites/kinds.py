"""Whether a site's page is a product's, given the site file and its rules."""

from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import classify
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import reaches


def decide_kind(page: Page, site: Site, category: str | None) -> Kind:
    """The site file decides first, then the label rules, then the page's own looks."""
    listed = site.is_product(page.url)
    rules = (
        [(key, *each) for key, pairs in site.rules_for(category).items() for each in pairs] if listed is None else []
    )
    if listed or any(spec.label and reaches(rule.apply(page), ANSWERED) for _, spec, rule in rules):
        return Kind.PRODUCT
    looks = classify(page)
    if listed is not None and looks is Kind.PRODUCT:
        return Kind.OTHER
    # A rule with no label finds a headline on any page, so it counts only where it is sure of something rarer.
    rare = (rule for key, _, rule in rules if key not in BUILT_IN or key in ("price", "sku", "gtin"))
    return Kind.PRODUCT if looks is Kind.OTHER and any(reaches(rule.apply(page), TRUSTED) for rule in rare) else looks
