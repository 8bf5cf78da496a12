"""Whether two offers are of one product. The shipped model is fitted on the training pairs alone."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scripts.quality.tables import Row, Table
from scripts.training.corpus import is_set_aside, read_cases
from scripts.training.matches import pair_tallies
from shopcrawl.extraction.comparing import compare_products

_SETS = {"abt-buy": "Abt-Buy", "walmart-amazon": "Walmart-Amazon", "promap-cz": "ProMapCz", "wdc": "WDC Products"}


def measure(root: Path) -> Iterator[Row]:
    cases = [case for case in read_cases(root / "matches") if case["use"] != "train" and is_set_aside(case["id"])]
    sizes = Counter(case["set"] for case in cases)
    for name, tally in pair_tallies((case, compare_products(case["left"], case["right"])) for case in cases).items():
        yield Row(Table.CASES, "Two offers of one product", f"{_SETS.get(name, name)}: {sizes[name]:,} pairs", tally)
