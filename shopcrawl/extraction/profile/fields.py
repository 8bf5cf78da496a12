"""The fields that a trained model chooses, as the profile sees and revises them.

The name is not among them: a doubt about it is mostly where it ends, which its place does not tell.
"""

from collections.abc import Callable, Sequence

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.claims import price_claims
from shopcrawl.extraction.products.identity.brand import brand_candidates, find_brand
from shopcrawl.extraction.products.identity.gtin import find_gtin, gtin_candidates
from shopcrawl.extraction.products.identity.sku import find_sku, sku_candidates
from shopcrawl.extraction.products.price import find_price, price_candidates
from shopcrawl.extraction.products.shown import CLEAR, shown_prices
from shopcrawl.extraction.products.stock import find_stock, stock_candidates
from shopcrawl.extraction.profile.signs import short_digest
from shopcrawl.extraction.trained import Candidate, scored

FINDERS = {
    "price": find_price,
    "availability": find_stock,
    "sku": find_sku,
    "gtin": find_gtin,
    "brand": find_brand,
}
_UNSCORED: dict[str, Callable[[Page], list[Candidate]]] = {
    "sku": sku_candidates,
    "gtin": gtin_candidates,
    "brand": brand_candidates,
}


def candidates_for(page: Page, key: str) -> list[Candidate]:
    """With their scores. Get them with `page.once(candidates_for, key)`."""
    if key not in _UNSCORED:
        return page.once(price_candidates if key == "price" else stock_candidates)
    return scored(key, page.once(_UNSCORED[key]))


def value_of(key: str, finding: Finding) -> str:
    if key == "availability":
        return finding.value or ""
    return short_digest(f"{finding.numbers[0].normalize():f}" if finding.numbers else str(finding.content))


def is_unseen(key: str, candidate: Candidate) -> bool:
    if key in _UNSCORED:
        return candidate.finding.method != "page"
    return candidate.place.startswith("markup")


def markup_agrees(page: Page, key: str, candidates: Sequence[Candidate]) -> bool | None:
    """Whether the markup says what the text does, where the text is plain without it."""
    if key == "price":
        claims = page.once(price_claims)
        shown = next((each for each in page.once(shown_prices) if each.is_payable and each.score >= CLEAR), None)
        return any(each.agrees(shown) for each in claims) if shown and claims else None
    plain = "plain" if key == "availability" else "label"
    printed, claimed = (
        [str(each.finding.content) for each in candidates if each.features.get(feature)]
        for feature in (plain, "markup")
    )
    if not (printed and claimed):
        return None
    # "Drtivka s.r.o." is the brand Drtivka.
    return any(
        one == other or (key == "brand" and (one in other or other in one)) for one in printed for other in claimed
    )
