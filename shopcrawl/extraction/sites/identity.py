"""Tells whether two addresses show the same product."""

import hashlib

from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import canonical
from shopcrawl.extraction.page.pictures import without_cache_busters
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import Values


def canonical_of(site: Site, page: Page) -> str | None:
    url = page.once(canonical)
    return url if url and url != page.url and site.holds(url) else None


def identity_of(page: Page, values: Values) -> str:
    """Equal for two addresses of one product, and different for its variants, even in what no rule reads."""
    answers = {key: found[0].text for key, found in values.items() if found[0].relevance >= ANSWERED}
    if "image" in answers:
        answers["image"] = without_cache_busters(answers["image"])
    return _digest((page.once(fingerprint), sorted(answers.items())))


def fingerprint(page: Page) -> str:
    headline = page.name
    picked = [page.visible.of(node) for node in page.visible.tagged("option") if "selected" in node.element.attrib]
    picked += [node.get("value") for node in page.visible.tagged("input") if "checked" in node.element.attrib]
    return _digest((headline, picked, [(row.label, row.value) for row in page.once(find_rows)]))


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
