"""How much better than by chance a reading agrees with the known values.

The evidence is a likelihood ratio, in bits. Either the row repeats the known value but for a few errors, or it has
nothing to do with it, and then agrees as often as its value is common. So a constant column gains nothing.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import Meaning

FEWEST = 3
"""What fewer products show is not tried."""
NEEDED_BITS = 8
"""After paying for the readings that were tried: chance gives this much less than once in 256 times."""
_REPEATED = 0.85
"""How often the right row is expected to repeat the known value. Sources and shops err too."""
_LEAST_AGREEMENT = 0.8
_LEAST_BEYOND_CHANCE = 0.6
_ERROR_WEIGHT = 3
_MOST_FOR_WRONG = 0.4
"""A label that agrees more often is that of an unreliable source, which is for settling to weigh."""


class Known(NamedTuple):
    """What others say of one product's value: several meanings where equally many sources differ."""

    meanings: tuple[Meaning, ...]
    sources: frozenset[str]
    is_firm: bool
    """Whether it is the shop's own, a person's, or that of two sources."""

    def confirms(self, meaning: Meaning) -> bool:
        return meaning in self.meanings or (meaning.is_measured and any(map(meaning.is_like, self.meanings)))


Texts = tuple[str, ...]
Cell = tuple[Texts, Known]
"""What an item prints under a label, and what is known of its product."""
Trial = tuple[Meaning, Known]


@dataclass(frozen=True)
class Evidence:
    compared: int
    agreed: int
    by_chance: float
    """How many would agree if the values were shuffled."""
    bits: float
    """Less what the search for this reading has cost."""
    sources: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """The sources without which it would not be proven."""

    @property
    def is_proof(self) -> bool:
        beyond = self.agreed - self.by_chance >= _LEAST_BEYOND_CHANCE * (self.compared - self.by_chance)
        return self.bits >= NEEDED_BITS and self.agreed >= _LEAST_AGREEMENT * self.compared and beyond

    @property
    def worth(self) -> float:
        return self.agreed - _ERROR_WEIGHT * (self.compared - self.agreed)


@dataclass(frozen=True)
class Proof:
    lesson: Lesson
    evidence: Evidence
    cost: float = 0
    """The bits that were paid for choosing this reading of the column."""

    @property
    def merit(self) -> tuple[float, float]:
        """A more elaborate reading has to be right on more products."""
        return self.evidence.worth - self.cost / 2, self.evidence.bits


class Chance:
    """How often a value is the known one among some products."""

    def __init__(self, known: Sequence[Known]) -> None:
        self._counts, self._total = Counter(each.meanings for each in known), len(known)
        self._shares: dict[Meaning, float] = {}

    def __call__(self, meaning: Meaning) -> float:
        if meaning not in self._shares:
            alike = (count for known, count in self._counts.items() if any(map(meaning.is_like, known)))
            self._shares[meaning] = sum(alike) / self._total
        return self._shares[meaning]


def weigh(trials: Sequence[Trial], cost: float, chance: Chance | None = None) -> Evidence:
    """`cost` is the logarithm of how many such readings were tried."""
    chance = chance or Chance([known for _, known in trials])
    agreed, bits, alone = 0, -cost, dict[str, float]()
    for meaning, known in trials:
        if not known.confirms(meaning):
            bits += log2(1 - _REPEATED)
            continue
        gain = log2(1 - _REPEATED + _REPEATED / chance(meaning))
        agreed, bits = agreed + 1, bits + gain
        for source in known.sources:
            alone[source] = alone.get(source, 0) + gain * (len(known.sources) == 1)
    needs = tuple(sorted(source for source, gain in alone.items() if bits - gain < NEEDED_BITS))
    return Evidence(len(trials), agreed, sum(chance(each) for each, _ in trials), bits, tuple(sorted(alone)), needs)


def refutation(trials: Sequence[Trial]) -> Evidence | None:
    """The evidence that a reading is wrong, if it is enough. One other source is not believed over this one."""
    firm = [(meaning, known) for meaning, known in trials if known.is_firm]
    agreed = sum(known.confirms(meaning) for meaning, known in firm)
    # A wrong label is taken to agree on half of the products at most.
    bits = agreed * log2(0.5 / _REPEATED) + (len(firm) - agreed) * log2(0.5 / (1 - _REPEATED))
    if bits < NEEDED_BITS or agreed > _MOST_FOR_WRONG * len(firm):
        return None
    sources = sorted({source for _, known in firm for source in known.sources})
    return Evidence(len(firm), agreed, weigh(firm, 0).by_chance, bits, tuple(sources))
