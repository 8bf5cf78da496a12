"""How soon each of the studio's screens answers in a large shop, on SQLite. Exits 1 if one takes over a second.

    python -m tests.benchmarks.studio FOLDER [--products 20000] [--only TEXT ...]

The workspace of `big_workspace` is built in FOLDER, unless it is there. Each address is asked twice: the first request
also loads what no screen before it has needed. The verdict goes by CPU time, which other programs disturb less.
The routes under /api are timed too, but are no screens.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.shop.matching.matcher import matching_digest
from shopcrawl.shop.refresh import _digest_of as catalog_digest
from shopcrawl.store.shop.changes import CATALOG, MATCHING
from shopcrawl.store.shop.tables import sources
from shopcrawl.studio.kept import PENDING
from shopcrawl.studio.pages import warm_up
from tests.studio.addresses import examples, screen_addresses
from tests.studio.conftest import Studio

LIMIT = 1
LAST = "page=999"
VARIANTS = {
    "/products": [
        LAST,
        "q=zorvex+k1",
        "q=8590000199",
        "category=g1",
        f"category=g1&min.weight=300&max.width=50+cm&is.color=černá&{LAST}",
        f"min.weight=0,2+kg&{LAST}",
        f"of=pages&{LAST}",
        "of=pages&q=zorvex+k1",
        f"of=pages&min.price=1000&min.weight=250&{LAST}",
    ],
    "/products/unmatched": [LAST, "q=zorvex"],
    "/products/prices": [LAST],
    "/products/trust": [LAST],
    "/review": [LAST, "kind=match", "each=1", f"each=1&{LAST}", "domain={domain}", "parameter=weight", "product=P0"],
    "/decisions": [LAST, "q=zorvex+hmotnost", "kind=matches", "product=P0"],
    "/events": [f"past=1&{LAST}", "q=kapela+k1&city=Brně", "status=review"],
    "/events/review": [f"status=review&{LAST}"],
    "/sites/{domain}": ["parameter=weight"],
    "/catalog": ["category={category}"],
    "/catalog/parameter": ["key=weight"],
    "/catalog/suggestions": ["domain={domain}"],
    "/teach": ["domain={domain}&search=199", "domain={domain}&skip=15000", "url={url}"],
    "/api/values": ["of=shop", "of=offers", "of=shop&category=g1&where=weight<300"],
}
"""Searches, filters and last pages, by the route's path."""


def addresses(studio):
    known = examples(studio)
    for path, address in screen_addresses(studio).items():
        yield address
        yield from (
            f"{address}{'&' if '?' in address else '?'}{each.format_map(known)}" for each in VARIANTS.get(path, ())
        )


def seconds(client, address):
    wall, cpu = time.perf_counter(), time.process_time()
    reply = client.get(address)
    times = time.perf_counter() - wall, time.process_time() - cpu
    if reply.status_code == PENDING:
        while (reply := client.get(address)).status_code == PENDING:
            time.sleep(2)
        print(f"{'':36} the next line's result follows after {time.process_time() - cpu:.1f} s of CPU")
    assert reply.status_code == 200, (address, reply.status_code)
    return times


def take_as_current(studio):
    """A kept workspace would be matched and settled anew after a change of that code, which is not what is timed."""
    marks = {CATALOG: catalog_digest(studio.workspace.catalog), MATCHING: matching_digest()}
    with studio.store.database.writing() as connection:
        for domain, mark in marks.items():
            connection.execute(sa.update(sources).where(sources.c.domain == domain).values(digest=mark))


def measure(root, only):
    """Returns the CPU time of each address's slower request."""
    slowest = {}
    with Studio(root) as studio, studio.client(language="cs") as client:
        take_as_current(studio)
        warm_up(studio.workspace)  # As `shopcrawl studio` does when it starts.
        print("  first    CPU   again    CPU")
        for address in addresses(studio):
            if any(text in address for text in only):
                times = [*seconds(client, address), *seconds(client, address)]
                slowest[address] = max(times[1::2])
                mark = "SLOW" if slowest[address] > LIMIT else ""
                print(*(f"{each:7.2f}" for each in times), f"{mark:4}", address, flush=True)
    return slowest


def _build(root, count):
    # Here, so that the measured process has not loaded what building needs.
    from tests.benchmarks.big_workspace import build

    build(root, count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--products", type=int, default=20_000)
    parser.add_argument("--only", nargs="+", default=[""], help="only the addresses with one of these texts")
    asked = parser.parse_args()
    if not asked.folder.exists():
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_build, asked.folder, asked.products).result()
    found = measure(asked.folder, asked.only)
    worst = max([each for each in found if not each.startswith("/api/")] or found, key=found.get)
    print(f"{len(found)} addresses; the slowest screen is {worst}, with {found[worst]:.2f} s of CPU")
    sys.exit(found[worst] > LIMIT)
