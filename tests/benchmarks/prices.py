"""The room that a year of daily prices takes, and how soon one product's chart answers; on SQLite.

    python -m tests.benchmarks.prices [PRODUCTS [FILLED]]        # by default 500 and 5000

Each product has one source, whose price and line of stock change every day.

1. PRODUCTS are crawled for eight days through a run's own saving, with the alert on. That gives the room that does
   not grow, and shows that only the points do, besides each crawl's own record and its 21 alerts.
2. FILLED products get a year of points, written straight into the table a day at a time, as crawls would. That gives
   a point's room, and the times.

With 50000 for both nothing is extrapolated but the first part's days. Stored pages are counted apart: their size is
the sites' own.
"""

import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.store import Store, models
from shopcrawl.store.prices.tables import points
from shopcrawl.store.shop.bulk import chunks, driver_moment, insert_tuples, widen_cache
from shopcrawl.workspace import Workspace
from tests.runs import Crawl
from tests.shop.offers import offer, own_products
from tests.studio.conftest import Studio

DAYS, CRAWLED_DAYS, SHOP = 365, 8, 50_000
random = Random(1)


def open_shop(root, count):
    workspace = Workspace(root)
    workspace.create()
    workspace.add_site("https://one.example/")
    (root / "data/prices.yaml").write_text("alert_drop: 10 %")
    (root / "own.csv").write_text("\n".join(own_products(*["12000"] * count)), "utf-8")
    store = Store(workspace.default_database_url)
    import_products(store, workspace, read_products(root / "own.csv", print), print)
    return store, workspace


def crawl_day(store, workspace, count, days_ago):
    site = workspace.site("one.example")
    with Crawl(store, site, workspace) as crawl:
        for numbers in chunks(range(1, count + 1), 50):
            prices = {number: f"{random.randrange(10_000, 13_000)},90 Kč" for number in numbers}
            crawl.save(offer(site, n, each, f"Skladem za {each}", days_ago=days_ago) for n, each in prices.items())
        crawl.finish()


def room(store):
    """The bytes of the points, and of all else but the stored pages."""
    with store.database.reading() as connection:
        sizes = dict(connection.exec_driver_sql("SELECT name, SUM(pgsize) FROM dbstat GROUP BY name").all())
    del sizes[models.snapshots.name]
    return sizes.pop(points.name), sum(sizes.values())


def crawled(root, count):
    """Returns the bytes of a product that do not grow."""
    store, workspace = open_shop(root, count)
    with store:
        for day in range(CRAWLED_DAYS):
            crawl_day(store, workspace, count, CRAWLED_DAYS - day)
            of_points, rest = room(store)
            print(f"  day {day + 1}: {of_points / count:,.0f} B of points a product, {rest / count:,.0f} B of the rest")
    return rest / count


def filled(root, count):
    """Returns the bytes of a point."""
    store, workspace = open_shop(root, count)
    with store:
        crawl_day(store, workspace, count, 0)
        with store.database.writing() as connection:
            widen_cache(connection)
            today = connection.execute(sa.select(points)).all()
            connection.execute(sa.delete(points))
            for days_ago in reversed(range(DAYS)):
                since = driver_moment(connection, datetime.now(UTC) - timedelta(days=days_ago))
                rows = [(row.page_id, since, random.randrange(10_000, 13_000) + 0.9, "CZK", "InStock") for row in today]
                insert_tuples(connection, points, points.c.keys(), rows)
        return room(store)[0] / count / DAYS


def seconds_for(client, path, number):
    wall, cpu = time.perf_counter(), time.process_time()
    reply = client.fetch("GET", f"{path}?code=P{number}")
    assert reply.text.count("valid_from" if "api" in path else "V") >= DAYS
    return time.perf_counter() - wall, time.process_time() - cpu


def answer_times(root, count):
    with Studio(root) as studio:
        client = studio.client()
        for name, path in (("product's screen with the chart", "/products/product"), ("/api/prices", "/api/prices")):
            first, *rest = (seconds_for(client, path, number) for number in random.sample(range(1, count + 1), 10))
            for which, (wall, cpu) in (("the first", first), ("the slowest of nine more", max(rest))):
                print(f"  {name}, {which}: {wall:.2f} s, CPU {cpu:.2f} s")


if __name__ == "__main__":
    few, many = [*map(int, sys.argv[1:]), *(500, 5000)[len(sys.argv) - 1 :]]
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        print(f"{few:,} products, crawled")
        fixed = crawled(Path(first), few)
        print(f"{many:,} products, {many * DAYS:,} points")
        point = filled(Path(second), many)
        answer_times(Path(second), many)
    year = SHOP * (fixed + DAYS * point) / 1e9
    print(f"{point:.0f} B a point. A year of {SHOP:,} products at one source comes to {year:.2f} GB.")
    sys.exit(year >= 5)
