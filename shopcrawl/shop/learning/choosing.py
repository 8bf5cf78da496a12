"""Chooses among a site's proven readings of one parameter, by the products on which they differ."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import sqrt

from shopcrawl.extraction.lessons.reading import Meaning, Reader
from shopcrawl.shop.learning.columns import Column, Example
from shopcrawl.shop.learning.evidence import FEWEST, Known, Proof

_MOST_DIFFERING = 0.2
"""Two readings that differ on a larger share of the products are not of one thing."""
_CLOSE_MERIT = 1


@dataclass(frozen=True)
class Candidate:
    proof: Proof
    readings: dict[Example, Meaning]


class Chooser:
    def __init__(self, reader: Reader, known: Mapping[Example, Known]) -> None:
        self._reader, self._known = reader, known

    def chosen(self, proofs: Mapping[Column, list[Proof]]) -> tuple[list[Candidate], list[Candidate]]:
        """Those that are taken, the best first, and those that another has shown to be something else."""
        own = filter(None, (self._best_of(column, each) for column, each in proofs.items()))
        candidates = sorted(own, key=lambda each: each.proof.merit, reverse=True)
        beaten = [each for each in candidates if any(self._displaces(other, each) for other in candidates)]
        rest = [each for each in candidates if not any(each is other for other in beaten)]
        taken = [each for each in rest if not any(self._is_other_thing(each, other) for other in rest)]
        return [_fallback(each) if any(self._beats(other, each) for other in taken) else each for each in taken], beaten

    def _best_of(self, column: Column, proofs: list[Proof]) -> Candidate | None:
        """None where another part of the row fits as well, and nothing tells which is meant."""
        best = self._candidate(column, proofs[0])
        close = (each for each in proofs[1:] if each.merit[0] > best.proof.merit[0] - _CLOSE_MERIT)
        rivals = (self._candidate(column, each) for each in close)
        return (
            None if any(self._is_other_thing(best, each) and not self._beats(best, each) for each in rivals) else best
        )

    def _candidate(self, column: Column, proof: Proof) -> Candidate:
        """It does not hold in a category where it is mostly wrong."""
        readings, outcomes = column.readings(self._reader, proof.lesson), defaultdict(list)
        for example, meaning in readings.items():
            if example.category and (known := self._known.get(example)):
                outcomes[example.category].append(known.confirms(meaning))
        wrong = [key for key, each in outcomes.items() if each.count(False) >= max(FEWEST, len(each) / 2)]
        proof = replace(proof, lesson=proof.lesson.but(not_in=tuple(sorted(wrong))))
        return Candidate(proof, {key: each for key, each in readings.items() if key.category not in wrong})

    def _displaces(self, one: Candidate, other: Candidate) -> bool:
        return self._is_other_thing(one, other) and self._beats(one, other)

    def _is_other_thing(self, one: Candidate, other: Candidate) -> bool:
        differing = len(_differing(one, other))
        return differing > max(1, _MOST_DIFFERING * len(one.readings.keys() & other.readings.keys()))

    def _beats(self, one: Candidate, other: Candidate) -> bool:
        """A sign test, on the products where the two differ and the value is known."""
        decided = {each.product: (each, self._known[each]) for each in _differing(one, other) if each in self._known}
        wins, losses = (
            sum(known.confirms(side.readings[each]) for each, known in decided.values()) for side in (one, other)
        )
        return wins - losses >= max(2, sqrt(2 * (wins + losses)))


def _differing(one: Candidate, other: Candidate) -> list[Example]:
    return [
        key for key, each in one.readings.items() if key in other.readings and not each.is_like(other.readings[key])
    ]


def _fallback(candidate: Candidate) -> Candidate:
    return replace(candidate, proof=replace(candidate.proof, lesson=candidate.proof.lesson.but(fallback=True)))
