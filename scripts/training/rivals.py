"""Fits a weight for each feature so that, of the rivals in each choice and "none", the right ones get the most.

With a few hundred sites, this holds on unmet ones better than trees that judge each candidate alone.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from threadpoolctl import threadpool_limits

from scripts.training.fitting import SEED
from shopcrawl.extraction.trained import Features, Model

_FOLDS = 10
_FEWEST_SITES = 5
_LEANING = 0.5
"""The size of a weight whose sign is known, until the examples say otherwise."""


@dataclass(frozen=True)
class Choice:
    rivals: Sequence[Features]
    right: Sequence[bool]
    site: str
    weight: float = 1.0
    is_generated: bool = False
    """A page of our own writing. It is never left out, and does not count in calibration."""


def train_rivals(
    choices: Sequence[Choice], signs: Mapping[str, int], stiffness: float
) -> tuple[Model, dict[str, Model]]:
    """A model fitted on all, and for each site one fitted without it. Every real site weighs the same.

    `signs` is 1 for a feature that can only speak in favour, and -1 for one that can only speak against.
    A greater number says that it speaks that much more, until the examples say otherwise.
    """
    table = _Table([each for each in choices if each.rivals], signs, stiffness)
    sites = sorted({each.site for each in choices if not each.is_generated})
    random.Random(SEED).shuffle(sites)
    with threadpool_limits(1):
        whole = table.fit(set())
        folds = [(set(sites[start::_FOLDS]), table.fit(set(sites[start::_FOLDS]))) for start in range(_FOLDS)]
    return table.model(whole), {site: table.model(weights) for fold, weights in folds for site in fold}


class _Table:
    def __init__(self, choices: Sequence[Choice], signs: Mapping[str, int], stiffness: float) -> None:
        having, totals = defaultdict(set), Counter[str]()
        for each in choices:
            totals[each.site] += each.weight
            for name in {name for rival in each.rivals for name, value in rival.items() if value}:
                having[name].add(each.site)
        self._names = sorted(name for name, sites in having.items() if len(sites) >= _FEWEST_SITES)
        bounds = {1: (0, None), 0: (None, None), -1: (None, 0)}
        self._bounds = [bounds[np.sign(signs.get(name, 0))] for name in self._names]
        self._leaning = np.array([_LEANING * signs.get(name, 0) for name in self._names])
        rows = [rival for each in choices for rival in each.rivals]
        self._rows = DictVectorizer().fit([dict.fromkeys(self._names, 0.0)]).transform(rows)
        self._rows.eliminate_zeros()
        self._choice = np.array([number for number, each in enumerate(choices) for _ in each.rivals])
        self._right = np.array([right for each in choices for right in each.right])
        self._has_none = np.array([not any(each.right) for each in choices])
        self._weights = np.array([each.weight / (1 if each.is_generated else totals[each.site]) for each in choices])
        self._sites, self._stiffness = [each.site for each in choices], stiffness

    def fit(self, left_out: set[str]) -> Any:
        weight = self._weights * np.array([site not in left_out for site in self._sites])

        def loss(weights: Any) -> tuple[float, Any]:
            odds = np.exp(np.clip(self._rows @ weights, -40, 40))
            total = np.bincount(self._choice, odds) + 1
            won = np.bincount(self._choice, odds * self._right) + self._has_none
            slopes = odds * ((weight / total)[self._choice] - self._right * (weight / won)[self._choice])
            away = weights - self._leaning
            penalty = self._stiffness * away @ away / 2
            return penalty - weight @ np.log(won / total), self._rows.T @ slopes + self._stiffness * away

        return minimize(loss, self._leaning, jac=True, bounds=self._bounds, options={"ftol": 1e-8, "maxcor": 30}).x

    def model(self, weights: Any) -> Model:
        rounded = {name: round(float(weight), 3) for name, weight in zip(self._names, weights, strict=True)}
        return Model(0.0, {name: weight for name, weight in rounded.items() if weight}, [])
