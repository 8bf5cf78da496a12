"""Imports a shop under 3,000 categories, and opens the catalog's screens.

    python -m tests.benchmarks.catalog [PRODUCTS]        # by default 6000

The root has the starter catalog, and every third category a parameter of its own.
"""

import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.benchmarks.shop import gtin, timed
from tests.studio.conftest import Studio

DEPARTMENTS, KINDS = 30, 99
SCREENS = ("", "?category=a3", "?category=a3b3", "/parameter?category=a3b3&key=p3_3", "/category?key=a3b3")
SCREENS += ("/suggestions", "/pages?category=a3b3")


def prepare(root, count):
    workspace, lines, paths = Workspace(root), ["categories:"], []
    workspace.create()
    for a in range(DEPARTMENTS):
        lines += [f"  a{a}:", f"    name: Oddělení {a}", "    categories:"]
        for b in range(KINDS):
            lines += [f"      a{a}b{b}:", f"        name: Zboží {a} typ {b}"]
            own = ["        parameters:", f"          p{a}_{b}: {{name: Údaj {a} {b}, type: number, unit: mm}}"]
            lines += own if b % 3 == 0 else []
            paths.append(f"Oddělení {a} > Zboží {a} typ {b}")
    workspace.catalog_path.write_text(workspace.catalog_path.read_text("utf-8") + "\n".join(lines), "utf-8")
    workspace.add_site("https://one.example/")
    rows = [[f"P{n}", f"Přístroj Zorvex {n}", gtin(n), paths[n % len(paths)], f"{n % 900 + 1} g"] for n in range(count)]
    with (root / "products.csv").open("w", encoding="utf-8") as file:
        csv.writer(file).writerows([["code", "name", "ean", "category", "Hmotnost"], *rows])


def measure(root):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store, timed("import, with reading the catalog"):
        import_products(store, workspace, read_products(root / "products.csv", print), print)
    with Studio(root) as studio:
        client = studio.client()
        client.get("/catalog")
        for screen in SCREENS:
            with timed(f"/catalog{screen}"):
                assert client.get(f"/catalog{screen}").is_success
        with timed("adding a parameter"):
            assert client.submit("/catalog/parameter", name="Nový údaj", type="text", category="a3").is_success


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        prepare(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 6000)
        measure(Path(folder))
