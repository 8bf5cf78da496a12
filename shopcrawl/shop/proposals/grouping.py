"""Joins the columns that mean one thing: by the vocabulary, by spelling, and by values that agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from shopcrawl.base.locales import fold
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.values import dimension_of
from shopcrawl.extraction.vocabulary.meanings import Sense
from shopcrawl.shop.proposals.columns import Column
from shopcrawl.shop.proposals.guessing import Sample, guessed_parameter, reading_of
from shopcrawl.shop.proposals.model import Item

_MOST_COMPARED = 150
_AGREEING = 0.9
_FEWEST_TELLING = 4
"""Products that must agree on something else than the commonest value, which chance would give."""
_FEWEST_DISTINCT = 3


@dataclass(eq=False)
class Group:
    sense: Sense | None
    columns: list[Column]

    @property
    def cells(self) -> Iterator[tuple[Item, Sample]]:
        return (cell for column in self.columns for cell in column.cells)

    @property
    def samples(self) -> list[Sample]:
        return [sample for column in self.columns for sample in column.samples]

    @property
    def sources(self) -> set[str | None]:
        return {column.domain for column in self.columns}


def groups_of(columns: Sequence[Column]) -> list[Group]:
    groups: dict[object, Group] = {}
    for column in sorted(columns, key=lambda each: -len(each.cells)):
        key = column.sense or spelling_of(column.full_name).key
        groups.setdefault(key, Group(column.sense, [])).columns.append(column)
    merged: dict[Group, Group] = {}
    for unknown, other in _agreeing(list(groups.values())):
        while other in merged:
            other = merged[other]
        # One source does not print one thing twice, and a square's width is still not its height.
        if unknown not in merged and unknown is not other and unknown.sources.isdisjoint(other.sources):
            other.columns += unknown.columns
            merged[unknown] = other
    return [each for each in groups.values() if each not in merged]


def _agreeing(groups: list[Group]) -> list[tuple[Group, Group]]:
    """Each group that the vocabulary does not know, with another that says the same of the same products."""
    pairs = dict.fromkeys((item.product, item.domain) for group in groups for item, _ in group.cells)
    sources = Counter(product for product, _ in pairs if product)
    compared = {product for product, count in sources.most_common(_MOST_COMPARED) if count > 1}
    units: dict[str, str] = {}
    said = {group: _contents(group, compared, units) for group in groups}
    sayers = defaultdict(list)
    for group, contents in said.items():
        for pair in contents.items() if len(set(contents.values())) >= _FEWEST_DISTINCT else ():
            sayers[pair].append(group)
    agreed: dict[tuple[Group, Group], Counter[object]] = defaultdict(Counter)
    for (_, content), saying in sayers.items():
        for one, other in permutations(saying, 2):
            if not one.sense and one.sources.isdisjoint(other.sources):
                agreed[one, other][content] += 1
    found = [
        (one, other)
        for (one, other), counts in sorted(agreed.items(), key=lambda pair: -pair[1].total())
        if counts.total() >= _AGREEING * len(said[one].keys() & said[other].keys())
        and counts.total() - max(counts.values()) >= _FEWEST_TELLING
        and len(counts) >= _FEWEST_DISTINCT
    ]
    meanings = Counter(one for one, other in found if other.sense)
    return [(one, other) for one, other in found if meanings[one] == bool(other.sense)]


def _contents(group: Group, products: set[int], units: dict[str, str]) -> dict[int, object]:
    """Its value for each product, in the one unit that `units` keeps for each dimension."""
    cells = {item.product: sample for item, sample in group.cells if item.product and item.product in products}
    if len(cells) <= _FEWEST_TELLING:
        return {}
    parameter = guessed_parameter("", list(cells.values()))
    if unit := parameter.unit and units.setdefault(dimension_of(parameter.unit), parameter.unit):
        parameter = parameter.model_copy(update={"unit": unit})
    readings = ((product, reading_of(parameter, sample)) for product, sample in cells.items())
    return {
        product: (unit, *(f"{float(number):.3g}" for number in read.numbers))
        if read.numbers
        else fold(read.value or "")
        for product, read in readings
        if read
    }
