"""Fits a model, and calibrates it on sites that it was not fitted on."""

import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from shopcrawl.extraction.trained.model import FORMAT, WEIGHTS, Features, Model, Tree

SEED = 0
_DIGITS = 4


@dataclass(frozen=True)
class Example:
    features: Features
    right: bool
    site: str
    """Examples of one site are left out together."""
    choice: Hashable | None = None
    """Equal for rivals, such as the prices of one page. None for an example that stands alone."""
    weight: float = 1.0


@dataclass(frozen=True)
class Recipe:
    trees: int = 120
    depth: int = 4
    rate: float = 0.1
    leaf: int = 10
    """The fewest examples in a leaf."""
    linear: float = 0.0
    """The share of a logistic regression in the score; the trees have the rest."""
    looseness: float = 1.0
    """The regression's C."""
    signs: Mapping[str, int] = field(default_factory=dict)
    """1 for a feature that can only speak in favour, -1 for one that can only speak against."""
    fewest_sites: int = 5
    """A feature that fewer sites have is left out."""
    equal_sites: bool = True
    """Whether every site weighs the same, however many pages it has."""
    folds: int = 5


@dataclass(frozen=True)
class Training:
    model: Model
    """Fitted on all the examples."""
    without: Mapping[str, Model]
    """For each site, a model fitted without it."""
    scores: Sequence[float]
    """For each example, its score by the model fitted without its site."""


def train(examples: Sequence[Example], recipe: Recipe) -> Training:
    sites = sorted({each.site for each in examples})
    random.Random(SEED).shuffle(sites)
    folds = [set(sites[start :: recipe.folds]) for start in range(min(recipe.folds, len(sites)))]
    fitted = [fit([each for each in examples if each.site not in fold], recipe) for fold in folds]
    fold_of = {site: index for index, fold in enumerate(folds) for site in fold}
    scores = [fitted[fold_of[each.site]].score(each.features) for each in examples]
    slope, shift = _calibration(examples, scores, _weights(examples, recipe))
    fitted = [_scaled(model, slope, shift) for model in fitted]
    return Training(
        _scaled(fit(examples, recipe), slope, shift),
        {site: fitted[index] for site, index in fold_of.items()},
        [slope * score + shift for score in scores],
    )


def fit(examples: Sequence[Example], recipe: Recipe) -> Model:
    """With no calibration."""
    names = _common_features(examples, recipe.fewest_sites)
    table = DictVectorizer(sparse=False).fit([dict.fromkeys(names, 0.0)]).transform([e.features for e in examples])
    right, weights = [each.right for each in examples], _weights(examples, recipe)
    parts = []
    # More threads only slow so small a job, and could change the sums' order.
    with threadpool_limits(1):
        if recipe.linear > 0:
            parts.append(_scaled(_regression(table, right, weights, names, recipe), recipe.linear))
        if recipe.linear < 1:
            parts.append(_scaled(_boosted(table, right, weights, names, recipe), 1 - recipe.linear))
    return Model(sum(part.bias for part in parts), parts[0].weights, parts[-1].trees)


def save(model: Model, name: str, folder: Path = WEIGHTS) -> Path:
    """A tree on each line. The version is a digest of the weights."""
    weights = json.dumps(dict(sorted(model.weights.items())), ensure_ascii=False, indent=0)
    trees = ",\n".join(json.dumps(tree, ensure_ascii=False, separators=(",", ":")) for tree in model.trees)
    body = f'"bias": {model.bias},\n"weights": {weights},\n"trees": [\n{trees}\n]'
    version = hashlib.sha256(body.encode()).hexdigest()[:12]
    path = folder / f"{name}.json"
    path.write_text(f'{{"format": {FORMAT}, "version": "{version}",\n{body}}}\n', "utf-8")
    return path


def _common_features(examples: Sequence[Example], fewest_sites: int) -> list[str]:
    sites = defaultdict(set)
    for each in examples:
        for name, value in each.features.items():
            if value:
                sites[name].add(each.site)
    return sorted(name for name, having in sites.items() if len(having) >= fewest_sites)


