"""Joins what several sources say of the same variants."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from shopcrawl.extraction.findings import DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.variants import notes
from shopcrawl.extraction.products.variants.model import Source, Variant
from shopcrawl.extraction.products.variants.prices import calibrate
from shopcrawl.extraction.values import is_placeholder

_STATED = 0.95
# What may tell that two records are of one variant, surest first.
_MARKS: tuple[Callable[[Variant], Hashable], ...] = (
    lambda each: each.id,
    lambda each: each.gtin.lstrip("0"),
    lambda each: each.sku,
    lambda each: each.sku or each.id,
    lambda each: tuple(value.casefold() for _, value in each.options),
    lambda each: frozenset(value.casefold() for _, value in each.options),
)


@dataclass
class Joined:
    variant: Variant
    findings: Values


def join(page: Page, sources: list[Source]) -> list[Joined]:
    """The first source says which variants there are. The others add to them, or cast doubt."""
    first, *others = (_weighed(page, source) for source in sources)
    for records in others:
        for known, record in _pairs(first, records):
            known.variant = _completed(known.variant, record.variant)
            for key, (finding,) in record.findings.items():
                known.findings[key] = _merged(key, known.findings.get(key, []), finding)
    barcodes = Counter(each.findings["gtin"][0].text for each in first if "gtin" in each.findings)
    for each in first:
        if (found := each.findings.get("gtin")) and barcodes[found[0].text] > 1:
            each.findings["gtin"] = [one.at_most(DOUBTFUL, notes.SHARED_BARCODE) for one in found]
    return first


def _weighed(page: Page, source: Source) -> list[Joined]:
    calibration, method = calibrate(page, source), source.method
    records = []
    for each in source.variants:
        image = each.image and joined_url(page.url, each.image)
        texts = {
            "sku": each.sku,
            "mpn": "" if each.mpn in (each.gtin, each.id) else each.mpn,
            "image": image,
        }
        found = {
            key: Finding(text, _STATED, method) for key, text in texts.items() if text and not is_placeholder(text)
        }
        for key, value in (("gtin", each.gtin), ("availability", each.availability)):
            if value:
                found[key] = Finding(value, _STATED, method, value=value)
        if each.is_only_orderable:
            found["availability"] = found["availability"].at_most(DOUBTFUL, notes.ONLY_ORDERABLE)
        if price := calibration.price_of(each, method):
            found["price"] = price
        records.append(Joined(each, {key: [finding] for key, finding in found.items()}))
    return records


def _pairs(known: list[Joined], records: list[Joined]) -> list[tuple[Joined, Joined]]:
    if len(known) == len(records) == 1:
        return [(known[0], records[0])]
    pairs: dict[int, tuple[Joined, Joined]] = {}
    taken: set[int] = set()
    for mark in _MARKS:
        ours, theirs = _by_mark(known, mark), _by_mark(records, mark)
        for value in ours.keys() & theirs.keys():
            one, other = ours[value], theirs[value]
            if id(one) not in pairs and id(other) not in taken:
                pairs[id(one)] = (one, other)
                taken.add(id(other))
    return list(pairs.values())


def _by_mark(records: list[Joined], mark: Callable[[Variant], Hashable]) -> dict[Hashable, Joined]:
    """Only marks that one record has."""
    counts = Counter(mark(each.variant) for each in records)
    return {value: each for each in records if (value := mark(each.variant)) and counts[value] == 1}


def _completed(one: Variant, other: Variant) -> Variant:
    theirs = {words_of(value): (label, value) for label, value in other.options}
    slugs = {slug for _, slug in one.slugs}
    options = []
    for label, value in one.options:
        their_label, spelled = theirs.get(words_of(value), ("", value))
        # A slug such as "tmave-modra" gives way to the value as printed.
        options.append((label or their_label, spelled if value in slugs else value))
    known = {row.label for row in one.rows}
    return replace(
        one,
        options=tuple(options) or other.options,
        rows=(*one.rows, *(row for row in other.rows if row.label not in known)),
        selected=one.selected or other.selected,
        slugs=one.slugs or other.slugs,
        **{name: getattr(one, name) or getattr(other, name) for name in ("id", "name", "sku", "gtin", "url")},
    )


def _merged(key: str, known: list[Finding], new: Finding) -> list[Finding]:
    if not known:
        return [new]
    best = known[0]
    if key in ("image", "brand") or any(each.content == new.content for each in known[1:]):
        return known
    if best.content == new.content:
        return [new] if new.relevance > best.relevance and len(known) == 1 else known
    if min(best.relevance, new.relevance) < TRUSTED and len(known) == 1:
        return [max(best, new, key=lambda each: each.relevance)]
    return [best.at_most(DOUBTFUL, notes.SOURCES_DIFFER), *known[1:], new.at_most(0.5, notes.SOURCES_DIFFER)]
