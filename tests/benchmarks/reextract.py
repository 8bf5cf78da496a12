"""Time and memory of `shopcrawl reextract` on one core and on all: python -m tests.benchmarks.reextract"""

import argparse
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.crawl.workers import cores
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.workspace import Workspace
from tests.benchmarks.crawl import BIN, measure
from tests.benchmarks.generated_shop import product

DOMAIN = "127.0.0.1"
VALUES = "SELECT url, parameter, number, unit, relevance, status FROM parameter_values ORDER BY url, parameter"


def store_unread(folder, htmls):
    """Stores pages with no values, which is much quicker than a crawl and leaves a reextraction all to write."""
    workspace = Workspace(folder)
    site = workspace.site(DOMAIN)
    urls = ((html, f"{site.file.start_urls[0]}zbozi/{number}") for number, html in enumerate(htmls))
    readings = (Reading(Page(html, url, language="cs"), url, DOMAIN) for html, url in urls)
    with Store(workspace.database_url) as store:
        run = Run(store, workspace, Summary(site, reason="finished"), Terms())
        while batch := list(islice(readings, 50)):
            run.save(Batch(batch))
        run.finish()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=1000)
    parser.add_argument("--jobs", type=int, nargs="+", default=sorted({1, cores()}), help="a run for each number")
    arguments = parser.parse_args()
    pages, results = arguments.pages, []
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch, "stored"))
        workspace.create()
        workspace.site_path(DOMAIN).write_text(f"start_urls: http://{DOMAIN}/\nrules:\n  weight: {{label: Hmotnost}}\n")
        store_unread(workspace.root, (product(number, pages) for number in range(pages)))
        print(f"{'cores':>6}{'pages':>10}{'seconds':>10}{'CPU s':>10}{'pages/s':>10}{'peak MB':>10}")
        for jobs in arguments.jobs:
            folder = shutil.copytree(workspace.root, Path(scratch, str(jobs)))
            seconds, cpu, megabytes = measure(folder, BIN / "shopcrawl", "reextract", DOMAIN, f"--jobs={jobs}")
            print(f"{jobs:6}{pages:10}{seconds:10.1f}{cpu:10.1f}{pages / seconds:10.0f}{megabytes:10.0f}", flush=True)
            with closing(sqlite3.connect(folder / "data" / "shopcrawl.db")) as database:
                results.append(database.execute(VALUES).fetchall())
    if results[0] != results[-1] or sum(row[1] == "weight" for row in results[0]) != pages:
        sys.exit("the stored values differ, or some are missing")


if __name__ == "__main__":
    main()
