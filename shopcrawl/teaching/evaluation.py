"""Precision and recall of what a site's pages yield, against right answers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.findings import ANSWERED, Finding, Status
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.rules.ranking import text_key, value_key
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.teaching.answers import Answer


@dataclass(frozen=True)
class Miss:
    url: str
    parameter: str
    wanted: str | None
    given: str | None
    status: Status | None


@dataclass
class Score:
    """A wrong answer counts against both precision and recall."""

    domain: str
    parameter: str
    wanted: int = 0
    given: int = 0
    right: int = 0
    misses: list[Miss] = field(default_factory=list)

    @property
    def precision(self) -> float | None:
        return self.right / self.given if self.given else None

    @property
    def recall(self) -> float | None:
        return self.right / self.wanted if self.wanted else None

    @property
    def accepted_wrongly(self) -> int:
        return sum(miss.status is Status.ACCEPTED for miss in self.misses)


def evaluate_site(
    site: Site, answers: Iterable[Answer], pages: Iterator[tuple[str, Page | InputError]]
) -> tuple[list[Score], list[InputError]]:
    """The scores, and the pages that could not be had, which count for nothing."""
    by_url: dict[str, list[Answer]] = {}
    for answer in answers:
        by_url.setdefault(answer.url, []).append(answer)
    scores: dict[str, Score] = {}
    faults = []
    for url, page in pages:
        if isinstance(page, InputError):
            faults.append(page)
            continue
        reading = read_page(site, page)
        for answer in by_url[url]:
            _count(scores.setdefault(answer.parameter, Score(site.domain, answer.parameter)), site, reading, answer)
    return [scores[key] for key in sorted(scores)], faults


def _count(score: Score, site: Site, reading: Reading, answer: Answer) -> None:
    best = next((each for each in reading.values.get(answer.parameter, ()) if each.relevance >= ANSWERED), None)
    right = best is not None and answer.value is not None and _is_right(site, reading, answer, best)
    score.wanted += answer.value is not None
    score.given += best is not None
    score.right += right
    if not right and (best or answer.value):
        given, status = (best.text, best.status) if best else (None, None)
        score.misses.append(Miss(answer.url, answer.parameter, answer.value, given, status))


def _is_right(site: Site, reading: Reading, answer: Answer, found: Finding) -> bool:
    """The same text, or the same value in other words: 1200 g for 1,2 kg."""
    parameter = site.catalog.parameters(reading.category)[answer.parameter]
    wanted = parameter.read(Finding(answer.value or "", 1), reading.page.language)
    return text_key(found.text) == text_key(answer.value or "") or (
        wanted is not None and value_key(wanted) == value_key(found)
    )
