"""Trains the models of the name, the shop's code, the barcode and the brand.

python -m scripts.training.identity CORPUS_FOLDER [CACHE_FILE]
"""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from scripts.training.fitting import save
from scripts.training.made_pages import made_pages
from scripts.training.pages import Fitted, Labelled, cached, labelled_pages, report, spelled
from scripts.training.rivals import Choice, train_rivals
from shopcrawl.extraction.products.identity.brand import brand_candidates
from shopcrawl.extraction.products.identity.gtin import gtin_candidates
from shopcrawl.extraction.products.identity.name import name_candidates
from shopcrawl.extraction.products.identity.sku import sku_candidates
from shopcrawl.extraction.trained import Candidate

Found = Mapping[str, list[Candidate]]
FIELDS = {"name": name_candidates, "sku": sku_candidates, "gtin": gtin_candidates, "brand": brand_candidates}

_FOR = """label aside_label markup markup_offer data declared declared_printed hinted stray class link lead logo
    line_worded line_foreign keys mentions source_only source_only_id printed_named guess_kinds guess_printed
    stated_printed guess_in_address stated_in_address guess_in_title stated_in_title guess_alone stated_alone
    guess_opens_name stated_opens_name headline headline_h1 headline_like headline_inside like_title like_address
    markup_crumb meta_title title_first title_main h1 votes headline_repeated"""
_AGAINST = """later respells crowd later_of_kind label_remote label_hidden line_remote sign_remote coupon goes_on
    of_other_product of_variant of_part listing maker_beside_brand is_shop only_shop only_opening stated_no_digit
    stated_words guess_on_platform unlabelled_short headline_unconfirmed headline_beyond_markup is_site has_bar"""
SIGNS = dict.fromkeys(_FOR.split(), 1) | dict.fromkeys(_AGAINST.split(), -1)
STIFFNESS = {"name": 0.3, "sku": 0.3, "gtin": 0.1, "brand": 0.1}
_MADE, _BARE, _UNDECIDED = 0.05, 0.4, 0.1
"""The weights of such pages. A real site's pages weigh 1 together."""


def candidates_on(labelled: Labelled) -> Found:
    page = labelled.page()
    return {field: find(page) for field, find in FIELDS.items()}


def with_bare_pages(pages: list[Labelled], cache: Path | None) -> list[tuple[Labelled, Found]]:
    """A page whose markup agrees with its text comes again with the markup hidden, which labels it if need be."""
    whole = list(zip(pages, cached(candidates_on, pages, cache), strict=True))
    bare = []
    for page, found in whole:
        agreed = {field: each.finding.text for field in FIELDS for each in found[field] if _is_agreed(each)}
        truth = {field: page.truth.get(field, frozenset([spelled(field, text)])) for field, text in agreed.items()}
        if truth and page.corpus != "made":
            bare.append(replace(page.bare(), truth=truth))
    return [*whole, *zip(bare, cached(candidates_on, bare, cache), strict=True)]


def _is_agreed(candidate: Candidate) -> bool:
    said = candidate.features
    is_printed = not said.keys().isdisjoint(("label", "declared_printed", "headline", "stated_in_name", "stated_alone"))
    return is_printed and ("markup" in said or "declared" in said) and "is_shop" not in said


def choices_of(field: str, pages: list[tuple[Labelled, Found]]) -> Iterator[Choice]:
    for page, found in pages:
        rivals, is_made = [each.features for each in found[field]], page.corpus == "made"
        if field in page.truth:
            # Of several right answers only the plainest is taught, so that they do not split the odds.
            right = next((each for each in found[field] if page.is_right(field, each.finding.text)), None)
            weight = _MADE if is_made else _BARE if page.is_bare else 1.0
            yield Choice(rivals, [each is right for each in found[field]], page.site, weight, is_made)
        elif page.corpus == "shops" and not (page.is_bare or any("is_shop" in each for each in rivals)):
            # The labeller could not tell. Without such pages, a model would only ever see the clear cases.
            yield Choice(rivals, [False] * len(rivals), page.site, _UNDECIDED)


def fit(products: list[Labelled], cache: Path | None = None) -> Fitted:
    pages = with_bare_pages([*products, *made_pages()], cache)
    return {field: train_rivals(list(choices_of(field, pages)), SIGNS, STIFFNESS[field]) for field in FIELDS}


def main(root: Path, cache: Path | None = None) -> None:
    products = [each for each in labelled_pages(root) if each.kind == "product"]
    fitted = fit(products, cache)
    for field, (whole, _) in fitted.items():
        save(whole, field)
    print(report(FIELDS, products, fitted))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
