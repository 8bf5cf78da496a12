"""From all of a page's sources to its variants."""

from collections import Counter
from dataclasses import replace

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.identity.name import find_name
from shopcrawl.extraction.products.item import Item, Options
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.variants import notes
from shopcrawl.extraction.products.variants.joining import Joined, join
from shopcrawl.extraction.products.variants.labelling import with_labels
from shopcrawl.extraction.products.variants.model import UNCONFIRMED
from shopcrawl.extraction.products.variants.naming import full_name, key_of
from shopcrawl.extraction.products.variants.selection import shown_variants
from shopcrawl.extraction.products.variants.sources import find_sources


def find_variants(page: Page) -> list[Item]:
    """One item where the page's data describes a product with no variants. Get them with `page.once(find_variants)`."""
    if not (sources := page.once(find_sources)):
        return []
    records = join(page, sources)
    for record, variant in zip(records, with_labels(page, [each.variant for each in records]), strict=True):
        record.variant = variant
    pointed_to = shown_variants(page, records)
    shown, is_sure = next(iter(pointed_to), None), len(pointed_to) == 1
    stated = Finding(
        next((each.name for each in sources if each.name), ""), UNCONFIRMED, "data", note=notes.ONLY_IN_DATA
    )
    name = stated if stated.text and not page.headline else next(iter(page.once(find_name)), stated)
    spelled = [each.variant.options for each in pointed_to]
    repeats = Counter(key_of(each.variant.options) for each in records)
    items = (
        replace(_item(each, name, spelled, repeats), shown=each is shown, is_described=each is shown and is_sure)
        for each in records
    )
    return list({item.key: item for item in items}.values())


def _item(record: Joined, name: Finding, spelled: list[Options], repeats: Counter[str]) -> Item:
    variant, options = record.variant, record.variant.options
    key = key_of(options, "" if options and repeats[key_of(options)] == 1 else variant.code)
    own_name = full_name(name.text, options, spelled[-1] if spelled else ()) if options else variant.name or name.text
    named = {"name": [replace(name, text=own_name, value=None)]} if own_name else {}
    rows = (*(Row(label, value) for label, value in options), *variant.rows)
    return Item(key, record.findings | named, rows, name.text or None, options)
