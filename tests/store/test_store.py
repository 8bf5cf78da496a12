import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import sqlalchemy as sa

from shopcrawl.store import models
from shopcrawl.store.batch import Batch
from shopcrawl.store.snapshots import unpack
from shopcrawl.workspace import Workspace
from tests.operating import CHECKOUT
from tests.runs import Crawl

WRITER = """
import sys
import alembic.command
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Reading
from shopcrawl.store import Store
from tests.runs import Crawl

url, own = sys.argv[1:]
print("ready", flush=True)
input()
with Store(url) as store:
    store.sync_catalog(Catalog({}))
    run = Crawl(store, own)
    for batch in range(15):
        urls = [f"https://{host}/{batch}/{n}" for n in range(5) for host in (own, "both.example")]
        values = {"name": [Finding("Foto", 1.0)]}
        pages = [Page(f"<p>{batch}</p>", url) for url in urls]
        run.save([Reading(page, page.url, own, kind=Kind.PRODUCT, values=values) for page in pages])
    run.kill()
"""


def test_two_processes_create_and_fill_one_database_at_once(database_url, database):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    pipes["cwd"] = CHECKOUT
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, database_url, own], **pipes) for own in ("a", "b")]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 2
    with database.reading() as connection:
        tables = models.values, models.pages, models.snapshots, models.history, models.runs
        counts = [connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in tables]
    assert counts == [225, 225, 15, 0, 2]


def test_a_run_records_its_files_and_its_end(shop, operator):
    (operator.root / "rules/jiny.example.yaml").write_bytes("# žádná\r\nstart: x \n".encode())
    operator.write("data/catalog.yaml", "parameters: {}\n")
    with Crawl(shop.store, "jiny.example", Workspace(operator.root)) as crawl:
        assert shop.rows(models.runs)[-1].status == "running"
        crawl.save(shop.reading(path, domain="jiny.example", values={"name": "Foto"}) for path in "abc")
        crawl.finish()
    other, run = shop.rows(models.runs)
    texts = dict(map(tuple, shop.rows(models.files)))
    assert run.id == crawl.id
    assert (texts[run.site_file], texts[run.catalog_file]) == ("# žádná\r\nstart: x \n", "parameters: {}\n")
    assert (run.version, run.status) == (version("shopcrawl"), "finished")
    assert run.summary["pages"] == {"product": 3}
    assert run.summary["fill"] == {"name": {"products": 3, "accepted": 3, "review": 0}}
    assert run.started_at <= run.finished_at
    assert other.finished_at is None


def test_another_thread_can_save(shop):
    with ThreadPoolExecutor(1) as worker:
        worker.submit(shop.crawl, "1 kg").result()
    assert shop.shown == [("1 kg", "accepted")]


def test_a_failed_batch_stores_nothing_and_quotes_no_page(shop):
    homeless = shop.reading(html="<p>private</p>", values={"name": "private"}, domain=None)
    shop.current.run.save(Batch([homeless, shop.reading("b", html="<p>sound</p>", values={"weight": "1 kg"})]))
    [cause] = shop.current.summary.errors
    assert "null" in cause.lower()
    assert "private" not in cause
    assert [unpack(row.body) for row in shop.rows(models.snapshots)] == ["<p>sound</p>"]
    assert shop.shown == [("1 kg", "accepted")]


def test_a_larger_batch_takes_no_more_statements(shop):
    def statements(pages):
        seen = []

        def count(*_):
            seen.append(1)

        sa.event.listen(sa.Engine, "before_execute", count)
        shop.save(*(shop.reading(f"{pages}/{n}", values={"weight": "1 kg"}, identity=str(n)) for n in range(pages)))
        sa.event.remove(sa.Engine, "before_execute", count)
        return len(seen)

    assert 0 < statements(100) == statements(2) <= 21
