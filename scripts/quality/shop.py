"""A whole shop's job with nobody deciding anything, by the real commands in a temporary workspace."""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.quality.monitors import PRODUCTS, write_shop
from scripts.quality.tables import Row, Table
from scripts.quality.values import are_close
from scripts.training.corpus import Case, read_cases
from scripts.training.links import tuned_monitors
from scripts.training.tally import Tally
from shopcrawl.workspace import Workspace

SET_ASIDE = ("odezva", "povrch", "trida", "hdmi")
"""The parameters whose labels and misses were not read for the vocabulary or for learning."""
_SETTLED = "SELECT code, parameter, value, number, number2, number3 FROM shopcrawl_settled_values"

Settled = Mapping[tuple[str, str], tuple[str | None, list[float]]]
"""By product and parameter: the value and the numbers. A yes or no has both."""


def measure(root: Path) -> Iterator[Row]:
    cases = read_cases(root / "monitors")
    [parameters] = [case["parameters"] for case in cases if "parameters" in case]
    monitors = [case for case in cases if "pages" in case]
    with TemporaryDirectory() as name:
        folder = Path(name)
        owners = write_shop(folder, parameters, monitors)
        _run(folder, "shopcrawl", "import", PRODUCTS)
        for domain in Workspace(folder).domains():
            _run(folder, "scrapy", "crawl", domain, "-s", "AUTOTHROTTLE_ENABLED=0")
        links = json.loads(_run(folder, "shopcrawl", "matches", "--json"))
        questions = json.loads(_run(folder, "shopcrawl", "review", "--json"))
        settled = _settled(folder)

    sold, tuned = [each for each in monitors if each["sold"]], {each["id"] for each in tuned_monitors(monitors)}
    aside = [each for each in sold if each["id"] not in tuned]
    cases_aside = f"Monitors: {len(aside)} products"
    tally = _link_tally(aside, links, owners)
    yield Row(Table.CASES, "Pages linked to the shop's product", cases_aside, tally, has_f1=False)
    tally = _value_tally(aside, SET_ASIDE, settled)
    cases_aside += f", {len(SET_ASIDE)} parameters"
    yield Row(Table.CASES, "A shop's missing values", cases_aside, tally, has_f1=False)
    task = f"A shop's missing values, with {len(questions)} questions left"
    whole = f"Monitors: {len(sold)} products, {len(parameters)} parameters"
    yield Row(Table.DEVELOPMENT, task, whole, _value_tally(sold, parameters, settled), has_f1=False)


def _run(folder: Path, program: str, *arguments: str) -> str:
    # The caller's environment may name a real shop's database.
    environment = os.environ | {"SHOPCRAWL_DATABASE_URL": Workspace(folder).default_database_url}
    command = [Path(sys.executable).with_name(program), *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"'{program} {' '.join(arguments)}' failed:\n{done.stderr}")
    return done.stdout


def _settled(folder: Path) -> Settled:
    with closing(sqlite3.connect(folder / "data" / "shopcrawl.db")) as database:
        return {
            (code, key): (value, [each for each in numbers if each is not None])
            for code, key, value, *numbers in database.execute(_SETTLED)
        }


def _link_tally(products: Sequence[Case], links: Sequence[Case], owners: Mapping[str, str]) -> Tally:
    codes = {each["id"] for each in products}
    tally = Tally(wanted=sum(len(each["pages"]) for each in products))
    for link in links:
        if link["code"] in codes and not link["note"]:
            tally.add(1, right=owners.get(link["url"]) == link["code"], wanted=False)
    return tally


def _value_tally(products: Sequence[Case], keys: Collection[str], settled: Settled) -> Tally:
    """Of the values that the reference has and the shop lacked."""
    tally = Tally()
    for product in products:
        for key, answers in product["truth"].items():
            if key in keys and not product["filled"]:
                value, numbers = settled.get((product["id"], key), (None, []))
                fits = (value == each if isinstance(each, str) else are_close(numbers, each) for each in answers)
                tally.add(bool(value or numbers), right=any(fits))
    return tally
