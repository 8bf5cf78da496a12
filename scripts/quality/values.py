"""Quantities and dates in short texts."""

import datetime as dt
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import SupportsFloat

from scripts.quality.tables import Row, Table
from scripts.training.corpus import Case, read_cases
from scripts.training.tally import Tally
from shopcrawl import find_dates, parse_quantity

_SOURCES_DIFFER = 0.025
"""Two sources round one value differently: 23.8 and 24 inches."""
_ROUNDING = 0.001


def are_close(given: Iterable[SupportsFloat], stated: Iterable[SupportsFloat], share: float = _SOURCES_DIFFER) -> bool:
    """Sides may come in any order."""
    ours, theirs = (sorted(map(float, each)) for each in (given, stated))
    return len(ours) == len(theirs) and all(
        math.isclose(one, other, rel_tol=share) for one, other in zip(ours, theirs, strict=True)
    )


def measure_quantities(root: Path) -> Iterator[Row]:
    cases, tally = read_cases(root / "quantities"), Tally()
    for case in cases:
        wanted = [case["expect"]] if isinstance(case["expect"], str) else case["expect"] or []
        given = parse_quantity(case["text"], case["unit"], case["lang"], case["label"])
        tally.add(bool(given), right=are_close(given, wanted, _ROUNDING), wanted=bool(wanted))
    yield _row("Numbers with units", cases, tally, "Pint reads 30% †")


def measure_dates(root: Path) -> Iterator[Row]:
    """A text is read rightly only with all its days, ends and hours."""
    cases, tally = read_cases(root / "dates"), Tally()
    for case in cases:
        given = [
            {"date": str(each.start), "end": each.end and str(each.end), "time": each.time and f"{each.time:%H:%M}"}
            for each in find_dates(case["text"], dt.date.fromisoformat(case["today"]), case["lang"])
        ]
        tally.add(bool(given), right=given == case["expect"], wanted=bool(case["expect"]))
    yield _row("Dates", cases, tally, "dateparser reads 53% †")


def _row(task: str, cases: Sequence[Case], tally: Tally, peers: str) -> Row:
    return Row(Table.DEVELOPMENT, task, f"Short texts: {len(cases)}", tally, peers, has_trust=False)
