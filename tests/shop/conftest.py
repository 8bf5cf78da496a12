"""A shop's staff at the command line. Commands run in this process, and pages are stored as a crawl stores them."""

import csv
import json
from itertools import count

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.cli import app
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.runs import Crawl
from tests.shop.goods import CATALOG


class Table:
    """The shop's own database."""

    def __init__(self, url):
        self.url = url
        driver = url.replace("postgresql:", "postgresql+psycopg:").replace("mariadb:", "mysql+pymysql:")
        self._engine = sa.create_engine(driver, poolclass=sa.NullPool)

    def sql(self, *statements):
        with self._engine.begin() as connection:
            for statement in statements:
                result = connection.execute(sa.text(statement))
            return [tuple(row) for row in result] if result.returns_rows else None


class Staff:
    def __init__(self, root):
        self.root, self._files = root, count()
        Workspace(root).create()
        self.write("data/catalog.yaml", CATALOG)
        self.site("maker.example", "source: primary\n")

    def write(self, name, text):
        (self.root / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.root / name).read_text("utf-8-sig")

    def site(self, domain, rest=""):
        self.write(f"rules/{domain}.yaml", f"start_urls: [https://{domain}/]\nproducts: [/]\n{rest}")

    def run(self, *arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, env={"COLUMNS": "250"})
        assert result.exit_code == 0, result.output
        return result

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def refusal(self, *arguments):
        with pytest.raises(ShopcrawlError) as caught:
            self.run(*arguments)
        return str(caught.value)

    def imports(self, *lines):
        self.write(name := f"import-{next(self._files)}.csv", "\n".join(lines))
        return self.json("import", name)

    def crawl(self, pages, **fields):
        """`pages` maps an address with no scheme to its HTML; `fields` go into each reading."""
        for address, html in pages.items():
            domain = address.partition("/")[0]
            if not (self.root / f"rules/{domain}.yaml").exists():
                self.site(domain)
            workspace = Workspace(self.root)
            site = workspace.site(domain)
            with Store(workspace.database_url) as store:
                store.sync_catalog(workspace.catalog)
                page = site.page(html, f"https://{address}")
                reading = read_page(site, page, matched=KnownProducts.load(store, site).category_on(page))
                vars(reading).update(fields)
                with Crawl(store, site, workspace) as crawl:
                    crawl.summary.partial = True
                    crawl.save([reading])
                    crawl.finish()

    def settled(self, parameter="weight"):
        """By code: the number or the value, and its origin."""
        rows = self.json("values", "--of", "shop", "--parameter", parameter)
        return {row["code"]: (row["value"] or next(iter(row["numbers"]), row["text"]), row["origin"]) for row in rows}

    def waiting(self, *arguments):
        return [(item["kind"], item["code"]) for item in self.json("review", *arguments) if item["code"]]

    def decide(self, kind, *arguments):
        [item] = self.json("review", "--kind", kind)
        return self.run("review", item["id"], *arguments, "--by", "tester")

    def exported(self, column, format="csv"):
        self.run("export", "--format", format, "--output", "out.csv")
        rows = csv.DictReader(self.read("out.csv").splitlines(), delimiter=";" if format == "csv" else ",")
        return {row["code" if format == "csv" else "SKU"]: row.get(column, "") for row in rows}


@pytest.fixture
def staff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("SHOPCRAWL_DATABASE_URL", "SHOPCRAWL_PUSH_URL"):
        monkeypatch.delenv(name, raising=False)
    return Staff(tmp_path)


@pytest.fixture
def staff_anywhere(staff, database_url, monkeypatch):
    """With the store on each kind of database."""
    monkeypatch.setenv("SHOPCRAWL_DATABASE_URL", database_url)
    return staff


@pytest.fixture
def table(database_url):
    return Table(database_url)


@pytest.fixture
def local_table(tmp_path):
    return Table(f"sqlite:///{tmp_path}/eshop.db")
