"""From all of a page's sources to its variants."""

from collections import Counter
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Item, Options
from shopcrawl.extraction.products.presentation import find_name
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.variants.axes import label_for, listed
from shopcrawl.extraction.products.variants.joining import Joined, join
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import full_name, key_of, with_named_options
from shopcrawl.extraction.products.variants.schema import in_markup
from shopcrawl.extraction.products.variants.selection import shown_variant

_READERS = (in_markup,)


def find_variants(page: Page) -> list[Item]:
    """One item where the page's data describes a product with no variants. Get them with `page.once(find_variants)`."""
    found = (source for reader in _READERS for source in reader(page) if len(source.variants) <= MOST_VARIANTS)
    sources = [_distinct(with_named_options(source, page.name)) for source in found]
    sources = sorted((source for source in sources if source.variants), key=_fullness, reverse=True)
    if not sources:
        return []
    records = join(page, sources)
    for each in records:
        each.variant = replace(each.variant, options=_labelled(each.variant.options, page.language))
    shown = shown_variant(page, [each.variant for each in records])
    names = page.once(find_name)
    name = names[0] if names else Finding(sources[0].name, 0.8, "data")
    spelled = records[shown].variant.options if shown is not None else ()
    repeats = Counter(key_of(each.variant.options) for each in records)
    items = (_item(each, name, spelled, repeats, shown=number == shown) for number, each in enumerate(records))
    return list({item.key: item for item in items}.values())


def _distinct(source: Source) -> Source:
    """Without repeated records, and those that nothing names."""
    if len(source.variants) == 1:
        return source
    variants: dict[tuple[Options, str], Variant] = {}
    for each in source.variants:
        if each.options or _code(each):
            variants.setdefault((each.options, _code(each)), each)
    return replace(source, variants=list(variants.values()) if len(variants) > 1 else [])


def _fullness(source: Source) -> tuple[int, bool, int]:
    """Ranks sources: by the variants that their options tell apart, then by having the options' printed labels."""
    labelled = source.method != "markup" and all(label for each in source.variants for label, _ in each.options)
    return len({each.options for each in source.variants}), labelled, len(source.variants)


def _labelled(options: Options, language: str | None) -> Options:
    """Options without a platform's stand-in for none, and with a label each."""
    kept = [pair for pair in options if not listed("no_option").fullmatch(fold(pair[1]))]
    plain = label_for("variant", language)
    return tuple(
        (label or (f"{plain} {number}" if len(kept) > 1 else plain), value)
        for number, (label, value) in enumerate(kept, 1)
    )


def _code(variant: Variant) -> str:
    return variant.sku or variant.gtin or variant.id


def _item(record: Joined, name: Finding, spelled: Options, repeats: Counter[str], *, shown: bool) -> Item:
    variant, options = record.variant, record.variant.options
    key = key_of(options, "" if options and repeats[key_of(options)] == 1 else _code(variant))
    own_name = full_name(name.text, options, spelled) if options else variant.name or name.text
    named = {"name": [replace(name, text=own_name, value=None)]} if own_name else {}
    rows = (*(Row(label, value) for label, value in options), *variant.rows)
    return Item(key, record.findings | named, rows, name.text or None, options, shown)
