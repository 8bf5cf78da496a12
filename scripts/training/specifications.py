"""Trains the model that tells blocks of specifications: `python -m scripts.training.specifications CORPORA`.

The corpus `specs` has its own labels. Those for `shops` and `offers` are in `specifications.json`, and are
model-labelled: for each page, digests of its right rows, and of those that count neither way (codes and teasers).
"""

import json
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scripts.training.corpus import plain
from scripts.training.fitting import Example, Recipe, Training, save, train
from scripts.training.pages import Labelled, labelled_pages
from scripts.training.specification_lessons import lessons
from scripts.training.tally import Tally
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.specs.block import Block
from shopcrawl.extraction.products.specs.blocks import judged_rows
from shopcrawl.extraction.trained import Model

LABELS = Path(__file__).with_suffix(".json")
_FOR = (
    "pairs telling telling_pairs common_labels measures short_values"
    " under_specifications layout:table stands_alone quantities"
)
_AGAINST = (
    "under_foreign about_sale sentences label_words label_sentences size_labels heading_labels repeated_labels"
    " above_name linked in_link controls twins_differ value_words rivals"
)
RECIPE = Recipe(
    trees=60,
    depth=3,
    rate=0.15,
    linear=0.5,
    looseness=3,
    signs=dict.fromkeys([*_FOR.split(), "twins_telling_pairs"], 1) | dict.fromkeys(_AGAINST.split(), -1),
    equal_sites=False,
)
_LESSON_WEIGHT = 0.3


@dataclass(frozen=True)
class Answers:
    right: frozenset[str]
    either: frozenset[str] = frozenset()


def digest(label: str, value: str) -> str:
    return f"{zlib.crc32(f'{plain(label)}={plain(value)}'.encode()) & 0xFFFFFF:06x}"


def answered_pages(root: Path) -> list[tuple[Labelled, Answers]]:
    labels, found = json.loads(LABELS.read_text("utf-8")), []
    for page in labelled_pages(root):
        if page.case.get("pairs"):
            found.append((page, Answers(frozenset(digest(*pair) for pair in page.case["pairs"]))))
        elif page.id in labels:
            found.append((page, Answers(*(frozenset(each.split()) for each in labels[page.id]))))
    return found


def examples_of(page: Page, answers: Answers, site: str, weight: float) -> list[Example]:
    """Reads the page as a perfect judge would, since what one block takes, later ones cannot."""
    examples = []

    def judge(block: Block) -> float:
        digests = [digest(pair.label, pair.value) for pair in block.own]
        right, either = (2 * sum(each in known for each in digests) >= len(digests) for known in vars(answers).values())
        if right or not either:
            examples.append(Example(block.features(), right, site, weight=weight * min(len(digests), 10)))
        return right or either

    judged_rows(page, judge)
    return examples


def lesson_examples() -> Iterator[Example]:
    for number, (html, pairs) in enumerate(lessons()):
        answers = Answers(frozenset(digest(*pair) for pair in pairs))
        yield from examples_of(Page(html, "https://shop.example/p"), answers, f"lesson {number % 20}", _LESSON_WEIGHT)


def row_tally(page: Page, answers: Answers, model: Model) -> Tally:
    rows = judged_rows(page, lambda block: model.probability(block.features()))
    unscored = answers.either - answers.right
    given = {digest(row.label, row.value) for row in rows} - unscored
    sure = {digest(row.label, row.value) for row in rows if not row.doubt} - unscored
    return Tally(*map(len, (answers.right, given, given & answers.right, sure, sure & answers.right)))


def fit(pages: Sequence[tuple[Labelled, Answers]]) -> Training:
    sizes = Counter(each.site for each, _ in pages)
    examples = [
        one for each, answers in pages for one in examples_of(each.page(), answers, each.site, 1 / sizes[each.site])
    ]
    return train([*examples, *lesson_examples()], RECIPE)


def main(root: Path) -> None:
    pages = answered_pages(root)
    training, tallies = fit(pages), defaultdict[str, Tally](Tally)
    for each, answers in pages:
        tallies[each.corpus] += row_tally(each.page(), answers, training.without.get(each.site, training.model))
    for corpus, tally in tallies.items():
        print(f"{corpus:7} {tally}")
    print(save(training.model, "specifications"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