def _choices(examples: Sequence[Example]) -> list[Hashable]:
    return [
        (each.site, index) if each.choice is None else (each.site, None, each.choice)
        for index, each in enumerate(examples)
    ]


def _weights(examples: Sequence[Example], recipe: Recipe) -> Any:
    choices = Counter(site for site, _ in {(e.site, c) for e, c in zip(examples, _choices(examples), strict=True)})
    weights = np.array([each.weight / (choices[each.site] if recipe.equal_sites else 1) for each in examples])
    return weights / weights.mean()


def _regression(table: Any, right: list[bool], weights: Any, names: list[str], recipe: Recipe) -> Model:
    scale = np.abs(table).max(axis=0)
    signs, kept = np.array([recipe.signs.get(name, 0) for name in names]), np.ones(len(names))
    while True:
        fitted = LogisticRegression(C=recipe.looseness, max_iter=500).fit(table * kept / scale, right, weights)
        # A feature that gets the wrong sign only offsets a similar one, and would mislead on other sites.
        if not (contrary := fitted.coef_[0] * signs < 0).any():
            break
        kept[contrary] = 0
    return Model(float(fitted.intercept_[0]), dict(zip(names, map(float, fitted.coef_[0] / scale), strict=True)), [])


def _boosted(table: Any, right: list[bool], weights: Any, names: list[str], recipe: Recipe) -> Model:
    fitted = HistGradientBoostingClassifier(
        max_iter=recipe.trees,
        max_depth=recipe.depth,
        learning_rate=recipe.rate,
        min_samples_leaf=recipe.leaf,
        l2_regularization=1.0,
        max_features=0.5,
        max_bins=64,
        monotonic_cst=[recipe.signs.get(name, 0) for name in names],
        early_stopping=False,
        random_state=SEED,
    ).fit(table, right, sample_weight=weights)
    # The library keeps its trees private, so the copy is checked against it.
    trees = [_tree(predictor.nodes, 0, names) for (predictor,) in fitted._predictors]
    model = Model(float(fitted._baseline_prediction.item()), {}, trees)
    copied = [model.score(dict(zip(names, row, strict=True))) for row in table[:50]]
    np.testing.assert_allclose(copied, fitted.decision_function(table[:50]), atol=1e-6)
    return model


def _tree(nodes: Any, index: int, names: list[str]) -> Tree:
    node = nodes[index]
    if node["is_leaf"]:
        return float(node["value"])
    sides = [_tree(nodes, node[side], names) for side in ("left", "right")]
    means = [side[4] if isinstance(side, list) else side for side in sides]
    mean = np.average(means, weights=[nodes[node[side]]["count"] for side in ("left", "right")])
    return [names[node["feature_idx"]], float(node["num_threshold"]), *sides, float(mean)]


def _scaled(model: Model, slope: float, shift: float = 0.0) -> Model:
    def scaled(tree: Tree) -> Tree:
        if isinstance(tree, list):
            return [tree[0], tree[1], *map(scaled, tree[2:])]
        return round(slope * tree, _DIGITS)

    weights = {name: float(f"{slope * weight:.{_DIGITS}g}") for name, weight in model.weights.items()}
    return Model(round(slope * model.bias + shift, _DIGITS), weights, [scaled(tree) for tree in model.trees])


def _calibration(examples: Sequence[Example], scores: Sequence[float], weights: Any) -> tuple[float, float]:
    """The slope and shift with which `shares` of the scores gives most to what is right, "none" included."""
    numbers: dict[Hashable, int] = {}
    choice = np.array([numbers.setdefault(each, len(numbers)) for each in _choices(examples)])
    right, raw = np.array([each.right for each in examples]), np.array(scores)
    has_none = np.bincount(choice, right) == 0
    weight = np.bincount(choice, weights) / np.bincount(choice)

    def loss(line: Any) -> float:
        odds = np.exp(np.clip(line[0] * raw + line[1], -40, 40))
        won = np.bincount(choice, odds * right) + has_none
        return float(np.average(np.log1p(np.bincount(choice, odds)) - np.log(won), weights=weight))

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(0.1, 3.0), (-10.0, 10.0)]).x
    return float(slope), float(shift)
