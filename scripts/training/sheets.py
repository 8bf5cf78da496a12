"""Trains what an item's specifications add to its name: python -m scripts.training.sheets CORPORA_FOLDER

`sheets` moves the score of a link, and `ties` tells whether two items that print one code are one product. It reads
`monitors` there. The scores of the pair model and of `links` are features, so train this again after those.
"""

import random
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from scripts.training.corpus import Case, read_cases
from scripts.training.fitting import SEED, Example, Recipe, save, train
from scripts.training.links import FOLDS, SOLD, holders_of, report, tuned_monitors
from shopcrawl.extraction.comparing import compare
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.products.mpn import is_mpn_label
from shopcrawl.extraction.trained import shares, trained
from shopcrawl.extraction.trained.model import Model
from shopcrawl.shop.matching.faces import face_of, read_rows
from shopcrawl.shop.matching.offers import compared, offer_of, offer_on
from shopcrawl.shop.matching.scoring import link_features, sheet_features
from shopcrawl.shop.matching.sheets import Sheet
from shopcrawl.shop.matching.shortlist import shortlist, terms_of
from shopcrawl.shop.matching.ties import MOST_TIED, common_code, tie_features, tie_keys
from shopcrawl.store.shop.matches import PageIdentity
from shopcrawl.store.shop.products import Product

RECIPE = Recipe(linear=1.0, fewest_sites=1)
Items = Sequence[tuple[PageIdentity, str]]
"""Each with its product's key."""


def item_of(page: Case) -> PageIdentity:
    """As a crawl would store it, but for its barcode and brand."""
    item = PageIdentity(0, "", str(page["shop"]), sure={"name": page["title"]})
    if code := next((value for label, value in page["rows"] if is_mpn_label(label)), None):
        item.sure["mpn"] = code
    read_rows(item, page["rows"])
    return item


def link_examples(cases: Sequence[Case], items: Items, share: float) -> Iterator[Example]:
    chance = random.Random(f"{SEED} {share}")
    products = [Product(case["id"], case["name"]) for case in cases if chance.random() < share]
    holders = holders_of([offer_of(each) for each in products])
    for place, (item, own) in enumerate(items):
        face, sheet = face_of(item), Sheet(item.sheet)
        near = [products[number] for number in shortlist(terms_of(offer_on(face)), holders)]
        found = [compared(product, face) for product in near]
        for product, comparison, names in zip(near, found, link_features(found, holders), strict=True):
            features = {"names": trained("links").score(names), **sheet_features(comparison, sheet)}
            yield Example(features, product.code == own, _fold(own), (place, share))


def tie_examples(items: Items) -> Iterator[Example]:
    faces, holders = [(face_of(item), key) for item, key in items], defaultdict(list)
    for number, (face, _) in enumerate(faces):
        for key in tie_keys(face):
            holders[key].append(number)
    pairs = {pair for own in holders.values() if len(own) <= MOST_TIED for pair in combinations(own, 2)}
    for (one, own), (other, theirs) in ((faces[first], faces[second]) for first, second in sorted(pairs)):
        offers = offer_on(one), offer_on(other)
        if one.domain != other.domain and common_code(*offers):
            names = compare(*offers)
            if not names.contradiction and (features := tie_features(names, one, other)):
                yield Example(features, own == theirs, _fold(own))


def _fold(key: str) -> str:
    return f"monitors {zlib.crc32(key.encode()) % FOLDS}"


def _beside_names(model: Model) -> Model:
    """Only what the sheet adds, on the scale of the names' score, so an item with no rows keeps that score."""
    weights = dict(model.weights)
    scale = weights.pop("names")
    return Model(0.0, {name: round(weight / scale, 3) for name, weight in weights.items()}, [])


def main(folder: Path) -> None:
    cases = tuned_monitors(read_cases(folder / "monitors"))
    items = [(item_of(page), case["id"]) for case in cases for page in case["pages"]]
    examples = [each for share in SOLD for each in link_examples(cases, items, share)]
    training = train(examples, RECIPE)
    added = [_beside_names(training.without[each.site]).score(each.features) for each in examples]
    report(examples, [each.features["names"] for each in examples])
    report(examples, [each.features["names"] + more for each, more in zip(examples, added, strict=True)])
    print(save(_beside_names(training.model), "sheets"))

    training = train(examples := list(tie_examples(items)), RECIPE)
    for name, scores in (("names", [each.features["pair"] for each in examples]), ("with figures", training.scores)):
        tied = [each.right for each, score in zip(examples, scores, strict=True) if shares([score])[0] >= TRUSTED]
        print(f"{name}: {sum(tied)} pairs sure and right, {len(tied) - sum(tied)} sure and wrong")
    print(save(training.model, "ties"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
