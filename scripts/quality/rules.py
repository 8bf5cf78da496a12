"""Rules that are learned from one page, and applied to the site's others."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scripts.quality.redesign import redesigned
from scripts.quality.tables import Row, Table, extent
from scripts.training.corpus import Case, plain, read_body, read_cases
from scripts.training.tally import Tally
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules import LearnError, Rule, learn_rule

_EXAMPLES = 3
"""So many pages each give a rule of their own for a field, so that no one lucky example decides."""


@dataclass(frozen=True)
class _Taught:
    example: Case
    field: str
    rule: Rule | None
    """None where it could not be learned, and so misses every value."""


def measure_swde(root: Path) -> Iterator[Row]:
    sites = _sites(root / "swde")
    tally = sum(_tallies(root / "swde", sites).values(), Tally())
    yield _row("A rule from one example", "SWDE", sites, tally, "Scrapling 0.86, AutoScraper 0.61 ‡")


def measure_specs(root: Path) -> Iterator[Row]:
    folder, corpus = root / "specs", "Specifications"
    sites = _sites(folder)
    by_layout = _tallies(folder, sites)
    tally = sum(by_layout.values(), Tally())
    yield _row("A rule from one example", corpus, sites, tally, "Scrapling 0.47, AutoScraper 0.41 ‡")
    if text := by_layout.get("text"):
        yield _row("Of those, rules for running text", corpus, sites, text)
    tally = sum(_tallies(folder, sites, redesigned).values(), Tally())
    yield _row("A rule after a simulated redesign", corpus, sites, tally, "Scrapling 0.44, AutoScraper 0.17 †")


def _sites(folder: Path) -> list[list[Case]]:
    """The product pages of each site that has several."""
    sites = defaultdict(list)
    for case in read_cases(folder):
        if case["kind"] == "product":
            sites[case["site"]].append(case)
    return [cases for cases in sites.values() if len(cases) > 1]


def _tallies(
    folder: Path, sites: Sequence[Sequence[Case]], change: Callable[[Page], Page] = lambda page: page
) -> dict[str, Tally]:
    """By the layout of the example. `change` is made to the pages after the rules are learned."""
    tallies = defaultdict[str, Tally](Tally)
    for cases in sites:
        taught = list(_teach(folder, cases))
        for case in cases:
            page = change(Page(read_body(folder, case), case["url"]))
            for each in taught:
                if each.example is not case and each.field in case["fields"]:
                    shown = each.example["fields"][each.field]
                    _judge(tallies[shown["layout"]], each.rule, page, shown, case["fields"][each.field])
    return tallies


def _teach(folder: Path, cases: Sequence[Case]) -> Iterator[_Taught]:
    counts = defaultdict[str, int](int)
    for case in cases:
        page = Page(read_body(folder, case), case["url"])
        for field, shown in case["fields"].items():
            if shown and counts[field] < _EXAMPLES:
                counts[field] += 1
                try:
                    yield _Taught(case, field, learn_rule(page, shown["value"], shown["label"]))
                except LearnError:
                    yield _Taught(case, field, None)


def _judge(tally: Tally, rule: Rule | None, page: Page, shown: Case, truth: Case | None) -> None:
    found = rule.apply(page) if rule else []
    relevance = found[0].relevance if found else 0
    if truth and relevance < ANSWERED and plain(truth["label"] or "") != plain(shown["label"] or ""):
        return  # One example cannot tell that another label means the same.
    answers = {plain(text) for text in (truth["value"], *truth.get("also", ()))} if truth else set()
    tally.add(relevance, right=bool(found) and plain(found[0].text) in answers, wanted=bool(truth))


def _row(task: str, corpus: str, sites: Sequence[Sequence[Case]], tally: Tally, peers: str = "") -> Row:
    return Row(Table.DEVELOPMENT, task, extent(corpus, [case for cases in sites for case in cases]), tally, peers)
