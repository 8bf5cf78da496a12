"""Chooses a field's value again, with a profile's advice."""

from collections.abc import Sequence
from dataclasses import replace

from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import DOUBTFUL, GUESSED, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.claims import price_claims
from shopcrawl.extraction.products.price import choose_price
from shopcrawl.extraction.products.price_doubts import why_unsure, with_ambiguity
from shopcrawl.extraction.products.stock import choose_stock
from shopcrawl.extraction.profile.advice import Revision
from shopcrawl.extraction.profile.fields import FINDERS, candidates_for, value_of
from shopcrawl.extraction.profile.observing import place_key
from shopcrawl.extraction.profile.profile import Claim
from shopcrawl.extraction.trained import Candidate, choose, scored

_SAME = message("profile.same", "The site gives the same for nearly all of its products.")
_FALSE_MARKUP = message(
    "profile.false_markup", "Only the markup gives it, and on this site that differs from the text."
)
_UNCONFIRMED = message("profile.unconfirmed", "The likeliest value is the same on every page; this one is left.")
_ABOUT_CLAIMS = ("unclaimed", "claim_")


def revised(page: Page, key: str, found: list[Finding], revision: Revision) -> list[Finding]:
    """`found` is what the page gives alone. What a variant's own data has changed in it stays."""
    if key in FINDERS and (revision.dropped or revision.vouched) and found[:1] == page.once(FINDERS[key])[:1]:
        found = _chosen(page, key, _candidates(page, key, revision), revision)
    if not (found and revision.doubted):
        return found
    if revision.doubted is Claim.MARKUP_DIFFERS:
        return [each.at_most(DOUBTFUL, _FALSE_MARKUP) for each in found]
    # What the page prints and is sure of may be true of all the products, so a person is asked.
    is_hidden_code = key in ("sku", "gtin", "mpn") and found[0].method in ("markup", "data")
    most = DOUBTFUL if key == "price" or (found[0].relevance >= TRUSTED and not is_hidden_code) else GUESSED
    return [each.at_most(most, _SAME) for each in found]


def _candidates(page: Page, key: str, revision: Revision) -> list[Candidate]:
    kept: list[Candidate] = []
    gone: list[Candidate] = []
    for each in page.once(candidates_for, key):
        (gone if _sign(key, each) in revision.dropped else kept).append(each)
    if gone and key in ("price", "availability"):
        kept = _unopposed(key, kept, gone)
    if revision.is_freed:
        kept = [replace(each, finding=replace(each.finding, relevance=1, note=None)) for each in kept]
    return [replace(each, score=each.score + revision.weight_at(*_sign(key, each))) for each in kept]


def _sign(key: str, candidate: Candidate) -> tuple[str, str]:
    return place_key(candidate.place), value_of(key, candidate.finding)


def _unopposed(key: str, kept: Sequence[Candidate], gone: Sequence[Candidate]) -> list[Candidate]:
    """Scored as if the furniture had never contradicted them."""

    def has(candidates: Sequence[Candidate], feature: str) -> bool:
        return any(each.features.get(feature) for each in candidates)

    plain = [each for each in kept if each.features.get("plain")]
    states = (each for each in ("in", "later", "out") if has(gone, f"phrase_{each}"))
    void = [f"_against_{each}" for each in states if not has(plain, f"phrase_{each}")]
    if has(gone, "markup") and not has(kept, "markup"):
        void += _ABOUT_CLAIMS
    cleared = [
        replace(each, features={name: size for name, size in each.features.items() if not any(v in name for v in void)})
        for each in kept
    ]
    return scored("price" if key == "price" else "stock", cleared)


def _chosen(page: Page, key: str, candidates: Sequence[Candidate], revision: Revision) -> list[Finding]:
    if key == "availability":
        return choose_stock(candidates)
    if key != "price":
        notes = {each.content: each.note for each in page.once(FINDERS[key])}
        return choose(candidates, lambda pool, _: notes.get(pool.best.finding.content) or _UNCONFIRMED)
    if revision.is_freed:
        return choose(candidates, why_unsure)
    if page.once(price_claims) and not any("markup" in each.features for each in candidates):
        return with_ambiguity(page, choose(candidates, why_unsure), candidates, claims=[])
    return choose_price(page, candidates)
