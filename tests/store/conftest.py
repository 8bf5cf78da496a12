from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from tests.runs import Crawl, decide


class Shop:
    """Makes readings as the pipelines do, each a minute after the last, and looks at what was stored."""

    def __init__(self, store, database):
        self.store, self.database = store, database
        self.now = datetime(2027, 3, 5, 12, 0, 0, 123456, UTC)
        self.define(weight={"type": "number", "unit": "g"})
        self.start_run()

    @property
    def run(self):
        return self.current.id

    def next_run(self):
        self.current.finish()
        self.current.kill()
        self.start_run()

    def start_run(self):
        self.current = Crawl(self.store, "foto.example")

    def define(self, categories=None, **parameters):
        self.catalog = Catalog({"parameters": parameters, "categories": categories or {}})
        self.store.sync_catalog(self.catalog)

    def url(self, path="a"):
        return f"https://foto.example/{path}"

    def reading(self, path="a", *, html=None, language="cs", values=None, **fields):
        """A value is a text, a finding, or a list of them."""
        self.now += timedelta(minutes=1)
        page = Page(html or f"<p>{path} {values}</p>", self.url(path), language=language)
        defaults = {"domain": "foto.example", "kind": Kind.PRODUCT, "fetched_at": self.now}
        reading = Reading(page, page.url, **defaults | fields)
        for key, given in (values or {}).items():
            parameter = self.catalog.parameters(reading.category)[key]
            findings = given if isinstance(given, list) else [given]
            findings = [Finding(each, 1.0) if isinstance(each, str) else each for each in findings]
            reading.values[key] = [found for each in findings if (found := parameter.read(each, language))]
        return reading

    def save(self, *readings):
        self.current.save(readings)

    def crawl(self, weight=None, path="a", **fields):
        self.save(self.reading(path, values={"weight": weight} if weight else {}, **fields))

    def decide(self, status):
        decide(self.store, self.url(), "weight", status)

    @property
    def value(self):
        [value] = self.store.values()
        return value

    @property
    def shown(self):
        return [(value.text, value.status) for value in self.store.values()]

    @property
    def paths(self):
        return [value.url.removeprefix(self.url("")) for value in self.store.values()]

    def rows(self, table):
        with self.database.reading() as connection:
            return connection.execute(sa.select(table).order_by(*table.primary_key)).all()

    def sql(self, statement):
        with self.database.writing() as connection:
            result = connection.execute(sa.text(statement))
            return result.all() if result.returns_rows else None


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    yield database
    database.close()


@pytest.fixture
def shop(database_url, database):
    with Store(database_url) as store:
        shop = Shop(store, database)
        yield shop
        shop.current.kill()
