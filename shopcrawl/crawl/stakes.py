"""What each stored page holds that an outage could take away."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum

from shopcrawl.extraction.findings import Kind

_SAMPLED = 200


class Stake(IntEnum):
    NOTHING = 0
    """No page is stored, or it has gone or redirects."""
    PAGE = 1
    EVENTS = 2
    """Events that are still to come."""
    PRODUCT = 3


class Stakes:
    def __init__(self) -> None:
        self._by_hash: dict[int, Stake] = {}
        self._samples: dict[Stake, list[str]] = {stake: [] for stake in Stake}
        self._random = random.Random(0)
        self.counts: Counter[Stake] = Counter()

    def remember(self, present: Iterable[tuple[str, Kind]], with_events: Iterable[str]) -> None:
        events = set(with_events)
        for url, kind in present:
            stake = Stake.PRODUCT if kind is Kind.PRODUCT else Stake.EVENTS if url in events else Stake.PAGE
            self._by_hash[hash(url)] = stake
            self.counts[stake] += 1
            self._sample(url, stake)
        for sample in self._samples.values():
            self._random.shuffle(sample)

    def of(self, url: str) -> Stake:
        return self._by_hash.get(hash(url), Stake.NOTHING)

    @property
    def highest(self) -> Stake:
        return max(self.counts, default=Stake.NOTHING)

    def examples(self, least: Stake) -> Iterator[str]:
        """Addresses from all over the site, products first."""
        return (url for stake in reversed(Stake) if stake >= least for url in self._samples[stake])

    def _sample(self, url: str, stake: Stake) -> None:
        """Reservoir sampling: each address has the same chance, and few are kept."""
        sample = self._samples[stake]
        if len(sample) < _SAMPLED:
            sample.append(url)
        elif (place := self._random.randrange(self.counts[stake])) < _SAMPLED:
            sample[place] = url
