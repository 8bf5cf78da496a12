"""The rows of docs/quality.md, and their tables in Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from scripts.training.corpus import Case, site_of
from scripts.training.tally import Tally

_HEAD = ("Task", "Measured on", "F1", "Arrives", "Right", "Other tools")


class Table(Enum):
    SITES = "On sites that it has never seen"
    CASES = "On unseen products of known sources"
    DEVELOPMENT = "Checks on development pages"


@dataclass(frozen=True)
class Row:
    table: Table
    task: str
    cases: str
    tally: Tally
    peers: str = ""
    has_f1: bool = True
    """False where only accepted values are counted."""
    has_trust: bool = True
    """False where an answer has no relevance."""

    def cells(self) -> tuple[str, ...]:
        tally = self.tally
        f1 = f"{tally.f1:.3f}" if self.has_f1 else ""
        arrives = f"{tally.trusted_recall:.0%}" if self.has_trust else ""
        right = f"{tally.trusted_precision:.1%}" if self.has_trust and tally.trusted else ""
        return self.task, self.cases, f1, arrives, right, self.peers


def extent(corpus: str, cases: Sequence[Case]) -> str:
    return f"{corpus}: {len(cases):,} pages of {len(set(map(site_of, cases)))} sites"


def markdown(rows: Sequence[Row]) -> str:
    tables = {table: [row.cells() for row in rows if row.table is table] for table in Table}
    return "\n\n".join(
        "\n".join([f"### {table.value}", "", *map(_line, [_HEAD, ["---"] * len(_HEAD), *own])])
        for table, own in tables.items()
        if own
    )


def _line(cells: Iterable[str]) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)
