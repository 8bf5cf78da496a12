"""The product and its variants in an application's state, such as Next.js's or Nuxt's, found by their shape."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.price import find_price
from shopcrawl.extraction.products.variants.embedded import OTHERS, Entry, entries, object_at, objects_in
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import with_telling_options
from shopcrawl.extraction.products.variants.ownership import Ownership
from shopcrawl.extraction.products.variants.records import Record
from shopcrawl.extraction.products.variants.shopify import is_shopifys

_VARIANTS = re.compile(
    r"\w*(?:variant|variation|combination)s?(?:_?(?:list|data))?|\w*skus|\w*sizes|units|simples", re.IGNORECASE
)
_NAME_KEYS = frozenset({"name", "title", "productName", "product_name", "displayName", "Name", "Title"})
_COLORS = ("colors", "colours", "colorways")
_LONGEST_SIZE = 20
_MOST_FOUND = 30


def in_state(page: Page) -> Iterator[Source]:
    objects = (entry for entry in entries(page) if isinstance(entry.value, dict))
    sources = list(islice((source for entry in objects for source in _sources(page, entry)), _MOST_FOUND))
    sources += _loose(page)
    singles = [each.variants[0] for each in sources if len(each.variants) == 1]
    # Namesakes with other codes are variants that nothing describes, and no one of them is the product.
    are_one = all(len({getattr(each, code) for each in singles} - {""}) < 2 for code in ("sku", "gtin"))
    return (each for each in sources if are_one or len(each.variants) > 1)


def _sources(page: Page, entry: Entry) -> Iterator[Source]:
    data = entry.value
    lists = [members for key, value in data.items() if (members := _variants_under(key, value))]
    if not lists and (_NAME_KEYS.isdisjoint(data) or _VARIANTS.fullmatch(entry.key[-40:]) or entry.key == "node"):
        return
    # A product may keep its variants among its details, apart from its name.
    data = entry.holder if lists and entry.key in ("detail", "details") else data
    product, ownership = Record(data), page.once(Ownership)
    is_named = ownership.is_named(product)
    for members in lists:
        if is_named or ownership.has_any(list(map(Record, members))):
            yield from _listed(page, data, members)
    if is_named and not lists:
        whole = replace(product.variant(page.language), options=())
        if whole.price and (whole.sku or whole.gtin or (whole.availability and "product" in entry.key.lower())):
            yield _source(product, [whole])


def _listed(page: Page, product: dict[str, Any], members: list[dict[str, Any]]) -> Iterator[Source]:
    if is_shopifys(members[0], product):
        return
    records = list(map(Record, members[: MOST_VARIANTS + 1]))
    if not _are_sellers(records) and not page.once(Ownership).are_elsewhere(records):
        variants = [each.variant(page.language) for each in records]
        if any(each.sku or each.gtin or each.price for each in variants):
            yield _source(Record(product), with_telling_options(variants))


def _loose(page: Page) -> Iterator[Source]:
    """A list with no product around it, as in `var variants = [...]`. It must be the only one, and have our price."""
    roots = [each for each in entries(page) if not each.holder and _is_list_of_variants(each.key, each.value)]
    lists = [members for each in roots if (members := _members(each.value))]
    if lists and all(each == lists[0] for each in lists):
        shown = {amount * scale for each in page.once(find_price)[:1] for amount in each.numbers for scale in (1, 100)}
        yield from (each for each in _listed(page, {}, lists[0]) if shown & {one.price for one in each.variants})


def _is_list_of_variants(key: str, value: Any) -> bool:
    return isinstance(value, list | dict) and bool(_VARIANTS.fullmatch(key[-40:])) and not OTHERS.search(key)


def _members(value: Any) -> list[dict[str, Any]]:
    """From a list, an object that has them by id, or GraphQL's `edges` or `nodes`."""
    if isinstance(value, dict):
        wrapped = value.get("edges") or value.get("nodes") or value.get("items")
        value = wrapped or (value if len(objects_in(value)) == len(value) else [])
    return [each["node"] if isinstance(each.get("node"), dict) else each for each in objects_in(value)]


def _variants_under(key: str, value: Any) -> list[dict[str, Any]]:
    """The members of a list of variants, or each colour's sizes. Empty for anything else."""
    is_of_colors = key.lower() in _COLORS
    if not (is_of_colors or _is_list_of_variants(key, value)):
        return []
    members = _members(value)[: MOST_VARIANTS + 1]
    if key.lower().endswith("sizes"):
        return list(map(_as_size, members))
    if members and all(len(sizes) > 1 or is_of_colors for sizes in map(_sizes_of, members)):
        keys = "color colour colorname name" if is_of_colors else "color colour colorname"
        # A size's number is often the same in every colour.
        sized = (
            {"color": Record(each).text(keys)} | size | {"id": None} for each in members for size in _sizes_of(each)
        )
        if found := list(islice(sized, MOST_VARIANTS + 1)):
            return found
    return [] if is_of_colors else list(map(_with_product, members))


def _sizes_of(color: dict[str, Any]) -> list[dict[str, Any]]:
    """Only those with codes: the others merely say what a picker offers."""
    return [_as_size(each) for each in objects_in(color.get("sizes")) if any(Record(each).codes[1:])]


def _as_size(member: dict[str, Any]) -> dict[str, Any]:
    """In a list of sizes, a member's label or short name is its size."""
    record = Record(member)
    size = record.text("size sizename label value") or (record.name if len(record.name) <= _LONGEST_SIZE else "")
    return member | {"size": size, "name": None if size == record.name else record.name}


def _with_product(member: dict[str, Any]) -> dict[str, Any]:
    """Magento's GraphQL has a variant's options beside an object with its code, price and stock."""
    product = object_at(member, "product")
    return product | member if "sku" in product and "attributes" in member and "sku" not in member else member


def _are_sellers(records: list[Record]) -> bool:
    return len({each.text("seller sellername shopname merchant") for each in records}) > 1


def _source(product: Record, variants: list[Variant]) -> Source:
    prices = [each.price for each in variants if each.price]
    may_be_cents = all(price.as_tuple().exponent == 0 and price >= 100 for price in prices)
    currency = product.variant(None).currency
    variants = [replace(each, currency=each.currency or currency) for each in variants]
    return Source("data", variants, may_be_cents, product.name, product.brand)
