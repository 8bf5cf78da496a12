"""The way of a page: classify it, find its values, convert them, find its events. Crawls and commands share it."""

import hashlib
from datetime import datetime

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import canonical
from shopcrawl.extraction.products import classify
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites.events import events_of
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import Values, find_values, reaches


def read_page(site: Site, page: Page, fetched_at: datetime | None = None, matched: str | None = None) -> Reading:
    """All the steps at once, for a page that was fetched just now or at `fetched_at`."""
    category = site.category_of(page, matched)
    reading = Reading(page, page.url, site.domain, category, kind_of(site, page, category))
    reading.fetched_at = fetched_at or reading.fetched_at
    if reading.kind is Kind.PRODUCT:
        reading.values = convert_values(site, page, category, find_values(site, page, category))
        reading.canonical, reading.identity = canonical_of(site, page), identity_of(page, reading.values)
    reading.events = page.once(events_of, reading.kind, reading.fetched_at)
    return reading


def kind_of(site: Site, page: Page, category: str | None) -> Kind:
    return page.once(decide_kind, site, category)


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


def convert_values(site: Site, page: Page, category: str | None, values: Values) -> Values:
    """Each finding in its parameter's type and unit. One that is no such value is dropped."""
    parameters = site.catalog.parameters(category)
    converted = {key: _converted(parameters[key], findings, page.language) for key, findings in values.items()}
    return {key: findings for key, findings in converted.items() if findings}


def canonical_of(site: Site, page: Page) -> str | None:
    url = page.once(canonical)
    return url if url and url != page.url and site.holds(url) else None


def identity_of(page: Page, values: Values) -> str:
    """Equal for two addresses of one product, and different for its variants, even in what no rule reads."""
    answers = sorted((key, found[0].text) for key, found in values.items() if found[0].relevance >= ANSWERED)
    return _digest((page.once(fingerprint), answers))


def fingerprint(page: Page) -> str:
    headline = page.visible.of(page.headline) if page.headline else page.title
    picked = [page.visible.of(node) for node in page.visible.tagged("option") if "selected" in node.element.attrib]
    picked += [node.get("value") for node in page.visible.tagged("input") if "checked" in node.element.attrib]
    return _digest((headline, picked, [(row.label, row.value) for row in page.once(find_rows)]))


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _converted(parameter: Parameter, findings: list[Finding], language: str | None) -> list[Finding]:
    # Finding a value has to check its type, so most findings arrive with their numbers.
    read = (each if each.numbers or each.value else parameter.read(each, language) for each in findings)
    return sorted(filter(None, read), key=lambda each: -each.relevance)
