"""The demo's second half: from the shop's own products to its database and its files."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import say
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.cli.shop.common import warn
from shopcrawl.cli.shop.files import show_import
from shopcrawl.cli.shop.history import show_history
from shopcrawl.cli.shop.push import show_push
from shopcrawl.cli.shop.questions import show_items
from shopcrawl.cli.shop.search import show_settled

if TYPE_CHECKING:
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

_DISPUTED = "F-104"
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


def tell_shop_story(workspace: "Workspace") -> None:
    """After the sample sites have been crawled. It uses only the workspace's own SQLite file, and can be repeated."""
    from shopcrawl.store import Store

    folder = workspace.root / "data" / "delivered"
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n", "utf-8")
    with Store(workspace.default_database_url) as store:
        _import(store, workspace)
        _review(store, workspace)
        _push(store, workspace, folder)
        _export(store, workspace, folder)


def step(text: str, command: str) -> None:
    say(f"\n{text}\n$ shopcrawl {command}")


def _import(store: "Store", workspace: "Workspace") -> None:
    from shopcrawl.shop.formats.importing import read_products
    from shopcrawl.shop.importing import import_products
    from shopcrawl.store.shop.search import Search, settled_values
    from shopcrawl.store.shop.waiting import standing

    step("Now a shop of our own, with its own codes:", "import sample-products.csv")
    result = import_products(store, workspace, read_products(SAMPLES / "data" / "sample-products.csv", warn), warn)
    with store.database.reading() as connection:
        show_import(result, standing(connection))
    step(
        "The manufacturer outranks the shops, and shops that agree settle a value:",
        "values --of shop --parameter weight",
    )
    show_settled(settled_values(store.database, Search(parameter="weight")))


def _review(store: "Store", workspace: "Workspace") -> None:
    from shopcrawl.shop.history import history_of
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.shop.review.desk import Desk
    from shopcrawl.store.shop.decisions import Action

    desk = Desk(store, workspace)
    step("The rest waits for a person:", "review")
    show_items(item for item in desk.waiting() if item.code)
    for item in list(desk.waiting(_DISPUTED, parameter="weight", kind="conflict")):
        number = next(number for number, each in enumerate(item.options, 1) if "//foto.example/" in each.sources[0])
        step("Two shops disagree on a weight; say we trust the camera shop:", f"review {item.id} --pick {number}")
        desk.decide([item.id], Choice(Action.ACCEPTED, "demo", number), warn)
    step("The decision outlives later crawls:", f"history {_DISPUTED} weight")
    show_history(history_of(store, workspace.catalog, _DISPUTED, "weight"))


def _push(store: "Store", workspace: "Workspace", folder: Path) -> None:
    from shopcrawl.shop.formats.table import load_mapping
    from shopcrawl.shop.pushing import push_values

    database, mapping = folder / "shop.db", folder / "push.yaml"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(_TABLE)
    mapping.write_text(_MAPPING, "utf-8")
    place = folder.relative_to(workspace.root)
    step("Into the shop's own table:", f"push sqlite:///{place}/shop.db --mapping {place}/push.yaml --add")
    show_push(
        push_values(store, workspace, f"sqlite:///{database}", load_mapping(mapping, workspace.catalog), add=True)
    )


def _export(store: "Store", workspace: "Workspace", folder: Path) -> None:
    from shopcrawl.shop.exporting import export_products
    from shopcrawl.shop.formats.importing import read_products

    step("And into a file of each format:", "export --format FORMAT --output FILE")
    for format, name in _FILES.items():
        warnings: list[str] = []
        export_products(store, workspace, format, folder / name, warnings.append)
        products = list(read_products(folder / name, warnings.append))
        values = sum(len(product.attributes) for product in products)
        say(f"{(folder / name).relative_to(workspace.root)} reads back as {len(products)} products, {values} values")
        for text in warnings:
            say(f"  note: {text}")
