"""Training on examples drawn from a known law gives that law back."""

import math
import random

import pytest

from scripts.training.fitting import Example, Recipe, save, train
from shopcrawl.extraction.trained import Model, shares


def drawn(count=2000):
    chance = random.Random(1)
    for index in range(count):
        size, site = chance.uniform(-2, 2), f"site{index % 20}"
        features = {"size": size, "noise": chance.random(), f"word:{site}": 1.0}
        yield Example(features, chance.random() < 1 / (1 + math.exp(-2 * size)), site)


@pytest.fixture(scope="module")
def training():
    return train(list(drawn()), Recipe(trees=30, depth=2, linear=0.5, signs={"size": 1}))


@pytest.mark.parametrize("size", [-1.5, 0, 0.5, 1.5])
def test_the_probability_is_calibrated(training, size):
    probability = training.model.probability({"size": size, "noise": 0.5})
    assert probability == pytest.approx(1 / (1 + math.exp(-2 * size)), abs=0.08)


def test_a_feature_of_one_site_is_left_out(training):
    assert set(training.model.weights) == {"size", "noise"}


def test_each_example_is_scored_by_a_model_without_its_site(training):
    first = next(drawn())
    assert training.without[first.site] != training.model
    assert training.scores[0] == pytest.approx(training.without[first.site].score(first.features), abs=0.01)


def test_it_says_which_feature_decided(training):
    assert next(iter(training.model.why({"size": 1.8, "noise": 0.5}))) == "size"
    assert list(training.model.why({"size": -1.8, "noise": 0.5}))[-1] == "size"


def test_saved_weights_read_back_and_are_the_same_each_time(training, tmp_path):
    again = train(list(drawn()), Recipe(trees=30, depth=2, linear=0.5, signs={"size": 1}))
    assert Model.read(save(training.model, "one", tmp_path)) == training.model
    assert save(again.model, "two", tmp_path).read_text() == (tmp_path / "one.json").read_text()


def test_rivals_share_the_probability_with_none():
    assert shares([0.0]) == [0.5]
    assert shares([900.0, 900.0]) == [0.5, 0.5]
    assert shares([-900.0]) == [0.0]
    assert shares([]) == []


def test_rivals_are_calibrated_as_one_choice():
    chance, examples = random.Random(2), []
    for page in range(400):
        winner = chance.randrange(4)
        for place in range(3):
            features = {"bold": float(place == winner) + chance.gauss(0, 0.3)}
            examples.append(Example(features, place == winner, f"site{page % 10}", choice=page))
    model = train(examples, Recipe(linear=1)).model
    assert shares([model.score({"bold": bold}) for bold in (1.2, 0, 0)])[0] > 0.9
    assert sum(shares([model.score({"bold": 0})] * 3)) < 0.2
