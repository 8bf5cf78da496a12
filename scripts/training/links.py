"""Trains the choice of an item's product among a whole shop's: python -m scripts.training.links CORPORA_FOLDER

It reads `matches` and `monitors` there. The pair model's score is a feature, so train this again after that one.
"""

import random
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scripts.training.corpus import Case, read_cases
from scripts.training.fitting import SEED, Example, Recipe, save, train
from scripts.training.match_words import products_of
from shopcrawl.extraction.comparing import Description, compare, describe
from shopcrawl.extraction.trained import shares
from shopcrawl.shop.matching.scoring import link_features
from shopcrawl.shop.matching.shortlist import COMMON, Holders, shortlist, terms_of

FOLDS = 5
SOLD = (0.8, 0.5)
"""Each shop is made twice, selling these shares of the products, since a site has much that a shop lacks."""
_MOST_ITEMS = 900
_WHOLE_SHOP = 4.0
"""The monitors weigh as much as the four sets of pairs, which are no real shops and which the pair model has seen."""
_FOR = ("pair", "code_unique", "codes_all", "same_words", "told_from_rival")
_AGAINST = ("behind", "contradiction", "rival_close", "rival_explains", "extra_edition", "extra_share", "extra_tail")
_LACKS = ("lacking_color", "lacking_mark", "lacking_share")
_SIGNS = dict.fromkeys(_FOR, 1) | dict.fromkeys(_AGAINST + _LACKS, -1)
RECIPE = Recipe(trees=60, depth=3, rate=0.15, leaf=30, linear=0.3, looseness=3.0, signs=_SIGNS)


@dataclass
class Shop:
    name: str
    weight: float = 1.0
    products: dict[str, str] = field(default_factory=dict)
    """Their names by key."""
    items: list[tuple[str, str]] = field(default_factory=list)
    """Each name with its product's key."""
    strangers: dict[str, set[str]] = field(default_factory=dict)
    """Names of items that are only known not to be these products."""


def shop_of_pairs(name: str, cases: Sequence[Case]) -> Shop:
    """A product's first name on the left is the shop's, and its other names are items."""
    shop, keys, same = Shop(name), products_of(cases), [case for case in cases if case["same"]]
    for case in same:
        shop.products.setdefault(keys[case["left"]["name"]], case["left"]["name"])
    shop.items = sorted({(case["right"]["name"], keys[case["right"]["name"]]) for case in same})
    for case in cases:
        left, right = case["left"]["name"], case["right"]["name"]
        if keys[right] not in shop.products and keys[left] in shop.products:
            shop.strangers.setdefault(right, set()).add(keys[left])
    return shop


def tuned_monitors(cases: Sequence[Case]) -> list[Case]:
    """Every third product is left out, so that figures can be measured on those."""
    return [case for case in cases if "pages" in case and int(case["id"][1:]) % 3]


def shop_of_monitors(cases: Sequence[Case]) -> Shop:
    kept = tuned_monitors(cases)
    items = [(page["title"], case["id"]) for case in kept for page in case["pages"]]
    return Shop("monitors", _WHOLE_SHOP, {case["id"]: case["name"] for case in kept}, items)


def holders_of(products: Sequence[Description]) -> Holders:
    owners = defaultdict(list)
    for number, product in enumerate(products):
        for term in terms_of(product):
            owners[term].append(number)
    return {term: numbers for term, numbers in owners.items() if len(numbers) <= COMMON}


def examples_of(shop: Shop, share: float) -> Iterator[Example]:
    chance = random.Random(f"{SEED} {shop.name} {share}")
    keys = [key for key in shop.products if chance.random() < share]
    products = [describe({"name": shop.products[key]}) for key in keys]
    holders = holders_of(products)
    items = [*shop.items, *((name, "") for name in shop.strangers)]
    for name, own in chance.sample(items, min(len(items), _MOST_ITEMS)):
        item = describe({"name": name})
        near = shortlist(terms_of(item), holders)
        found = link_features([compare(products[number], item) for number in near], holders)
        fold = f"{shop.name} {zlib.crc32((own or name).encode()) % FOLDS}"
        for number, features in zip(near, found, strict=True):
            if own or keys[number] in shop.strangers[name]:
                yield Example(features, keys[number] == own, fold, (name, share), shop.weight)


def report(examples: Sequence[Example], scores: Sequence[float]) -> None:
    rivals = defaultdict(list)
    for example, score in zip(examples, scores, strict=True):
        rivals[example.site.split()[0], example.choice].append((score, example.right))
    for shop in sorted({shop for shop, _ in rivals}):
        choices = [list(zip(*each, strict=True)) for (name, _), each in rivals.items() if name == shop]
        found = [pair for own, rights in choices for pair in zip(shares(own), rights, strict=True)]
        linked, wanted = [right for share, right in found if share >= 0.9], sum(right for _, right in found)
        asked = [right for share, right in found if 0.5 <= share < 0.9]
        print(
            f"{shop:15} of {wanted} shortlisted: linked {sum(linked) / wanted:.2f}"
            f" at a precision of {sum(linked) / (len(linked) or 1):.3f}; {len(asked)} open, {sum(asked)} of them right"
        )


def main(folder: Path) -> None:
    pairs = [case for case in read_cases(folder / "matches") if case["use"] == "train"]
    sets = sorted({case["set"] for case in pairs})
    shops = [shop_of_pairs(name, [case for case in pairs if case["set"] == name]) for name in sets]
    shops.append(shop_of_monitors(read_cases(folder / "monitors")))
    examples = [each for shop in shops for share in SOLD for each in examples_of(shop, share)]
    training = train(examples, RECIPE)
    report(examples, training.scores)
    print(save(training.model, "links"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
