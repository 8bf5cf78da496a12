"""What a person could do next, ranked by how many of the shop's values it would fill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from shopcrawl.monitoring.overview.backlog import Backlog
from shopcrawl.monitoring.overview.fill import Fill
from shopcrawl.monitoring.overview.summary import Summary
from shopcrawl.shop.proposals import Proposals
from shopcrawl.shop.review.question import Question

Kind = Literal["import", "source", "crawl", "question", "unmatched", "proposals", "repair", "gap"]


@dataclass(frozen=True)
class Action:
    kind: Kind
    values: int | None = None
    """How many it would fill; None where nothing tells."""
    count: int = 1
    """How many questions, products or parameters it is about."""
    is_estimate: bool = False
    domain: str | None = None
    category: str | None = None
    parameter: str | None = None
    question: str | None = None


def next_actions(summary: Summary, backlog: Backlog, proposals: Proposals) -> list[Action]:
    """The best first; but without products or a crawled source nothing can be filled, so those lead."""
    fills, sources = summary.fills, summary.sources
    first = [Action("import")] * (not fills) + [Action("source")] * (not sources)
    uncrawled = [Action("crawl", domain=domain) for domain, is_crawled in sources.items() if not is_crawled][:1]
    if not fills or not any(sources.values()):
        return first + uncrawled
    counted = [*_questions(backlog.questions), *_repairs(summary, backlog), *_proposals(proposals), *_unmatched(fills)]
    return [*sorted(counted, key=lambda each: -(each.values or 0)), *uncrawled, *_gap(fills)]


def _questions(questions: Sequence[Question]) -> Iterator[Action]:
    """The one that most values wait on."""
    if questions:
        best = questions[0]
        key = (best.item or best).id
        yield Action("question", best.shop_values, len(questions), parameter=best.parameter, question=key)


def _repairs(summary: Summary, backlog: Backlog) -> Iterator[Action]:
    for alert in summary.news.alerts:
        if missed := backlog.missed.get(alert.id):
            yield Action("repair", missed, domain=alert.domain, parameter=alert.parameter)


def _unmatched(fills: Sequence[Fill]) -> Iterator[Action]:
    """A product would gain what the sources give its category's other products, but no more than the category lacks."""
    if count := sum(each.sourceless for each in fills):
        usual = sum(each.found for each in fills) / max(sum(each.products for each in fills) - count, 1)
        yield Action("unmatched", round(sum(_gain(each, usual) for each in fills)) or None, count, is_estimate=True)


def _gain(fill: Fill, usual: float) -> float:
    if sourced := fill.products - fill.sourceless:
        return min(fill.sourceless * fill.found / sourced, fill.possible - fill.values)
    return fill.sourceless * usual


def _proposals(found: Proposals) -> Iterator[Action]:
    """Of a large shop they have seen only a sample."""
    if found.advised:
        values = sum(each.products for each in found.advised) * found.stored / max(found.read, 1)
        yield Action("proposals", round(values), len(found.advised), is_estimate=found.read < found.stored)


def _gap(fills: Sequence[Fill]) -> Iterator[Action]:
    """The parameter that most products lack although they have a source. Nothing tells whether it prints the value."""
    gaps = [
        (each.products - each.sourceless - count, each, key) for each in fills for key, count in each.filled.items()
    ]
    if widest := max((each for each in gaps if each[0] > 0), key=lambda each: each[0], default=None):
        _, fill, key = widest
        yield Action("gap", None, fill.products - fill.filled[key], category=fill.category, parameter=key)
