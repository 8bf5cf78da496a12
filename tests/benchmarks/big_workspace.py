"""The workspace of a large shop after two months of nightly crawls.

Its first crawl is written straight into the database, and then matched, settled and delivered as usual. The last
night's goes through a crawl's own saving, and leaves history and changes to deliver.
"""

import csv
from datetime import UTC, datetime, timedelta
from random import Random

import sqlalchemy as sa

from shopcrawl.extraction.events import Event
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import KeptRow, Reading
from shopcrawl.monitoring.delivery.courier import Courier
from shopcrawl.monitoring.delivery.steps import deliver_now
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.spiders.feed_download import feed_content
from shopcrawl.store import Store, models
from shopcrawl.store.causes import UNSORTED
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.prices.tables import points
from shopcrawl.store.rows import save_rows
from shopcrawl.store.shop.bulk import chunks, driver_moment, insert_tuples, widen_cache
from shopcrawl.store.snapshots import Snapshots, digest
from shopcrawl.workspace import Workspace
from tests.benchmarks import goods
from tests.benchmarks.shop import timed
from tests.runs import Crawl

NIGHTS, EVENTS = 60, 3000
CALENDAR = "akce.example"
TOWNS = ("Brno", "Praha", "Zlín", "Opava", "Plzeň")
DOUBTS = ("No unit is printed.", "The text gives several different values.")


def build(root, count):
    workspace = Workspace(root)
    workspace.create()
    goods.write_catalog(workspace.catalog_path)
    for domain in (*goods.SHARES, CALENDAR):
        primary = "source: primary\n" * (domain == goods.MAKER)
        workspace.site_path(domain).write_text(f"start_urls: [https://{domain}/]\nschedule: 0 2 * * *\n{primary}")
    (root / "data/delivery.yaml").write_text("version: 1\ncrawl: []\ndeliveries: {heureka: heureka}\n")
    with (root / "products.csv").open("w", encoding="utf-8") as file:
        csv.writer(file).writerows(goods.own_products(count))
    with Store(workspace.default_database_url) as store:
        store.sync_catalog(workspace.catalog)
        with timed("write the first crawls"):
            for domain in goods.SHARES:
                _first_crawl(store, workspace, domain, count)
            _events(store, workspace, min(EVENTS, count))
        with timed("import, match and settle"):
            import_products(store, workspace, read_products(root / "products.csv", print), print)
        with timed("deliver, crawl, and deliver again"):
            _deliver(store, workspace)
            _last_night(store, workspace, count)
            _deliver(store, workspace)
        _undone_decisions(store, count)


def _undone_decisions(store, count):
    """One on each product, to be listed."""
    now = datetime.now(UTC)
    entry = {"kind": "value", "action": "corrected", "parameter": "weight", "text": "1 g", "state": {}}
    entry |= {"made_by": "obsluha", "made_at": now, "undone_by": "obsluha", "undone_at": now}
    with store.database.writing() as connection:
        connection.execute(sa.insert(ledger), [entry | {"product_id": number + 1} for number in range(count)])


def _first_crawl(store, workspace, domain, count):
    """With a record of each later night, on which it found nothing new."""
    start = datetime.now(UTC)
    with Crawl(store, workspace.site(domain), workspace) as crawl:
        with store.database.writing() as connection:
            widen_cache(connection)
            last = connection.scalar(sa.select(sa.func.max(models.pages.c.id))) or 0
            for chunk in chunks(enumerate(goods.offers(domain, count), last + 1)):
                _write(connection, crawl.id, start, dict(chunk))
                crawl.summary.kinds["product"] += len(chunk)
        crawl.finish()
    with store.database.writing() as connection:
        run = dict(connection.execute(sa.select(models.runs).where(models.runs.c.id == crawl.id)).mappings().one())
        for night in reversed(range(NIGHTS)):
            moments = dict.fromkeys(("started_at", "finished_at"), start - timedelta(night))
            connection.execute(sa.insert(models.runs).values(run | moments | {"id": None}))


def _write(connection, run_id, now, offers):
    htmls = {key: each.html for key, each in offers.items()}
    snapshots = Snapshots(htmls.values()).store(connection)
    nights = [driver_moment(connection, now - timedelta(night)) for night in range(365)]
    common = dict.fromkeys(("first_seen_at", "seen_at", "changed_at", "checked_at", "found_at"), nights[0])
    common |= {"run_id": run_id, "kind": "product", "language": "cs", "shown": True, "has_items": False}
    common |= {"relevance": 1, "method": "label", "alternatives": "[]", "presence": "present", "status": "accepted"}
    rows, dice = {models.pages: [], models.values: [], points: []}, Random(min(offers))
    for key, offer in offers.items():
        page = common | {"id": key, "page_id": key, "digest": digest(offer.url), "snapshot_id": snapshots[htmls[key]]}
        page |= {"url": offer.url, "domain": offer.domain, "category": offer.category}
        rows[models.pages].append(page)
        for parameter, said in offer.values.items():
            value = page | said._asdict() | {"parameter": parameter, "read_type": "number" if said.unit else "text"}
            if said.label and dice.random() < 0.02:
                value |= {"status": "review", "relevance": 0.7, "cause": UNSORTED, "note": dice.choice(DOUBTS)}
            rows[models.values].append(value)
        # The first products' prices changed daily for a year, and the others' weekly.
        for night in range(365) if offer.number < 10 else range(0, NIGHTS, 7):
            price = offer.values["price"].number + (night and dice.randrange(-90, 90))
            point = {"since": nights[night], "price": price, "currency": "CZK", "availability": "InStock"}
            rows[points].append(point | {"page_id": key})
    for table, some in rows.items():
        columns = table.c.keys()
        insert_tuples(connection, table, columns, [tuple(map(row.get, columns)) for row in some])
    save_rows(connection, {key: [KeptRow(*row) for row in each.rows] for key, each in offers.items()})


def _last_night(store, workspace, count):
    """One product in fifty weighs more and costs less."""
    for domain in goods.SHARES:
        site = workspace.site(domain)
        with Crawl(store, site, workspace) as crawl:
            crawl.summary.partial = True
            for chunk in chunks(goods.offers(domain, count, every=50, changed=True), 50):
                crawl.save(_reading(site, each) for each in chunk)
            crawl.finish()


def _reading(site, offer):
    parameters = site.catalog.parameters(offer.category)
    values = {key: [parameters[key].read(Finding(said.text, 1.0), "cs")] for key, said in offer.values.items()}
    rows, page = tuple(KeptRow(*row) for row in offer.rows), Page(offer.html, offer.url, language="cs")
    return Reading(page, offer.url, site.domain, offer.category, Kind.PRODUCT, values, rows=rows)


def _events(store, workspace, count):
    with Crawl(store, workspace.site(CALENDAR), workspace) as crawl:
        for numbers in chunks(range(count), 100):
            url = f"https://{CALENDAR}/{numbers[0]}"
            events = [_event(number, url) for number in numbers]
            page = Page("".join(f"<p>{each.text} {each.name}" for each in events), url, language="cs")
            crawl.save([Reading(page, url, CALENDAR, events=events)])
        crawl.finish()


def _event(number, url):
    day = datetime.now(UTC).date() + timedelta(number % 300 - 30)
    found = {"text": f"{day.day}. {day.month}. {day.year}", "method": "page", "relevance": 0.95 if number % 7 else 0.7}
    return Event(name=f"Kapela K{number}x", type="concert", start=day, city=TOWNS[number % 5], url=url, **found)


def _deliver(store, workspace):
    with Courier(store, workspace, feed_content) as courier:
        assert all(each.is_well for each in deliver_now(courier))
