"""Tells whether enough has changed since a category was last studied."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.shop.learning.facts import Sample
from shopcrawl.store.learning.lessons import StoredLesson
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.snapshots import digest

Marks = dict[str, Any]
"""Short digests of each parameter, of each product's own values, and of each site's items."""
_NEWS = 0.05
"""A site is studied again once this share of its sample has changed."""


def marks_of(
    sample: Sample, items: Sequence[Row], parameters: Mapping[str, Parameter], decisions: Sequence[StoredLesson]
) -> Marks:
    sites: dict[str, dict[str, str]] = defaultdict(dict)
    for each in items if parameters else ():
        told = each.digest, each.basis, each.category, len(sample.decisions[each.product_id])
        sites[each.domain][f"{each.product_id} {each.page_id}"] = _mark(told)
    return {
        "parameters": {
            key: _mark((each, [one.id for one in decisions if one.parameter == key]))
            for key, each in parameters.items()
        },
        "shop": {
            str(key): _mark(sample.products[key].attributes)
            for key in {each.product_id for each in items if parameters}
        },
        "sites": sites,
    }


def _mark(thing: object) -> str:
    return digest(repr(thing))[:8]


def due_parameters(now: Marks, before: Marks) -> list[str]:
    """The parameters whose evidence or definition has changed, and those that have left the catalog."""
    sites, shop = before.get("sites", {}), before.get("shop", {})
    has_news = any(shop.get(key, mark) != mark for key, mark in now["shop"].items())
    for domain in {*sites, *now["sites"]}:
        old, new = sites.get(domain, {}), now["sites"].get(domain, {})
        has_news |= sum(old.get(key) != new.get(key) for key in {*old, *new}) >= max(1, _NEWS * len(new))
    return sorted(redefined(now, before).union(now["parameters"] if has_news else ()))


def redefined(now: Marks, before: Marks) -> set[str]:
    old, new = before.get("parameters", {}), now["parameters"]
    return {key for key in {*old, *new} if old.get(key) != new.get(key)}
