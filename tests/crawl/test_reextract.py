"""A large reextraction: its workers, its progress, and how it stops."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from shopcrawl.crawl import reextract, report
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.monitoring.record import TRY_LATER
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.store import Store
from shopcrawl.store.leases import live_leases
from shopcrawl.store.studio.crawls import progress_of
from shopcrawl.workspace import Workspace
from tests.benchmarks.reextract import DOMAIN, VALUES, store_unread
from tests.operating import product, wait_until

PAGES = 2 * reextract.PAGES_A_WORKER
HISTORY = "SELECT page_id, parameter FROM shopcrawl_history ORDER BY 1, 2"
SIGNS = "SELECT page_id, profile, advice FROM shopcrawl_page_signs ORDER BY 1"


def store_pages(operator, count):
    operator.write(f"rules/{DOMAIN}.yaml", f"start_urls: http://{DOMAIN}/\nrules:\n  weight: {{label: Hmotnost}}\n")
    pages = (product(f"P{n}", f"<p>Cena {n + 100} Kč", Hmotnost=f"{n + 100} g", Šířka="12 cm") for n in range(count))
    store_unread(operator.root, pages)


def reextract_here(root):
    workspace = Workspace(root)
    with Store(workspace.database_url) as store:
        return reextract.reextract_site(store, workspace.site(DOMAIN), workspace, jobs=2)


@contextmanager
def started(operator):
    """Gives the command once it has both workers, and checks afterwards that it has left no process."""
    command = [operator.programs / "shopcrawl", "reextract", DOMAIN, "--jobs=2"]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with psutil.Popen(command, cwd=operator.root, env=operator.env, **options) as process:
        wait_until(lambda: len(workers_of(process)) == 2)
        children = process.children()
        yield process
    wait_until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children))


def workers_of(process):
    return [child for child in process.children() if "--multiprocessing-fork" in child.cmdline()]


def test_two_cores_store_what_one_does(operator, tmp_path_factory):
    store_pages(operator, PAGES)
    copy = type(operator)(shutil.copytree(operator.root, tmp_path_factory.mktemp("copy") / "workspace"))

    operator.shopcrawl("reextract", DOMAIN, "--jobs=2")
    copy.shopcrawl("reextract", DOMAIN, "--jobs=1")

    assert operator.numbers() == {f"/zbozi/{n}": n + 100 for n in range(PAGES)}
    for query in (VALUES, HISTORY, SIGNS):
        assert operator.sql(query) == copy.sql(query)


def test_a_small_site_starts_no_worker_and_shows_its_progress(operator, monkeypatch, capsys):
    store_pages(operator, 120)
    seen, save = [], Run.save

    def watched(run, batch):
        save(run, batch)
        seen.append(progress_of(run.store.database, live_leases(run.store.database)[DOMAIN]))

    monkeypatch.setattr(Run, "save", watched)
    monkeypatch.setattr(reextract, "Workers", lambda *_: pytest.fail("a worker was started"))
    monkeypatch.setattr(report, "SECONDS_APART", 0)

    assert reextract_here(operator.root).status == "finished"
    assert [(each.pages, each.waiting) for each in seen if each.is_reextraction] == [(50, 70), (100, 20), (120, 0)]
    assert f"{DOMAIN}: 100 of 120 pages, about" in capsys.readouterr().err


def test_ctrl_c_keeps_what_is_read_and_leaves_no_process(operator):
    store_pages(operator, PAGES)

    with started(operator) as process:
        os.killpg(process.pid, signal.SIGINT)
        log = process.communicate()[1]

    assert (process.returncode, "Traceback" in log) == (1, False), log
    assert operator.json("runs")[0]["status"] == "incomplete"
    assert 0 < len(operator.numbers()) < PAGES
    assert not operator.sql("SELECT * FROM shopcrawl_leases")


def test_sigterm_to_all_of_its_processes_is_a_stop_and_no_failure(operator):
    store_pages(operator, PAGES)

    with started(operator) as process:
        wait_until(lambda: all(each.num_threads() > 1 for each in workers_of(process)))
        os.killpg(process.pid, signal.SIGTERM)
        process.communicate()

    assert operator.json("runs")[0]["status"] == "incomplete"


def test_a_dead_worker_fails_the_run_with_its_cause(operator):
    store_pages(operator, PAGES)

    with started(operator) as process:
        wait_until(lambda: all(each.num_threads() > 1 for each in workers_of(process)))
        workers_of(process)[0].kill()
        log = process.communicate()[1]

    assert "a process that read pages has died" in log
    assert operator.json("runs")[0]["status"] == "failed"


def test_the_studio_is_told_to_try_later_while_the_site_is_taken(operator):
    store_pages(operator, 1)
    workspace = Workspace(operator.root)
    with Store(workspace.database_url) as store:
        run = Run(store, workspace, Summary(workspace.site(DOMAIN), reason="finished"), Terms())
        assert Crawls(operator.root, store.database).reextract(DOMAIN) == TRY_LATER
        run.finish()
