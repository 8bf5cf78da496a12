"""The demo's last part: a new shop gets its parameters from a German site, with no rule and no EAN."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import say
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.cli.shop.common import warn
from shopcrawl.cli.shop.learned import show_learned
from shopcrawl.cli.shop.search import show_settled
from shopcrawl.cli.shop.story import step
from shopcrawl.cli.suggest import fill_in, show_added

if TYPE_CHECKING:
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

_SITE, _SHOWN = "werkzeug.example", "V-9"


def tell_untaught_story(crawl: Callable[["Workspace", str], None]) -> None:
    """In a workspace of its own, which starts from the starter catalog each time and is then deleted."""
    from shopcrawl.shop.formats.importing import read_products
    from shopcrawl.shop.importing import import_products
    from shopcrawl.shop.proposals import adopt, propose
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    with TemporaryDirectory() as folder:
        root = shutil.copytree(SAMPLES / "data" / "tool-shop", Path(folder, "shop"))
        database = Workspace(root).default_database_url
        (workspace := Workspace(root, database)).create()
        step("A new shop of drills has no EANs, and a German source that nobody has taught:", "import products.csv")
        with Store(database) as store:
            import_products(store, workspace, read_products(root / "products.csv", warn), warn)
            say(f"$ scrapy crawl {_SITE}")
            crawl(workspace, _SITE)
            step("Its catalog is proposed from the rows, in the shop's language:", "suggest --all")
            found = propose(store, workspace)
            categories = list(found.categories.values())
            added = adopt(workspace.catalog_path, found.advised, categories)
            fill_in(store, Workspace(root, database), added)
            show_added(added, categories)
            _show_outcome(store)


def _show_outcome(store: "Store") -> None:
    from shopcrawl.shop.learning.report import list_learned
    from shopcrawl.shop.matching.listing import linked_products
    from shopcrawl.store.shop.search import Search, settled_values

    step("A product is linked by its name, and not to the case that is made for it:", f"matches {_SHOWN}")
    for product, links in linked_products(store.database, _SHOWN):
        for link in links:
            say(f"{product.name} is {link.title}. {link.why}")
    step("The weights that the shop had have shown what an unknown label means:", "learned")
    show_learned(each for each in list_learned(store) if each.values)
    step("So a product that had only its name can be filtered:", "values --of shop")
    show_settled(each for each in settled_values(store.database, Search()) if each.code == _SHOWN)
