"""How often each source is right, learned from the values that several sources give for one product."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log

from shopcrawl.extraction.trained import shares
from shopcrawl.store.shop.ballots import ANY_PARAMETER, Ballot, Camps, Likeness, Pair, Record

OWN, PERSON = "(shop)", "(person)"
"""They vote beside the domains, and no domain has brackets."""
_FIXED = {OWN: 0.95, PERSON: 0.99}
_UNKNOWN = 0.8
"""That of a source with no record. Three such outweigh one, but two do not."""
_BEST, _WORST = 0.98, 0.5
_INERTIA = 10
"""As how many values a source's general record counts beside that for one parameter. Fewer make no record."""
_WRONG_ALIKE = 0.5
"""How often two wrong sources give the same value. It is high, since most errors are a sibling model's value."""
_ROUNDS = 8
_COPIED_PAGE, _COPIED_SITE = Likeness(4, 0.8), Likeness(20, 0.9)
"""The fewest values that both give, and the share of those with the same label and text."""

_Pattern = tuple[str, Camps, frozenset[Pair]]


@dataclass(frozen=True)
class Trust:
    records: Mapping[tuple[str, str], Record] = field(default_factory=dict)
    """By domain and parameter."""
    copies: Mapping[Pair, Likeness] = field(default_factory=dict)
    """The sites that print the same data sheets."""

    def accuracy(self, source: str, key: str) -> float:
        record = self.records.get((source, key)) or self.records.get((source, ANY_PARAMETER))
        return _FIXED.get(source) or (record.accuracy if record else _UNKNOWN)

    def voices(self, camp: Iterable[str], copied: Collection[Pair]) -> list[list[str]]:
        """A camp's sources, with copies of one data sheet together. `copied` are this product's."""
        voices: list[list[str]] = []
        for source in sorted(set(camp)):
            same = [each for each in voices if any((o, source) in copied or (o, source) in self.copies for o in each)]
            voices = [each for each in voices if each not in same]
            voices.append([*(other for each in same for other in each), source])
        return voices

    def chances(self, key: str, camps: Camps, copied: Collection[Pair]) -> list[float]:
        """The probability that each camp is right. What is left to 1 is that none is."""
        return shares([sum(self._weight(voice, key) for voice in self.voices(camp, copied)) for camp in camps])

    def _weight(self, voice: Sequence[str], key: str) -> float:
        accuracy = min(_BEST, max(_WORST, *(self.accuracy(source, key) for source in voice)))
        return log(accuracy / (1 - accuracy) / _WRONG_ALIKE)


def copied_pages(likeness: Mapping[Pair, Likeness]) -> frozenset[Pair]:
    """The sites whose pages about this product are one data sheet."""
    return frozenset(pair for pair, each in likeness.items() if each.reaches(_COPIED_PAGE))


def learn_trust(ballots: Iterable[Ballot]) -> Trust:
    """Works out in turn which values are right and which sources are, until both hold (Dawid and Skene's method)."""
    patterns: Counter[_Pattern] = Counter()
    shared: dict[Pair, float] = defaultdict(float)
    verbatim: dict[Pair, float] = defaultdict(float)
    for ballot in ballots:
        copied = copied_pages(ballot.likeness)
        patterns.update((key, camps, copied) for key, camps in ballot.votes.items())
        for pair, likeness in ballot.likeness.items():
            shared[pair] += likeness.shared
            verbatim[pair] += likeness.shared * likeness.verbatim
    alike = {pair: Likeness(round(count), round(verbatim[pair] / count, 2)) for pair, count in shared.items()}
    trust = Trust({}, {pair: likeness for pair, likeness in alike.items() if likeness.reaches(_COPIED_SITE)})
    # A data sheet that only agrees with its copies proves nothing.
    telling = {
        (key, camps, copied): count
        for (key, camps, copied), count in patterns.items()
        if len(camps) > 1 or len(trust.voices(camps[0], copied)) > 1
    }
    for _ in range(_ROUNDS):
        trust = Trust(_records(trust, telling), trust.copies)
    return trust


def _records(trust: Trust, patterns: Mapping[_Pattern, int]) -> dict[tuple[str, str], Record]:
    checked: Counter[tuple[str, str]] = Counter()
    right: dict[tuple[str, str], float] = defaultdict(float)
    for (key, camps, copied), count in patterns.items():
        for camp, chance in zip(camps, trust.chances(key, camps, copied), strict=True):
            for place in ((source, each) for source in camp if source not in _FIXED for each in (key, ANY_PARAMETER)):
                checked[place] += count
                right[place] += count * chance

    def record(place: tuple[str, str], prior: float) -> Record:
        return Record(checked[place], round((right[place] + _INERTIA * prior) / (checked[place] + _INERTIA), 3))

    known = [place for place, count in checked.items() if count >= _INERTIA]
    general = {source: record((source, key), _UNKNOWN) for source, key in known if key == ANY_PARAMETER}
    return {
        (source, key): general[source] if key == ANY_PARAMETER else record((source, key), general[source].accuracy)
        for source, key in known
    }
