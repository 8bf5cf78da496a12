"""Trains the comparison of two offers: python -m scripts.training.matches CORPUS_FOLDER

A case has "set", "use" ("train" or "score"), the offers "left" and "right", and "same". Only "train" is learned from.
"""

import random
import re
import string
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from scripts.training.corpus import Case, read_cases
from scripts.training.fitting import Example, Recipe, save, train
from scripts.training.match_words import WordCounter, save_words
from scripts.training.tally import Tally
from shopcrawl.extraction.comparing import Description, describe
from shopcrawl.extraction.comparing.comparison import judged
from shopcrawl.extraction.comparing.features import Pair, pair_of
from shopcrawl.extraction.comparing.vocabulary import Vocabulary

FOLDS = 5
_FOR = ("code_whole", "code_longest", "code_in_details", "mpn_same", "mpn_found", "colors_same", "price_close")
_AGAINST = (
    "rival_", "measures_differ", "measures_contradict", "colors_contradict", "detail_colors_differ", "options_",
    "mpn_differs", "price_gap", "sibling_digits", "sibling_letters", "missing_brand", "missing_editions", "pack_",
    "detail_measures_differ",
)  # fmt: skip
_BARE_COPY, _SIBLING = 0.15, 0.05
"""The weights of changed copies, beside a real pair's 1."""
_CODE = re.compile(r"\b(?=\w{4})(?:[a-z]+\d{2,}|\d+[a-z]+\d)\w*")


def examples_of(cases: Sequence[Case], counter: WordCounter) -> Iterator[tuple[Example, Pair, Case | None]]:
    """Each with its pair, and its case unless it is a changed copy.

    A product's pairs are in one fold. Their words are weighed without that fold, as a new product's words will be.
    """
    folds = [zlib.crc32(counter.products[case["left"]["name"]].encode()) % FOLDS for case in cases]
    for fold in range(FOLDS):
        vocabulary = Vocabulary(counter.count([case for case, each in zip(cases, folds, strict=True) if each != fold]))
        described: dict[str, Description] = {}
        for case in (case for case, each in zip(cases, folds, strict=True) if each == fold):
            for number, (left, right, same, weight) in enumerate(_copies(case)):
                described |= {
                    repr(each): describe(each, vocabulary) for each in (left, right) if repr(each) not in described
                }
                pair = pair_of(described[repr(left)], described[repr(right)])
                yield Example(pair.features, same, str(fold), weight=weight), pair, None if number else case


def _copies(case: Case) -> Iterator[tuple[Case, Case, bool, float]]:
    """The pair; then with names alone, and with a sibling's code, as an index would find it."""
    left, right, same = case["left"], case["right"], case["same"]
    has_fields = len(left) + len(right) > 2
    yield left, right, same, 1.0
    chance = random.Random(case["id"])
    # A quarter of the many unlike pairs stands for them all.
    if has_fields and (same or chance.random() < 1 / 4):
        yield {"name": left["name"]}, {"name": right["name"]}, same, _BARE_COPY * (1 if same else 4)
    own, other = chance.sample([left["name"].lower(), right["name"].lower()], 2)
    if same and (sibling := _sibling(own, other, chance)):
        yield {"name": sibling}, {"name": other}, False, _SIBLING


def _sibling(own: str, other: str, chance: random.Random) -> str | None:
    """With one character of the only shared code changed, or one letter added."""
    shared = set(_CODE.findall(own)) & set(_CODE.findall(other))
    if len(shared) != 1:
        return None
    code = shared.pop()
    place = chance.randrange(len(code) // 2, len(code) + 1)
    old = code[place : place + 1]
    new = chance.choice([each for each in (string.digits if old.isdigit() else string.ascii_lowercase) if each != old])
    return own.replace(code, code[:place] + new + code[place + 1 :])


def recipe_for(examples: Sequence[Example]) -> Recipe:
    names = {name for each in examples for name in each.features}
    signs = {name: name.startswith(_FOR) - name.startswith(_AGAINST) for name in names}
    return Recipe(
        trees=100,
        depth=5,
        rate=0.11,
        leaf=20,
        linear=0.35,
        looseness=10,
        signs=signs,
        fewest_sites=3,
        equal_sites=False,
        folds=FOLDS,
    )


def pair_tallies(answers: Iterable[tuple[Case, float]]) -> dict[str, Tally]:
    """By set. Each pair comes with the probability that it is of one product."""
    tallies = defaultdict[str, Tally](Tally)
    for case, chance in answers:
        tallies[case["set"]].add(chance, right=case["same"], wanted=case["same"])
    return dict(sorted(tallies.items()))


def main(folder: Path) -> None:
    cases = [case for case in read_cases(folder) if case["use"] == "train"]
    counter = WordCounter(cases)
    examples, pairs, sources = zip(*examples_of(cases, counter), strict=True)
    training = train(examples, recipe_for(examples))
    save(training.model, "matches")
    save_words(counter.count(cases))
    scored = zip(sources, pairs, training.scores, strict=True)
    answers = ((case, judged(pair, score).probability) for case, pair, score in scored if case)
    for name, tally in pair_tallies(answers).items():
        print(f"{name:15} {tally}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
