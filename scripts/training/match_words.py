"""Counts how much each word of products' names tells, for `scripts.training.matches`."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from scripts.training.corpus import Case
from shopcrawl.extraction.comparing import describe
from shopcrawl.extraction.comparing.codes import ABSENT, AT_END, standing
from shopcrawl.extraction.comparing.vocabulary import COUNTS, RAREST_COUNTED, Vocabulary, shape_of

Counted = dict[str, list[int]]
_FEWEST_PRODUCTS = 4
_PRIOR_PRODUCTS = 3
_USUALLY_KEPT, _USUALLY_BORROWED = 0.6, 0.39
_SIMILAR = 0.45
"""Two products that share fewer of their words teach nothing about what tells similar ones apart."""
_LOG_OF_RAREST = 7.5


class _Sighting(NamedTuple):
    product: str
    word: str
    shape: str
    is_shared: bool


class WordCounter:
    def __init__(self, cases: Sequence[Case]) -> None:
        self.products = products_of(cases)
        blank = Vocabulary({})
        self._named = {name: describe({"name": name}, blank) for name in self.products}
        self._sightings = {case["id"]: self._sighted(case) for case in cases}

    def count(self, cases: Sequence[Case]) -> Counted:
        """As `Vocabulary` takes it. Every product counts once, however many pairs it is in."""
        rarity = self._rarity(cases)
        seen = defaultdict(list)
        for case in cases:
            for each in self._sightings[case["id"]]:
                seen[each.word if each.word in rarity else each.shape, case["same"], each.product].append(
                    each.is_shared
                )
        rates = defaultdict(list)
        for (key, same, _), shared in seen.items():
            rates[key, same].append(fmean(shared))
        counted = {}
        for key in sorted({key for key, _ in rates} | rarity.keys()):
            kept = fmean(rates[key, True] + [_USUALLY_KEPT] * _PRIOR_PRODUCTS)
            borrowed = fmean(rates[key, False] + [kept * _USUALLY_BORROWED / _USUALLY_KEPT] * _PRIOR_PRODUCTS)
            counted[key] = [min(99, max(1, round(100 * each))) for each in (rarity.get(key, 1), kept, borrowed)]
        return counted

    def _rarity(self, cases: Sequence[Case]) -> dict[str, float]:
        """In the set where the word is commonest, so that a small set's language does not seem rare."""
        having: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        sizes = defaultdict(set)
        for source, name in {(case["set"], name) for case in cases for name in _names(case)}:
            sizes[source].add(self.products[name])
            for word in (*self._named[name].words, *self._named[name].codes):
                having[word.meaning][source].add(self.products[name])
        shares = {
            word: max(len(products) / len(sizes[source]) for source, products in sources.items())
            for word, sources in having.items()
            if sum(map(len, sources.values())) >= _FEWEST_PRODUCTS
        }
        return {word: min(RAREST_COUNTED, -math.log(share) / _LOG_OF_RAREST) for word, share in shares.items()}

    def _sighted(self, case: Case) -> list[_Sighting]:
        found = []
        for own, other in (_names(case), _names(case)[::-1]):
            meanings = {word.meaning for word in self._named[other].words}
            for word in self._named[own].words:
                # A short word stands inside others by chance.
                is_within = standing(word.text, self._named[other]) > (AT_END if len(word.text) < 4 else ABSENT)
                shape = shape_of(word.text, word.kind)
                found.append(_Sighting(self.products[own], word.meaning, shape, word.meaning in meanings or is_within))
        return found if case["same"] or sum(each.is_shared for each in found) >= _SIMILAR * len(found) else []


def products_of(cases: Sequence[Case]) -> dict[str, str]:
    """By an offer's name, one name for all offers that the pairs show to be of the same product."""
    leaders: dict[str, str] = {}

    def leader_of(name: str) -> str:
        while leaders.setdefault(name, name) != name:
            name = leaders[name]
        return name

    for case in cases:
        first, second = sorted(map(leader_of, _names(case)))
        if case["same"]:
            leaders[second] = first
    return {name: leader_of(name) for name in leaders}


def save_words(counted: Mapping[str, list[int]]) -> None:
    lines = (f"{json.dumps(word, ensure_ascii=False)}: {json.dumps(each)}" for word, each in counted.items())
    COUNTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _names(case: Case) -> tuple[str, str]:
    return case["left"]["name"], case["right"]["name"]
