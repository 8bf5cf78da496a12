"""Joins all that a page says for one value into a candidate."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.page.places import place_of
from shopcrawl.extraction.trained import Candidate, Features, Pool

_NO_LETTER = re.compile(r"[\W_]")
_MOST_VALUES = 25
_LEAST_RIVAL = 0.05
_METHODS = {"markup": "markup", "meta": "markup", "stray": "markup", "data": "data", "source": "data"}


@dataclass(frozen=True)
class Witness:
    """One place that gives a value."""

    text: str
    source: str
    """The kind of place, which is also a feature. Its first word tells the method: `markup_offer` is markup."""
    where: Node | str = ""
    """The element, or the key in markup or data."""
    label: str | None = None
    features: Features = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"{self.source}:{self.where if isinstance(self.where, str) else place_of(self.where)}"


@remembered
def key_of(text: str) -> str:
    """Equal for the spellings of one value."""
    return _NO_LETTER.sub("", fold(text)).lstrip("0")


def candidates_of(witnesses: Iterable[Witness], describe: Callable[[str, Features], Features]) -> list[Candidate]:
    """One for each value, with its first witness's spelling and place. `describe` adds the features of the value.

    The plainest witnesses must come first.
    """
    groups: dict[str, list[Witness]] = {}
    for each in witnesses:
        if (key := key_of(each.text)) and (key in groups or len(groups) < _MOST_VALUES):
            groups.setdefault(key, []).append(each)
    keys, sources = list(groups), [group[0].source for group in groups.values()]
    found = []
    for number, (key, group) in enumerate(groups.items()):
        among = {
            "later": number > 0,
            "later_of_kind": sources[number] in sources[:number],
            "respells": number > 0 and (key in keys[0] or keys[0] in key),
            "crowd": math.log(sources.count(sources[number])),
        }
        found.append(_candidate(group, among, describe))
    return found


def confirming(hinted: Iterable[Witness], stated: Iterable[Witness]) -> list[Witness]:
    """Beside a label or the markup, a hint can confirm a value but has no chance with one of its own."""
    keys = {key_of(each.text) for each in stated}
    return [replace(each, source="hinted", features={}) for each in hinted if key_of(each.text) in keys]


def has_rival(pools: Sequence[Pool]) -> bool:
    return len(pools) > 1 and pools[1].share >= _LEAST_RIVAL


def _candidate(group: list[Witness], among: Features, describe: Callable[[str, Features], Features]) -> Candidate:
    first, features = group[0], dict(among)
    # Of each kind of place, the first witness speaks.
    for source, witness in {each.source: each for each in reversed(group)}.items():
        features |= {source: 1.0, **witness.features}
    features |= describe(first.text, features)
    method = _METHODS.get(first.source.partition("_")[0], "page")
    finding = Finding(first.text, 1.0, method, label=first.label)
    return Candidate(finding, {name: float(value) for name, value in features.items() if value}, first.place)
