"""Joins the columns that mean one thing: by the vocabulary, by spelling, and by values that agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from shopcrawl.base.locales import fold
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.values import ValueType, dimension_of
from shopcrawl.extraction.vocabulary.meanings import Sense
from shopcrawl.shop.proposals.columns import Column
from shopcrawl.shop.proposals.guessing import Sample, guessed_parameter, reading_of
from shopcrawl.shop.proposals.model import Item

_MOST_COMPARED = 400
_AGREEING = 0.9
_FEWEST_TELLING = 4
"""Products that must agree on something else than the commonest value, which chance would give."""
_FEWEST_DISTINCT = 3


@dataclass(eq=False)
class Group:
    sense: Sense | None
    columns: list[Column]
    known: str | None = None
    """The key of the parameter that it is a further name of."""
    echoes: "Group | None" = None
    """A group that stands beside it on the same pages, with the same values."""

    @property
    def pages(self) -> set[object]:
        return {item.url or item.product for item, _ in self.cells}

    def stands_beside(self, other: "Group") -> bool:
        """A page does not print one thing twice, and a square's width is still not its height."""
        one, two = self.pages, other.pages
        return len(one & two) > (1 - _AGREEING) * min(len(one), len(two))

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
    """Of the columns that no parameter has. Those that one has may show what the others are."""
    groups: dict[object, Group] = {}
    for column in sorted(columns, key=lambda each: -len(each.cells)):
        known = column.known[0] if column.known else None
        key = (known,) if known else column.sense or spelling_of(column.full_name).key
        groups.setdefault(key, Group(None if known else column.sense, [], known)).columns.append(column)
    every = list(groups.values())
    merged: dict[Group, Group] = {}
    for unknown, other in (*_worded_alike(every), *(agreeing := _agreeing(every))):
        while other in merged:
            other = merged[other]
        if unknown in merged or unknown is other:
            continue
        if not unknown.stands_beside(other):
            other.columns += unknown.columns
            merged[unknown] = other
        elif (unknown, other) in agreeing and other.echoes is not unknown:
            unknown.echoes = unknown.echoes or other
    left = [each for each in every if each not in merged]
    for group in left:
        group.columns = [each for each in group.columns if not each.known]
        while group.echoes in merged:
            group.echoes = merged[group.echoes]
    return [each for each in left if each.columns]


def _is_unknown(group: Group) -> bool:
    return not group.sense and not group.known


def _worded_alike(groups: list[Group]) -> Iterator[tuple[Group, Group]]:
    """Each unknown group with another whose label has the same words, in any order and with any endings."""
    first: dict[frozenset[str], Group] = {}
    for group in sorted(groups, key=_is_unknown):
        for stems in dict.fromkeys(spelling_of(each.full_name).stems for each in group.columns):
            other = first.setdefault(stems, group)
            if other is not group and _is_unknown(group) and _measure(group) == _measure(other):
                yield group, other


def _measure(group: Group) -> tuple[bool, str | None]:
    guessed = guessed_parameter("", group.samples)
    return guessed.type is ValueType.BOOLEAN, guessed.unit and dimension_of(guessed.unit)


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
            if _is_unknown(one):
                agreed[one, other][content] += 1
    found = [
        (one, other)
        for (one, other), counts in sorted(agreed.items(), key=lambda pair: -pair[1].total())
        if counts.total() >= _AGREEING * len(said[one].keys() & said[other].keys())
        and counts.total() - max(counts.values()) >= _FEWEST_TELLING
        and len(counts) >= _FEWEST_DISTINCT
    ]
    # Where it agrees with several meanings, nothing tells which it has; unless the catalog has one of them.
    known = Counter(one for one, other in found if other.known)
    meant = Counter(one for one, other in found if other.sense)
    return [
        (one, other)
        for one, other in sorted(found, key=lambda pair: len(pair[0].pages))
        if (known[one] == bool(other.known) and (other.known or meant[one] == bool(other.sense)))
    ]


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
