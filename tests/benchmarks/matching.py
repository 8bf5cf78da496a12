"""Matches as many items as there are products, on SQLite, at two sizes.

    python -m tests.benchmarks.matching [PRODUCTS ...]        # by default 10000 100000

Products come in families of four that differ in a suffix or a colour. A quarter have no model code, four in ten have an
EAN, and one item in five is a sibling that the shop does not sell. The pages are stored beforehand, untimed.
"""

import csv
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from multiprocessing import get_context
from pathlib import Path
from random import Random
from string import ascii_uppercase
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from shopcrawl.shop.crawling import after_run
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.store import Store
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.tables import matches, products
from shopcrawl.workspace import Workspace
from tests.benchmarks.shop import gtin, store_pages, timed

KINDS = ("Monitor", "Konvice", "Vrtačka", "Sluchátka", "Batoh", "Lampa", "Tiskárna", "Vysavač")
COLORS = (("černá", "black"), ("bílá", "white"), ("modrá", "blue"), ("červená", "red"), ("zelená", "green"))
SUFFIXES = ("B1", "B2", "W1", "W5", "S3")
FILLERS = ("", "s dopravou zdarma", "230 V", "novinka", "záruka 3 roky")


def word(number):
    random = Random(number)
    return "".join(random.choice("bdklmnprstvz") + random.choice("aeiou") for _ in range(4)).capitalize()


def names(number):
    """The shop's name and the site's. Five numbers in a row are one family."""
    family, member = divmod(number, 5)
    random = Random(family)
    kind, brand, series = random.choice(KINDS), word(random.randrange(300)), word(1000 + random.randrange(3000))
    if family % 4:
        code = "".join(random.choices(ascii_uppercase, k=2)) + str(random.randrange(1000, 9999)) + random.choice("XQH")
        own, theirs = f"{code}-{SUFFIXES[member]}", f"{code} {SUFFIXES[member]}"
    else:
        own, theirs = (f"{word(10_000 + family)} {color}" for color in COLORS[member])
    return f"{kind} {brand} {series} {own}", f"{brand} {series} {theirs} {kind.lower()} {random.choice(FILLERS)}"


def crawled(count):
    for number in range(count):
        found = {"name": (names(number)[1], None, None), "weight": ("500 g", 500, "g")}
        found |= {"gtin": (gtin(number), None, None)} if number % 3 else {}
        yield "one.example", f"https://one.example/{number}", found


def prepare(root, count):
    workspace = Workspace(root)
    workspace.create()
    workspace.catalog_path.write_text("parameters: {weight: {type: number, unit: g}}")
    sold = (number for number in range(count * 5 // 4) if number % 5 != 4)
    with (root / "products.csv").open("w", encoding="utf-8") as file:
        rows = ([f"P{number}", names(number)[0], gtin(number) if number % 7 < 3 else ""] for number in sold)
        csv.writer(file).writerows([["code", "name", "ean"], *rows])
    store_pages(workspace, crawled(count))


def measure(root, count):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store:
        with timed("import, match and settle"):
            import_products(store, workspace, read_products(root / "products.csv", print), print)
        with store.database.reading() as connection:
            query = sa.select(products.c.code, pages.c.url).select_from(matches.join(products).join(pages))
            links = connection.execute(query.where(matches.c.doubt.is_(None))).all()
        right = sum(url.endswith(f"/{code[1:]}") for code, url in links)
        print(f"    {right / (count * 4 // 5):.1%} of the pages are linked, and {len(links) - right} links are wrong")
        for what, seen in (("1 page in 100 renamed", pages.c.id % 100 == 0), ("all pages seen again", sa.true())):
            with store.database.writing() as connection:
                connection.execute(sa.update(pages).where(seen).values(seen_at=datetime.now(UTC)))
                renamed = (values.c.page_id % 100 == 0, values.c.parameter == "name")
                connection.execute(sa.update(values).where(*renamed).values(value=values.c.text + " akce"))
            with timed(f"a later crawl: {what}"):
                after_run(store, workspace, "one.example")
    print(f"  at most {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (10_000, 100_000)):
        print(f"{size:,} products and {size:,} items", flush=True)
        # A process for each step, so that the memory is that of the measured one alone.
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
        ):
            for step in (prepare, measure):
                pool.submit(step, Path(folder), size).result()
