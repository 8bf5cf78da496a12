"""CPU and memory of many sites at a page a second under `shopcrawl schedule`: python -m tests.benchmarks.sites

It needs Linux, where every 127.0.0.N is loopback. Memory is PSS, which counts a shared page once.
"""

import argparse
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil

from shopcrawl.workspace import Workspace
from tests.benchmarks.crawl import BIN
from tests.benchmarks.generated_shop import GeneratedShop

LOOK_SECONDS = 2


def usage(scheduler):
    """CPU seconds so far and megabytes, of the scheduler with all that it has started."""
    cpu = memory = 0
    for process in (scheduler, *scheduler.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_full_info().pss
    return cpu, memory / 2**20


def watch(folder, shops):
    """Runs the scheduler until each crawl has ended. Gives (seconds, each shop's hits, CPU, memory) now and then."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SHOPCRAWL_")}
    command, log = [BIN / "shopcrawl", "schedule", f"--jobs={len(shops)}"], folder / "schedule.log"
    with log.open("w") as output:
        scheduler = psutil.Popen(command, cwd=folder, env=environment | {"no_proxy": "*"}, stdout=output)
    began, has_ended = time.perf_counter(), False
    try:
        while not has_ended:
            time.sleep(LOOK_SECONDS)
            text = log.read_text()
            has_ended = text.count(": crawl ended") + text.count(": crawl was") >= len(shops)
            yield time.perf_counter() - began, [shop.hits for shop in shops], *usage(scheduler)
    finally:
        scheduler.terminate()
        scheduler.wait()


def check(folder, sites, products):
    with closing(sqlite3.connect(folder / "data" / "shopcrawl.db")) as database:
        [(stored,)] = database.execute("SELECT COUNT(*) FROM parameter_values WHERE parameter = 'weight'")
        statuses = [status for (status,) in database.execute("SELECT status FROM shopcrawl_runs")]
    log = (folder / "schedule.log").read_text()
    if stored != sites * products or statuses != ["finished"] * sites or "error:" in log or "trying again" in log:
        sys.exit(f"{log}\n{stored} of {sites * products} weights were stored; the runs are {statuses}")


def report(looks, sites, products):
    seconds, hits, cpu, _ = looks[-1]
    peak = max(memory for *_, memory in looks)
    print(f"{sites} sites, {sum(hits)} requests in {seconds:.0f} s; every value is stored")
    print(f"CPU: {cpu:.1f} s in all, {cpu / sites:.2f} s a site")
    print(f"memory: {peak:.0f} MB at the peak, {peak / sites:.0f} MB a site")
    # From when all have read their first pages, until the first one is done.
    steady = [look for look in looks if min(look[1]) > 4 and max(look[1]) < products]
    if len(steady) > 1:
        (began, before, used, _), (ended, after, cpu, _) = steady[0], steady[-1]
        pages, seconds, cpu = sum(after) - sum(before), ended - began, cpu - used
        pace, share = pages / seconds / sites, cpu / seconds / sites
        print(f"under way: {pace:.2f} pages/s and {share:.1%} of a core a site, {1000 * cpu / pages:.0f} ms a page")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=50)
    parser.add_argument("--products", type=int, default=120, help="in each site")
    options = parser.parse_args()
    with ExitStack() as stack:
        workspace = Workspace(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        workspace.create()
        hosts = [f"127.0.0.{number + 2}" for number in range(options.sites)]
        shops = [stack.enter_context(GeneratedShop(options.products, host)) for host in hosts]
        for host, shop in zip(hosts, shops, strict=True):
            text = f"start_urls: {shop.url}\nschedule: yearly\nrules:\n  weight: {{label: Hmotnost}}\n"
            workspace.site_path(host).write_text(text)
        looks = list(watch(workspace.root, shops))
        check(workspace.root, options.sites, options.products)
        report(looks, options.sites, options.products)


if __name__ == "__main__":
    main()
