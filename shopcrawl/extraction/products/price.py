"""The price: a trained model chooses among the amounts that the page prints and those that its markup claims."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.places import place_of
from shopcrawl.extraction.products.claims import Claim, price_claims
from shopcrawl.extraction.products.price_doubts import is_on_request, why_unsure, with_ambiguity
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.shown import Shown, is_with_vat, shown_prices
from shopcrawl.extraction.trained import Candidate, choose, scored

_IN_DATA = re.compile(r"""rice(?:[_-]?(?:[aA]mount|[vV]alue))?\\?["']?\s?[:=]\s?\\?["']?([0-9]{1,9}(?:\.[0-9]+)?)""")
_MOST_IN_DATA = 200


def find_price(page: Page) -> list[Finding]:
    return choose_price(page, page.once(price_candidates))


def choose_price(page: Page, candidates: Sequence[Candidate]) -> list[Finding]:
    """The price and its alternatives, by the candidates' scores."""
    return with_ambiguity(page, choose(candidates, why_unsure), candidates)


def price_candidates(page: Page) -> list[Candidate]:
    """With their scores. Get them with `page.once(price_candidates)`."""
    shown, claims = page.once(shown_prices), page.once(price_claims)
    printed = [_printed(page, each, claims) for each in shown if each.score > -float("inf")]
    candidates = [*printed, *(_claimed(page, claim, claims) for claim in claims)]
    on_request = bool(candidates) and page.once(is_on_request)
    if on_request:
        candidates = [replace(each, features={**each.features, "on_request": 1}) for each in candidates]
    return scored("price", candidates)


def _printed(page: Page, shown: Shown, claims: list[Claim]) -> Candidate:
    claim = next((each for each in claims if each.agrees(shown)), None)
    amount, features = shown.price.amount, dict(shown.features)
    if claim:
        features |= {
            "claimed": 1,
            "claimed_payable": shown.is_payable and not features["hidden"],
            "claimed_doubted": claim.doubt is not None,
            "claimed_twice": len(claim.kinds) > 1,
            "claimed_among_others": len(claims) > 1,
        }
    elif claims:
        is_explained = all(not each.prints or not each.prints[0].is_payable for each in claims)
        features |= {
            "unclaimed": 1,
            "claim_not_shown": is_explained and shown.is_payable,
            "claim_with_vat": shown.is_payable and any(is_with_vat(amount, each.amount) for each in claims),
            "claim_in_cents": any(each.amount == amount * 100 for each in claims),
        }
    elif in_data := page.once(_amounts_in_data):
        features["in_data" if amount in in_data or amount * 100 in in_data else "not_in_data"] = 1
    return Candidate(_finding(page, shown, claim), features, f"page:{place_of(shown.node)}")


def _claimed(page: Page, claim: Claim, claims: list[Claim]) -> Candidate:
    others = [each for each in page.once(shown_prices) if each.is_payable and not claim.agrees(each)]
    plain = [each.price.amount for each in others if each.features.get("named") and not each.features["hidden"]]
    best = next(iter(claim.prints), None)
    role = best.role if best else None
    features = {
        "markup": 1,
        "markup_twice": len(claim.kinds) > 1,
        "markup_meta_only": claim.kinds == ["meta"],
        "markup_among_others": len(claims) > 1,
        "markup_not_lowest": any(each.amount < claim.amount for each in claims),
        "markup_doubted": claim.doubt is not None,
        "markup_shown": best is not None and best.is_payable and not best.features.get("hidden"),
        "markup_shown_as_old": role is Role.OLD,
        "markup_shown_as_other": best is not None and not best.is_payable and role is not Role.FOREIGN,
        "markup_contradicted": bool(plain) and not (best and best.is_payable),
        "markup_without_rival": not others,
        "markup_in_cents": any(each.price.amount * 100 == claim.amount for each in others),
        "markup_without_vat": any(is_with_vat(amount, claim.amount) for amount in plain[:2]),
        "markup_net_alone": role is Role.NET and not others,
    }
    text = f"{claim.amount} {claim.currency or ''}".strip()
    alone = Finding(text, 1, "markup", numbers=(claim.amount,), unit=claim.currency)
    return Candidate(_finding(page, best, claim) if best else alone, features, f"markup:{claim.kinds[0]}")


def _finding(page: Page, shown: Shown, claim: Claim | None) -> Finding:
    price = shown.price
    stating = [claim] if claim else page.once(price_claims)
    currency = price.currency or next((each.currency for each in stating if each.currency), None)
    if not currency and not any(map(str.isalpha, price.sign)) and "$" not in price.sign:
        # "1 299,-" is in the one currency that the page names.
        named = {each.price.currency for each in page.once(shown_prices)} - {None}
        currency = named.pop() if len(named) == 1 else None
    text = page.visible.between(price.start, price.end)
    return Finding(text, 1, "markup" if claim else "page", numbers=(price.amount,), unit=currency)


def _amounts_in_data(page: Page) -> set[Decimal]:
    """Those that scripts and attributes call a price, whichever product's it is."""
    return {Decimal(found[1]) for found in islice(_IN_DATA.finditer(page.html), _MOST_IN_DATA)} - {Decimal(0)}
