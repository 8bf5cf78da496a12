"""Trains the models of the price and the stock: `python -m scripts.training.offers CORPORA_FOLDER`.

Which variant's markup counts, and where stock is sought, follows the price by the weights at hand. So after a change
of features, run it twice.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.training.fitting import save
from scripts.training.pages import Fitted, Labelled, cached, labelled_pages, report
from scripts.training.rivals import Choice, train_rivals
from scripts.training.shop_pages import generated_page
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.price import price_candidates
from shopcrawl.extraction.products.stock import stock_candidates
from shopcrawl.extraction.trained import Candidate

Candidates = dict[str, list[Candidate]]
MODELS = {"price": "price", "availability": "stock"}
STIFFNESS = 0.3
GENERATED, GENERATED_WEIGHT = 2_000, 0.05
"""How many pages are generated, and what each weighs against a real site's 1."""

_FOR = """named named_itself named_around named_main named_large labelled with_tax own_tag own_line by_button
    by_any_name nearest no_rival repeated beside_net beside_old lower_of_two claimed claimed_payable claimed_twice
    in_data claim_not_shown claim_with_vat claim_in_cents markup_twice markup_shown markup_without_rival stressed alone
    plain first_plain unsellable button_says_buy phrase_claimed button_claimed phrase_in_can_buy markup_in_can_buy
    out_disabled"""
_AGAINST = """distance box_with_name hidden advert after_consent named_promotion in_link in_prose other_words no_sign
    struck role_by_words role_by_names role_by_place not_payable rivals_ahead rivals_alike repeated_as_old tiny
    repeated_as_other rival_is_named higher_of_two unclaimed not_in_data on_request markup_doubted markup_shown_as_old
    markup_shown_as_other markup_contradicted markup_in_cents markup_without_vat markup_net_alone markup_among_others
    in_priced_row notify elsewhere switched again button_distance button_denied button_hidden button_no_price
    button_awaits_choice phrase_unclaimed button_unclaimed phrase_out_can_buy markup_out_can_buy in_disabled
    markup_mixed shares_line claimed_doubted in_cents out_awaits_choice under_other_offer beside_gross"""
SIGNS = dict.fromkeys(_FOR.split(), 1) | dict.fromkeys(_AGAINST.split(), -1)
SIGNS |= {f"{one}_against_{other}": -1 for one in ("phrase", "markup", "button") for other in ("in", "later", "out")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds shops/, offers/ and specs/")
    parser.add_argument("--cache", type=Path, help="a file that keeps the real pages' features between runs")
    arguments = parser.parse_args()
    pages = [each for each in labelled_pages(arguments.corpora) if each.kind == "product"]
    fitted = fit(pages, arguments.cache)
    for name, (whole, _) in fitted.items():
        print(save(whole, name))
    print(report(MODELS, pages, fitted))


def fit(products: Sequence[Labelled], cache: Path | None = None) -> Fitted:
    pages = [*products, *(each.bare() for each in products)]
    found = cached(lambda each: candidates_of(each.page()), pages, cache)
    generated = [(candidates_of(each.page), each.truth) for each in map(generated_page, range(GENERATED))]
    return {
        model: train_rivals([*real_choices(name, pages, found), *generated_choices(name, generated)], SIGNS, STIFFNESS)
        for name, model in MODELS.items()
    }


def candidates_of(page: Page) -> Candidates:
    return {"price": price_candidates(page), "availability": stock_candidates(page)}


def real_choices(name: str, pages: Sequence[Labelled], found: Sequence[Candidates]) -> Iterator[Choice]:
    for page, candidates in zip(pages, found, strict=True):
        if name not in page.truth:
            continue
        features = [each.features for each in candidates[name]]
        right = [_is_right(name, page, each) for each in candidates[name]]
        # Zyte's labels may give the price without VAT beside the one with it. Ours is the one with it.
        is_net = any(each.get("beside_gross") and fits for each, fits in zip(features, right, strict=True))
        if not (is_net and page.corpus == "offers"):
            yield Choice(features, right, page.site)


def generated_choices(name: str, generated: Sequence[tuple[Candidates, dict[str, object]]]) -> Iterator[Choice]:
    for number, (candidates, truth) in enumerate(generated):
        right = [_value(each) == truth[name] for each in candidates[name]]
        yield Choice([each.features for each in candidates[name]], right, str(number), GENERATED_WEIGHT, True)


def _value(candidate: Candidate) -> object:
    return candidate.finding.value or candidate.finding.numbers[0]


def _is_right(name: str, page: Labelled, candidate: Candidate) -> bool:
    value = _value(candidate)
    # Zyte's labels know only two states.
    return page.is_right(name, "InStock" if page.corpus == "offers" and value in ("BackOrder", "PreOrder") else value)


if __name__ == "__main__":
    main()
