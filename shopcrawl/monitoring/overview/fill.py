"""How full each category's parameters are."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.store.shop.fill import filled_counts, sourceless_counts
from shopcrawl.store.studio.products import category_counts


@dataclass(frozen=True)
class Fill:
    """Of the products that stand in the category itself, and not in one under it."""

    category: str | None
    products: int
    filled: dict[str, int]
    """By parameter, how many products have it; the fullest first."""
    found: int
    """How many of the values come from sources."""
    sourceless: int

    @property
    def values(self) -> int:
        return sum(self.filled.values())

    @property
    def possible(self) -> int:
        return self.products * len(self.filled)


def fills_of(connection: sa.Connection, catalog: Catalog) -> list[Fill]:
    """The largest category first. One of the root's parameters counts only where some product has it."""
    filled: dict[str | None, dict[str, int]] = defaultdict(dict)
    found = Counter[str | None]()
    for category, key, count, from_pages in filled_counts(connection):
        if key in catalog.parameters(category):
            filled[category][key] = count
            found[category] += from_pages
    fills, sourceless = [], sourceless_counts(connection)
    for category, size in category_counts(connection, is_shops=True).items():
        counts = dict.fromkeys(_meant_for(catalog, category), 0) | filled[category]
        ranked = dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
        fills.append(Fill(category, size, ranked, found[category], sourceless.get(category, 0)))
    return sorted(fills, key=lambda each: (-each.products, each.category or ""))


def _meant_for(catalog: Catalog, category: str | None) -> list[str]:
    lineage = catalog.categories.get(category, catalog.categories[None]).lineage
    return [key for each in filter(None, lineage) for key in catalog.categories[each].own if key not in BUILT_IN]
