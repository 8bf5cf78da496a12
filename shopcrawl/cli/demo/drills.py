"""The demo's story: a new shop gets its filters from a German site, with no rule and no EAN."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from shopcrawl.base.terminal import say, show_table
from shopcrawl.cli.demo.steps import crawl, load, step
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.cli.shop.common import warn
from shopcrawl.cli.shop.questions import show_questions
from shopcrawl.cli.suggest import fill_in
from shopcrawl.shop.exporting import export_products
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.learning.report import list_learned
from shopcrawl.shop.matching.listing import linked_products
from shopcrawl.shop.proposals import adopt, propose
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace

_SITE, _SHOWN = "werkzeug.example", "V-9"


def tell_story() -> None:
    """In a workspace of its own, which starts from the starter catalog each time and is then deleted."""
    say("A Czech shop of drills wants filters. It has names, a few weights and no EANs.")
    with TemporaryDirectory() as folder:
        root = shutil.copytree(SAMPLES / "data" / "tool-shop", Path(folder, "shop"))
        database = Workspace(root).default_database_url
        (workspace := Workspace(root, database)).create()
        with Store(database) as store:
            step("1. Import your products", "shopcrawl import products.csv")
            load(store, workspace, root / "products.csv")
            _read_source(store, workspace)
            _take_catalog(store, workspace)
            workspace = Workspace(root, database)  # With the new catalog.
            step("4. Answer what is left in doubt", "shopcrawl review")
            show_questions(Desk(store, workspace).questions())
            _show_filters(store, workspace)


def _read_source(store: Store, workspace: Workspace) -> None:
    step("2. Name your sources: here a German shop", f"shopcrawl add-site https://{_SITE}/", f"scrapy crawl {_SITE}")
    crawl(workspace, _SITE)
    for product, links in linked_products(store.database, _SHOWN):
        for link in links:
            say(f"Linked by name: {product.name} = {link.title}")
    for each in (each for each in list_learned(store) if each.values):
        name = workspace.catalog.parameters(each.category)[each.parameter].name
        say(f"Learned from the shop's own values: '{each.label}' is {name}")


def _take_catalog(store: Store, workspace: Workspace) -> None:
    step("3. Take the parameters that the sources give", "shopcrawl suggest --all")
    found = propose(store, workspace)
    added = adopt(workspace.catalog_path, found.advised, list(found.categories.values()))
    fill_in(store, Workspace(workspace.root, workspace.database_url), added)
    for each in added:
        say(f"Added {each.parameter.name}, from '{each.labels[0]}'")


def _show_filters(store: Store, workspace: Workspace) -> None:
    """As the shop's platform gets them: the table is read back from the export."""
    step("5. Get your filters", "shopcrawl export --format shoptet-csv --output shoptet.csv")
    file = workspace.root / "shoptet.csv"
    export_products(store, workspace, "shoptet-csv", file, warn)
    products = [(each, {one.name: one.values[0] for one in each.attributes}) for each in read_products(file, warn)]
    names = list(dict.fromkeys(name for _, values in products for name in values))
    show_table(("code", "name", *names), ((each.code, each.name, *map(values.get, names)) for each, values in products))
