"""Trains the comparison of two offers: python -m scripts.training.matches CORPUS_FOLDER"""

import json
import math
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from scripts.training.corpus import Case, is_set_aside, read_cases
from scripts.training.fitting import Example, Recipe, save, train
from shopcrawl.extraction.comparing import compare, describe
from shopcrawl.extraction.comparing.codes import standing
from shopcrawl.extraction.comparing.features import pair_features
from shopcrawl.extraction.comparing.vocabulary import COUNTS, USUALLY_KEPT, Vocabulary
from shopcrawl.extraction.trained import shares

FOLDS = 5
_FEWEST_PRODUCTS = 5
_PRIOR_PRODUCTS = 3
_FOR = (
    "found",
    "code_whole",
    "code_anyhow",
    "code_spaced",
    "codes_found",
    "mpn_found",
    "mpn_same",
    "measures_shared",
    "colors_same",
    "price_close",
    "spelled",
    "sorted",
    "nested",
)
_AGAINST = (
    "missing",
    "code_absent",
    "rival",
    "measures_differ",
    "measures_contradict",
    "pack",
    "colors_contradict",
    "mpn_differs",
    "price_gap",
    "sibling_digits",
    "sibling_letters",
    "fits_alone",
)


def products_of(cases: Sequence[Case]) -> dict[str, str]:
    """By an offer's name, one name for all offers that pairs show to be of the same product."""
    leader: dict[str, str] = {}

    def find(name: str) -> str:
        while leader.setdefault(name, name) != name:
            name = leader[name]
        return name

    for case in cases:
        first, second = sorted(find(case[side]["name"]) for side in ("left", "right"))
        if case["same"]:
            leader[second] = first
    return {name: find(name) for name in leader}


def count_words(cases: Sequence[Case], products: dict[str, str], named: dict[str, Any]) -> dict[str, list[int]]:
    """Each word's rarity in the set where it is commonest, and how often a product's other offer keeps it."""
    having: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    sizes: dict[str, set[str]] = defaultdict(set)
    kept: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for source, name in {(case["set"], case[side]["name"]) for case in cases for side in ("left", "right")}:
        sizes[source].add(products[name])
        for word in (*named[name].words, *named[name].codes):
            having[word.meaning][source].add(products[name])
    for case in cases:
        names = case["left"]["name"], case["right"]["name"]
        for own, other in (names, names[::-1]) if case["same"] else ():
            meanings = {word.meaning for word in named[other].words}
            for word in named[own].words:
                is_kept = word.meaning in meanings or standing(word.text, named[other]) > (len(word.text) < 4) * 3
                kept[word.meaning][products[own]].append(is_kept)
    counted = {}
    for word, sources in sorted(having.items()):
        if sum(map(len, sources.values())) >= _FEWEST_PRODUCTS:
            share = max(len(each) / len(sizes[source]) for source, each in sources.items())
            rates = [sum(each) / len(each) for each in kept[word].values()]
            rate = (sum(rates) + _PRIOR_PRODUCTS * USUALLY_KEPT) / (len(rates) + _PRIOR_PRODUCTS)
            counted[word] = [round(100 * min(0.85, -math.log(share) / 7.5)), round(100 * rate)]
    return counted


def examples_of(cases: Sequence[Case]) -> tuple[list[Example], dict[str, list[int]]]:
    """Each case's example has its index as `choice`. Its words are weighed without its own fold."""
    products = products_of(cases)
    blank = Vocabulary({})
    named = {name: describe({"name": name}, blank) for name in products}
    folds = [zlib.crc32(products[case["left"]["name"]].encode()) % FOLDS for case in cases]
    examples = []
    for fold in range(FOLDS):
        others = [case for case, each in zip(cases, folds, strict=True) if each != fold]
        vocabulary = Vocabulary(count_words(others, products, named))
        described: dict[str, Any] = {}
        for index, case in enumerate(cases):
            for way, (left, right, same, weight) in enumerate(_ways(case) if folds[index] == fold else ()):
                for offer in (left, right):
                    if (key := repr(offer)) not in described:
                        described[key] = describe(offer, vocabulary)
                features = pair_features(described[repr(left)], described[repr(right)])
                examples.append(Example(features, same, str(fold), (index, way), weight))
    return examples, count_words(cases, products, named)


def _ways(case: Case) -> Iterator[tuple[Case, Case, bool, float]]:
    yield case["left"], case["right"], case["same"], 1.0


def recipe_for(examples: Sequence[Example]) -> Recipe:
    names = {name for each in examples for name in each.features}
    signs = {name: name.startswith(_FOR) - name.startswith(_AGAINST) for name in names}
    return Recipe(trees=200, depth=5, rate=0.06, leaf=20, signs=signs, fewest_sites=3, equal_sites=False, folds=FOLDS)


def report(title: str, answers: Sequence[tuple[Case, float]]) -> None:
    print(title)
    for source in [*sorted({case["set"] for case, _ in answers}), "all"]:
        own = [(case["same"], chance) for case, chance in answers if source in (case["set"], "all")]
        answered = Counter(same for same, chance in own if chance >= 0.5)
        trusted = Counter(same for same, chance in own if chance >= 0.9)
        wanted = sum(same for same, _ in own)
        print(
            f"  {source:15} {len(own):5} pairs  F1 {2 * answered[True] / (answered.total() + wanted):.3f}"
            f"  precision {answered[True] / (answered.total() or 1):.3f}"
            f"  trusted: precision {trusted[True] / (trusted.total() or 1):.3f}, recall {trusted[True] / wanted:.3f}"
        )


def main(folder: Path) -> None:
    everything = read_cases(folder)
    cases = [case for case in everything if case["use"] == "train"]
    examples, counted = examples_of(cases)
    training = train(examples, recipe_for(examples))
    save(training.model, "matches")
    lines = ",\n".join(f"{json.dumps(word, ensure_ascii=False)}:{json.dumps(each)}" for word, each in counted.items())
    COUNTS.write_text(f"{{\n{lines}\n}}\n", "utf-8")
    scored = zip(examples, training.scores, strict=True)
    report(
        "Cross-validated", [(cases[each.choice[0]], shares([score])[0]) for each, score in scored if not each.choice[1]]
    )
    tests = [case for case in everything if case["use"] != "train" and not is_set_aside(case["id"])]
    report(
        "Test pairs", [(case, compare(describe(case["left"]), describe(case["right"])).probability) for case in tests]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
