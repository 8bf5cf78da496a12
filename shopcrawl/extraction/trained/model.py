"""A model is a bias, a weight for each feature, and boosted trees. Their sum is the calibrated log of the odds."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FORMAT = 1
WEIGHTS = Path(__file__).parent / "weights"

Features = Mapping[str, float]
"""By name. One that is left out is 0."""
Tree = Any
"""A leaf's number, or [feature, threshold, the tree up to the threshold, the tree above it, the mean of its leaves]."""


@dataclass(frozen=True)
class Model:
    bias: float
    weights: Mapping[str, float]
    trees: Sequence[Tree]

    @classmethod
    def read(cls, path: Path) -> "Model":
        stored = json.loads(path.read_text("utf-8"))
        if stored["format"] != FORMAT:
            raise ValueError(f"{path} has weights of format {stored['format']}, not {FORMAT}")
        return cls(stored["bias"], stored["weights"], stored["trees"])

    def score(self, features: Features) -> float:
        """The log of the odds."""
        total, value_of, weights = self.bias, features.get, self.weights
        for name, value in features.items():
            if name in weights:
                total += weights[name] * value
        for node in self.trees:
            while type(node) is list:
                node = node[2] if value_of(node[0], 0.0) <= node[1] else node[3]
            total += node
        return float(total)

    def probability(self, features: Features) -> float:
        return shares([self.score(features)])[0]

    def why(self, features: Features) -> dict[str, float]:
        """How far each feature moved the score, the most in favour first."""
        moved = defaultdict(float, {name: self.weights.get(name, 0.0) * value for name, value in features.items()})
        for node in self.trees:
            while type(node) is list:
                child = node[2] if features.get(node[0], 0.0) <= node[1] else node[3]
                moved[node[0]] += (child[4] if type(child) is list else child) - node[4]
                node = child
        return {name: by for name, by in sorted(moved.items(), key=lambda each: -each[1]) if by}


def shares(scores: Sequence[float]) -> list[float]:
    """The probability of each rival, where at most one is right. What is left to 1 belongs to "none"."""
    top = max([0.0, *scores])
    odds = [math.exp(score - top) for score in scores]
    total = math.exp(-top) + sum(odds)
    return [each / total for each in odds]


@cache
def trained(name: str) -> Model:
    return Model.read(WEIGHTS / f"{name}.json")
