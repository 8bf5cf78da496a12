"""Imports, matches, settles, exports and searches a shop with 20 values a product, at two sizes, on SQLite.

    python -m tests.benchmarks.shop [PRODUCTS ...]        # by default 10000 100000

Every product has a page, and one in ten has a second, which rounds its weight and now and then disagrees.
The pages are written straight into the database, untimed, as if they had been crawled.
"""

import csv
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from shopcrawl.shop.crawling import after_run
from shopcrawl.shop.exporting import export_products
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.shop.search import parse_search
from shopcrawl.store import Store, models
from shopcrawl.store.shop import tables
from shopcrawl.store.shop.bulk import chunks, driver_moment, insert_tuples, widen_cache
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.search import fitting, settled_values
from shopcrawl.store.snapshots import Snapshots, digest
from shopcrawl.workspace import Workspace
from tests.runs import Crawl

CATEGORIES = 20
# Each with its unit and the number of different values.
NUMBERS = {"weight": ("g", 3000), **{f"side{n}": ("mm", 400) for n in range(3)}}
NUMBERS |= {f"measure{n}": ("W", 30) for n in range(10)}
TEXTS = [f"feature{n}" for n in range(6)]


def gtin(number):
    digits = f"859{number:09}"
    return digits + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)


def catalog():
    lines = ["parameters:", *(f"  {key}: {{type: number, unit: {unit}}}" for key, (unit, _) in NUMBERS.items())]
    lines += [*(f"  {key}: {{}}" for key in TEXTS), "categories:"]
    for parent, children in (("cameras", range(5)), ("other", range(5, CATEGORIES))):
        lines += [f"  {parent}:", "    categories:", *(f"      kind{n}: {{}}" for n in children)]
    return "\n".join(lines)


def crawled(count):
    """Each page's domain, address and values: a text, and a number with its unit."""
    random = Random(1)
    for number in range(count):
        found = {
            "name": (f"Zorvex Model {number}, černý, {number % 90 + 10} W", None, None),
            "gtin": (gtin(number), None, None),
        }
        for key, (unit, spread) in NUMBERS.items():
            amount = spread // 2 + random.randrange(spread)
            found[key] = f"{amount} {unit}", amount, unit
        found |= {key: (f"varianta {random.randrange(50)}", None, None) for key in TEXTS}
        yield "one.example", f"https://one.example/{number}", found
        if number % 10 == 0:
            grams = round(found["weight"][1], -1) + (500 if number % 200 == 0 else 0)
            weight = f"{grams / 1000:.2f} kg".replace(".", ","), grams, "g"
            yield "two.example", f"https://two.example/{number}", found | {"weight": weight}


def prepare(root, count):
    workspace = Workspace(root)
    workspace.create()
    workspace.catalog_path.write_text(catalog())
    with (root / "products.csv").open("w", encoding="utf-8") as file:
        rows = ([f"P{n}", f"Přístroj Zorvex Model {n} (2027)", gtin(n), f"kind{n % CATEGORIES}"] for n in range(count))
        csv.writer(file).writerows([["code", "name", "ean", "category"], *rows])
    store_pages(workspace, crawled(count))


def store_pages(workspace, found):
    """`found` is as `crawled` yields it."""
    with Store(workspace.default_database_url) as store:
        store.sync_catalog(workspace.catalog)
        crawls = {domain: Crawl(store, domain) for domain in ("one.example", "two.example")}
        runs = {domain: crawl.id for domain, crawl in crawls.items()}
        with store.database.writing() as connection:
            connection.exec_driver_sql("PRAGMA cache_size = -500000")
            [snapshot] = Snapshots([""]).store(connection).values()
            moments = ("first_seen_at", "seen_at", "changed_at", "checked_at", "found_at")
            common = dict.fromkeys(moments, driver_moment(connection, datetime.now(UTC))) | {"snapshot_id": snapshot}
            common |= {"kind": "product", "relevance": 1, "method": "rule", "alternatives": "[]"}
            common |= {"presence": "present", "status": "accepted", "shown": True, "has_items": False}
            for chunk in chunks(enumerate(found, 1)):
                _write(connection, chunk, common, runs)
        for crawl in crawls.values():
            with crawl:
                crawl.finish()


def _write(connection, chunk, common, runs):
    rows = {models.pages: [], models.values: []}
    for key, (domain, url, found) in chunk:
        page = common | {"id": key, "page_id": key, "digest": digest(url), "url": url, "domain": domain}
        page["run_id"] = runs[domain]
        rows[models.pages].append(page)
        for parameter, (text, number, unit) in found.items():
            meaning = {"text": text, "number": number, "unit": unit, "value": None if unit else text}
            rows[models.values].append(page | meaning | {"parameter": parameter})
    for table, some in rows.items():
        columns = table.c.keys()
        insert_tuples(connection, table, columns, [tuple(map(row.get, columns)) for row in some])


@contextmanager
def timed(what):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"  {what:<44}{time.perf_counter() - wall:8.3f} s, CPU {time.process_time() - cpu:8.3f} s", flush=True)


def measure(root):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store:
        with timed("together"):
            with timed("import, match and settle"):
                import_products(store, workspace, read_products(root / "products.csv", print), print)
            with timed("export as CSV"):
                export_products(store, workspace, "csv", root / "out.csv", print)
        with timed("after a crawl that changed nothing"):
            after_run(store, workspace, "one.example")
        desk = Desk(store, workspace)
        conflicts = list(desk.waiting(kind="conflict"))
        with timed("one decision"):
            desk.decide([conflicts[0].id], Choice(Action.ACCEPTED, "benchmark"), print)
        with store.database.reading() as connection:
            settled = connection.scalar(sa.text("SELECT count(*) FROM shopcrawl_settled_values"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"  {settled:,} settled values, {len(conflicts)} conflicts, at most {peak} MB")


def search(root):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store:
        for condition in ("weight<1,52 kg", "weight<4 kg"):
            wanted = parse_search(workspace.catalog, "cameras", [condition])
            with timed(f"filter {condition}, first 2,000 values"):
                assert list(islice(settled_values(store.database, wanted), 2000))
            with timed(f"filter {condition}, all codes"), store.database.reading() as connection:
                widen_cache(connection)
                codes = connection.scalars(fitting(wanted, tables.products.c.code, tables.settled)).all()
            print(f"    {len(codes):,} products")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (10_000, 100_000)):
        print(f"{size:,} products", flush=True)
        # A process for each step, so that the memory is that of the measured one alone.
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
        ):
            pool.submit(prepare, Path(folder), size).result()
            for step in (measure, search):
                pool.submit(step, Path(folder)).result()
