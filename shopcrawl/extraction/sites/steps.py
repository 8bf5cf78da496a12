"""The steps that read a page. Each fills in its part of a `Reading`, and needs those before it.

A crawl runs one step in each pipeline. Everything else calls `read_page`.
"""

from dataclasses import replace
from datetime import datetime

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.events.addresses import addresses_of
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import ItemReading, Reading
from shopcrawl.extraction.sites.entries import read_entry
from shopcrawl.extraction.sites.events import events_of
from shopcrawl.extraction.sites.identity import canonical_of, identity_of
from shopcrawl.extraction.sites.items import copied, gather_items
from shopcrawl.extraction.sites.kinds import decide_kind
from shopcrawl.extraction.sites.profiled import evidence_of
from shopcrawl.extraction.sites.rows import gather_rows
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.values.doubts import is_unknown_choice


def read_page(site: Site, page: Page, fetched_at: datetime | None = None, matched: str | None = None) -> Reading:
    """All the steps at once, for a page that was fetched just now or at `fetched_at`."""
    reading = read_values(site, page, matched)
    reading.fetched_at = fetched_at or reading.fetched_at
    if site.file.feed:
        return reading
    add_events(reading)
    add_identity(site, reading)
    return reading


def read_values(site: Site, page: Page, matched: str | None = None) -> Reading:
    """Only the steps up to the converted values."""
    if site.file.feed:
        return read_entry(site, page, matched)
    reading = Reading(page, page.url, site.domain)
    add_kind(site, reading, matched)
    add_values(site, reading)
    convert_values(site, reading)
    return reading


def add_kind(site: Site, reading: Reading, matched: str | None = None) -> None:
    """The page's category and kind. `matched` is the category of the shop's own product on the page."""
    reading.category = site.category_of(reading.page, matched)
    reading.kind = reading.page.once(decide_kind, site, reading.category)


def add_values(site: Site, reading: Reading) -> None:
    """The values of a product and of its items: by the site's rules, and with no rule where there is none."""
    if reading.kind is Kind.PRODUCT:
        values, items = reading.page.once(gather_items, site, reading.category)
        reading.values, reading.items = dict(values), copied(items)
        reading.evidence = reading.page.once(evidence_of, site, reading.category)
        rows, of_items = reading.page.once(gather_rows)
        furniture = reading.evidence.withdrawn if reading.evidence else frozenset()
        reading.rows = tuple(row for row in rows if row[:2] not in furniture)
        for item in reading.items:
            item.rows = tuple(row for row in of_items[item.key] if row[:2] not in furniture)


def convert_values(site: Site, reading: Reading) -> None:
    """Puts each finding in its parameter's type and unit, and drops one that is no such value."""
    parameters, language = site.catalog.parameters(reading.category), reading.page.language
    holders: list[Reading | ItemReading] = [reading, *reading.items]
    for each in holders:
        converted = {key: _converted(parameters[key], findings, language) for key, findings in each.values.items()}
        each.values = {key: findings for key, findings in converted.items() if findings}
        if reading.page.is_pdf:
            each.values = {key: [_located(reading.page, one) for one in found] for key, found in each.values.items()}


def add_events(reading: Reading) -> None:
    reading.events = reading.page.once(events_of, reading.kind, reading.changed_at)
    if reading.kind is not Kind.PRODUCT:
        reading.addresses = tuple(reading.page.once(addresses_of))


def add_identity(site: Site, reading: Reading) -> None:
    """What the store needs to tell that two addresses show one product."""
    if reading.kind is Kind.PRODUCT:
        reading.canonical = canonical_of(site, reading.page)
        reading.identity = identity_of(reading.page, reading.values)


def _converted(parameter: Parameter, findings: list[Finding], language: str | None) -> list[Finding]:
    # Finding a value has to check its type, so most findings arrive with their numbers.
    read = (each if _is_read(each) else parameter.read(each, language) for each in findings)
    return sorted(filter(None, read), key=lambda each: -each.relevance)


def _is_read(finding: Finding) -> bool:
    return bool(finding.numbers or finding.value) or is_unknown_choice(finding.note)


def _located(page: Page, finding: Finding) -> Finding:
    """A finding that kept no place gets the first page of the PDF that prints its text."""
    if finding.pdf_page:
        return finding
    return replace(finding, pdf_page=page.pdf_page(page.visible.text.replace("\n", " ").find(finding.text[:60])))
