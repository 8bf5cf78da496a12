"""Whether a category's parameters can get values, and why not."""

from dataclasses import dataclass
from typing import Literal

from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.store import Store
from shopcrawl.store.shop import placing
from shopcrawl.workspace import Workspace

Obstacle = Literal["no_sources", "not_crawled", "unmatched", "no_pages", "not_printed"]


@dataclass(frozen=True)
class Reach:
    sites: dict[str, int]
    """How many pages of each are in the category, or are matched to one of its products."""
    products: int
    empty: list[str]
    """The keys of its own parameters that no page gives."""
    obstacle: Obstacle | None

    @property
    def pages(self) -> int:
        return sum(self.sites.values())


def reach_of(store: Store, workspace: Workspace, category: str | None) -> Reach:
    catalog, domains = workspace.catalog, workspace.domains()
    within = catalog.subtree(category) if category else None
    keys = [key for key in catalog.categories[category].own if key not in BUILT_IN]
    with store.database.reading() as connection:
        sites = {name: count for name, count in placing.pages_by_site(connection, within).items() if name in domains}
        products = placing.count_products(connection, within) if within else 0
        filled = placing.filled_keys(connection, keys, within)
        is_crawled = bool(sites or placing.pages_by_site(connection, None).keys() & domains)
    empty = [key for key in keys if key not in filled]
    obstacles: dict[Obstacle, object] = {
        "no_sources": not domains,
        "not_crawled": not is_crawled,
        "unmatched": not sites and products,
        "no_pages": not sites,
        "not_printed": empty,
    }
    return Reach(sites, products, empty, next((name for name, holds in obstacles.items() if holds), None))


def sites_to_reread(store: Store, workspace: Workspace, category: str | None) -> list[str]:
    """After a category has got a parameter. Pages above it count too, since their breadcrumbs may lead into it."""
    catalog = workspace.catalog
    with store.database.reading() as connection:
        found = {*placing.pages_by_site(connection, catalog.subtree(category) if category else None)}
        found.update(placing.sites_with_pages_in(connection, catalog.categories[category].lineage))
    return [domain for domain in workspace.domains() if domain in found]
