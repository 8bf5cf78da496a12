"""Pages a second and peak memory of a crawl at two sizes, beside a plain spider: python -m tests.benchmarks.crawl"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from shopcrawl.workspace import Workspace
from tests.benchmarks.generated_shop import GeneratedShop

BIN = Path(sys.executable).parent
SETTINGS = {
    "DOWNLOAD_DELAY": 0,
    "AUTOTHROTTLE_ENABLED": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    "HTTPPROXY_ENABLED": 0,
    "TELNETCONSOLE_ENABLED": 0,
    "REMOTE_CONTROL_ENABLED": 0,
    "LOG_LEVEL": "WARNING",
}
OPTIONS = [f"-s{name}={value}" for name, value in SETTINGS.items()]


def measure(folder, *command):
    """Seconds, CPU seconds and peak megabytes, with the command's worker processes."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SHOPCRAWL_")}
    began, quiet, peak = time.perf_counter(), subprocess.DEVNULL, 0
    before = os.times()
    process = psutil.Popen(command, cwd=folder, env=environment, stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
            process.wait(0.2)
    seconds, after = time.perf_counter() - began, os.times()
    if process.returncode:
        sys.exit(f"{command} failed")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, cpu, peak / 2**20


def ours(shop, folder):
    workspace = Workspace(folder)
    workspace.create()
    workspace.site_path("127.0.0.1").write_text(f"start_urls: {shop.url}\nrules:\n  weight: {{label: Hmotnost}}\n")
    figures = measure(folder, BIN / "scrapy", "crawl", "127.0.0.1", *OPTIONS)
    with closing(sqlite3.connect(folder / "data" / "shopcrawl.db")) as database:
        [(stored,)] = database.execute("SELECT COUNT(*) FROM parameter_values WHERE parameter = 'weight'")
    if stored != shop.size:
        sys.exit(f"{stored} of {shop.size} weights were stored")
    return figures


def plain(shop, folder):
    spider = Path(__file__).with_name("plain_spider.py")
    return measure(folder, BIN / "scrapy", "runspider", spider, "-a", f"url={shop.url}", *OPTIONS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=500, help="in the smaller shop")
    small = parser.parse_args().products
    print(f"{'spider':10}{'products':>10}{'seconds':>10}{'CPU s':>10}{'pages/s':>10}{'peak MB':>10}")
    for name, crawl in (("shopcrawl", ours), ("plain", plain)):
        runs = []
        for size in (small, 10 * small):
            with GeneratedShop(size) as shop, tempfile.TemporaryDirectory() as folder:
                seconds, cpu, megabytes = crawl(shop, Path(folder))
            runs.append((seconds, megabytes))
            print(f"{name:10}{size:10}{seconds:10.1f}{cpu:10.1f}{size / seconds:10.0f}{megabytes:10.0f}", flush=True)
        time_ratio, memory_ratio = (large / less for less, large in zip(*runs, strict=True))
        print(f"{name}: ten times the pages take {time_ratio:.1f} times the time and {memory_ratio:.2f} the memory")
    print(f"shopcrawl --help: {min(measure('.', BIN / 'shopcrawl', '--help')[0] for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
