"""Trains the model that tells products' pages: `python -m scripts.training.kinds CORPORA [CACHE_FILE]`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.training.fitting import Example, Recipe, Training, save, train
from scripts.training.kind_lessons import lessons
from scripts.training.pages import Labelled, cached, labelled_pages
from scripts.training.tally import Tally
from shopcrawl.extraction.products.kind_signs import kind_features
from shopcrawl.extraction.trained import Features

_FOR = """price price_score price_near price_on_request button price_and_button code labelled_code rows code_and_rows
    stock sold_out replaced model_in_heading declared declared_price in_data price_in_other_language"""
_AGAINST = """amounts tiles_lead sorting no_heading service_heading sentence_heading home paragraphs tickets
    declared_others declared_article declared_list declared_event"""
RECIPE = Recipe(
    trees=80,
    depth=3,
    rate=0.12,
    linear=0.5,
    looseness=3,
    signs=dict.fromkeys(_FOR.split(), 1) | dict.fromkeys(_AGAINST.split(), -1),
    equal_sites=False,
)
_LESSON_WEIGHT = 0.15


def examples_of(page: Labelled, features: Features) -> Iterator[Example]:
    """Also without a platform's words, and a product without its markup, since many sites have neither."""
    is_product = page.kind == "product"
    wordless = {name: value for name, value in features.items() if not name.startswith("word:")}
    if not page.is_bare:
        yield Example(features, is_product, page.site, weight=page.weight)
    # With its scripts gone, a page that they draw shows no product.
    if not (page.is_bare and is_product and not features["price"]):
        yield Example(wordless, is_product, page.site, weight=page.weight / 3)


def kind_pages(root: Path) -> list[Labelled]:
    return [each for each in labelled_pages(root, ("shops", "offers", "specs", "events")) if not each.case.get("shop")]


def described(whole: list[Labelled], cache: Path | None = None) -> list[tuple[Labelled, Features]]:
    pages = [*whole, *(each.bare() for each in whole if each.corpus == "shops")]
    return list(zip(pages, cached(lambda each: kind_features(each.page()), pages, cache), strict=True))


def fit(pages: Iterable[tuple[Labelled, Features]]) -> Training:
    examples = [each for page, features in pages for each in examples_of(page, features)]
    for number, (lesson, is_product) in enumerate(lessons()):
        signs = {name: value for name, value in kind_features(lesson).items() if not name.startswith("word:")}
        examples.append(Example(signs, is_product, f"lesson {number % 20}", weight=_LESSON_WEIGHT))
    return train(examples, RECIPE)


def kind_tally(answers: Iterable[tuple[Labelled, bool]]) -> Tally:
    """Each page comes with whether it was taken for a product's."""
    tally = Tally()
    for page, is_found in answers:
        tally.add(is_found, right=page.kind == "product", wanted=page.kind == "product", weight=page.weight)
    return tally


def main(root: Path, cache: Path | None = None) -> None:
    pages = described(kind_pages(root), cache)
    training = fit(pages)
    print(kind_tally((page, training.without[page.site].score(signs) > 0) for page, signs in pages if not page.is_bare))
    print(save(training.model, "kind"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
