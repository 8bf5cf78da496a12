"""The way of a page: classify it, find its values, convert them. Crawls and commands share these steps."""

import hashlib

from shopcrawl.catalog import BUILT_IN, Parameter
from shopcrawl.page import Page
from shopcrawl.page.links import canonical
from shopcrawl.reading import ANSWERED, GUESSED, TRUSTED, Finding, Kind, Reading
from shopcrawl.rules import rank
from shopcrawl.sites.site import Site

Values = dict[str, list[Finding]]


def read_page(site: Site, page: Page) -> Reading:
    """All the steps at once."""
    category = site.category_of(page)
    reading = Reading(page, page.url, site.domain, category, kind_of(site, page, category))
    if reading.kind is Kind.PRODUCT:
        reading.values = convert_values(site, page, category, find_values(site, page, category))
        reading.canonical, reading.identity = canonical_of(site, page), identity_of(page, reading.values)
    return reading


def kind_of(site: Site, page: Page, category: str | None) -> Kind:
    listed = site.is_product(page.url)
    if listed or (listed is None and _rules_answer(site, page, category)):
        return Kind.PRODUCT
    return Kind.OTHER


def find_values(site: Site, page: Page, category: str | None) -> Values:
    found = {key: rule_findings(site, page, category, key) for key in site.rules_for(category)}
    return {key: findings for key, findings in found.items() if findings}


def rule_findings(site: Site, page: Page, category: str | None, key: str) -> list[Finding]:
    """What all the rules of one parameter find, ranked together."""
    found = [(spec, rule.apply(page)) for spec, rule in site.rules_for(category).get(key, ())]
    winner = next((spec for spec, each in reversed(found) if spec.overrides and _reaches(each, ANSWERED)), None)
    return rank(
        finding if winner in (None, spec) else finding.at_most(GUESSED, "another rule overrides this one")
        for spec, findings in found
        for finding in findings
    )


def convert_values(site: Site, page: Page, category: str | None, values: Values) -> Values:
    """Each finding in its parameter's type and unit. One that is no such value is dropped."""
    parameters = site.catalog.parameters(category)
    converted = {key: _converted(parameters[key], findings, page.language) for key, findings in values.items()}
    return {key: findings for key, findings in converted.items() if findings}


def canonical_of(site: Site, page: Page) -> str | None:
    url = canonical(page)
    return url if url and url != page.url and site.holds(url) else None


def identity_of(page: Page, values: Values) -> str:
    """Equal for two addresses of one product, and different for its variants, even in what no rule reads."""
    headline = page.visible.of(page.headline) if page.headline else page.title
    picked = [page.visible.of(node) for node in page.visible.tagged("option") if "selected" in node.element.attrib]
    picked += [node.get("value") for node in page.visible.tagged("input") if "checked" in node.element.attrib]
    answers = sorted((key, found[0].text) for key, found in values.items() if found[0].relevance >= ANSWERED)
    return hashlib.sha256(repr((headline, picked, answers)).encode()).hexdigest()


def _converted(parameter: Parameter, findings: list[Finding], language: str | None) -> list[Finding]:
    # Finding a value has to check its type, so most findings arrive with their numbers.
    read = (each if each.numbers or each.value else parameter.read(each, language) for each in findings)
    return sorted(filter(None, read), key=lambda each: -each.relevance)


def _rules_answer(site: Site, page: Page, category: str | None) -> bool:
    """A rule with no label finds a headline on any page, so it counts only where it is sure of something rarer."""
    for key, rules in site.rules_for(category).items():
        for spec, rule in rules:
            telling = spec.label or key not in BUILT_IN or key in ("price", "sku", "gtin")
            if telling and _reaches(rule.apply(page), ANSWERED if spec.label else TRUSTED):
                return True
    return False


def _reaches(findings: list[Finding], relevance: float) -> bool:
    return bool(findings) and findings[0].relevance >= relevance
