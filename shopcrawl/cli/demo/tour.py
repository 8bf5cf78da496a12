"""The demo's second half: it fills a workspace from the sample sources, for the reader to look around in."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from shopcrawl.base.terminal import say
from shopcrawl.cli.demo.steps import crawl, load, step
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.cli.shop.common import warn
from shopcrawl.extraction.page.address import host_of
from shopcrawl.shop.exporting import export_products
from shopcrawl.shop.formats.table import load_mapping
from shopcrawl.shop.pushing import push_values
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store import Store
from shopcrawl.store.shop.decisions import Action
from shopcrawl.workspace import Workspace

_DOMAINS = sorted(folder.name for folder in (SAMPLES / "data" / "sites").iterdir())
_DISPUTED, _TRUSTED = "F-104", "foto.example"
_FILES = {
    "csv": "products.csv",
    "xlsx": "products.xlsx",
    "jsonl": "products.jsonl",
    "heureka": "heureka.xml",
    "shoptet": "shoptet.xml",
    "woocommerce": "woocommerce.csv",
}
_TABLE = "CREATE TABLE IF NOT EXISTS products (code TEXT PRIMARY KEY, name TEXT, weight_kg NUMERIC)"
_MAPPING = "table: products\nkey: code\nname: name\ncolumns:\n  weight: {column: weight_kg, unit: kg}\n"


def sample_workspace() -> Workspace:
    """It never opens a shop's real database, not even for the names that a catalog remembers."""
    if Path.cwd().resolve().is_relative_to(SAMPLES):
        return Workspace(SAMPLES, Workspace(SAMPLES).default_database_url)
    workspace = Workspace(Path("demo"))
    files = ["data/catalog.yaml", *(f"rules/{domain}.yaml" for domain in _DOMAINS)]
    for name in (name for name in files if not (workspace.root / name).exists()):
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLES / name, workspace.root / name)
    shutil.copytree(SAMPLES / "data" / "sites", workspace.root / "data" / "sites", dirs_exist_ok=True)
    workspace.create()
    return Workspace(workspace.root, workspace.default_database_url)


def give_tour(workspace: Workspace) -> None:
    """It can be repeated."""
    step("A second shop, of cameras, reads shops, makers, a PDF, a feed and a ticket portal")
    for domain in _DOMAINS:
        crawl(workspace, domain)
    with Store(workspace.database_url) as store:
        load(store, workspace, SAMPLES / "data" / "sample-products.csv")
        _decide(store, workspace)
        _deliver(store, workspace)


def _decide(store: Store, workspace: Workspace) -> None:
    desk = Desk(store, workspace)
    for item in list(desk.waiting(_DISPUTED, parameter="weight", kind="conflict")):
        step("Where sources disagree, nothing is stored until you say so", "shopcrawl review")
        hosts = [host_of(option.sources[0]) for option in item.options]
        options = (f"{n}) {each.value} at {hosts[n - 1]}" for n, each in enumerate(item.options, 1))
        say(f"The weight of {item.name}: {', or '.join(options)}?")
        number = hosts.index(_TRUSTED) + 1
        say(f"$ shopcrawl review {item.id} --pick {number}")
        desk.decide([item.id], Choice(Action.ACCEPTED, "demo", number), warn)


def _deliver(store: Store, workspace: Workspace) -> None:
    folder = workspace.root / "data" / "delivered"
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n", "utf-8")
    database, mapping = folder / "shop.db", folder / "push.yaml"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(_TABLE)
    mapping.write_text(_MAPPING, "utf-8")
    push_values(store, workspace, f"sqlite:///{database}", load_mapping(mapping, workspace.catalog), add=True)
    notes: list[str] = []
    for format, name in _FILES.items():
        export_products(store, workspace, format, folder / name, notes.append)
    (folder / "notes.txt").write_text("".join(f"{note}\n" for note in notes), "utf-8")
    say(f"\nIts values are in {folder.relative_to(workspace.root)}: in the shop's own SQL table, and as")
    say(", ".join(_FILES.values()))
