"""Why a price is not sure. An amount that can truly be read in two ways waits for review, whatever its score."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, GUESSED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.captions import LETTERS
from shopcrawl.extraction.products.claims import Claim, price_claims
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.shown import PLAUSIBLE, Shown, has_tax_on_top, is_with_vat, shown_prices
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.tips import find_tips
from shopcrawl.extraction.trained import Candidate, Pool
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.prices import lead_doubt, read_price


def why_unsure(pool: Pool, pools: Sequence[Pool]) -> Message:
    """What took the rest of the probability: a rival, or "none"."""
    features = pool.best.features
    if pool is not pools[0]:
        return notes.PRICE_ALSO_IN_MARKUP if pool.best.finding.method == "markup" else notes.PRICE_ALSO_SHOWN
    rivals = sum(each.share for each in pools[1:])
    if rivals > 1 - pool.share - rivals:
        return notes.PRICE_SEVERAL_SHOWN
    return notes.PRICE_ADVERT if features.get("advert") else notes.PRICE_UNMARKED


def with_ambiguity(
    page: Page, findings: list[Finding], candidates: Sequence[Candidate], claims: list[Claim] | None = None
) -> list[Finding]:
    """Holds the best finding for review if it is ambiguous, and keeps the markup's other price at hand."""
    if not findings:
        return []
    best, *others = findings
    prints = [each for each in page.once(shown_prices) if each.price.amount == best.numbers[0]]
    shown = next((each for each in prints if not each.in_tile), None)
    claims = page.once(price_claims) if claims is None else claims
    if doubt := _of_printed(page, shown, claims) if shown else _of_markup(claims):
        # The rate of VAT is unknown, so a net price is only a suggestion.
        most = GUESSED if shown and shown.role is Role.NET else DOUBTFUL
        best = replace(best, relevance=min(best.relevance, most), note=doubt)
        known = {each.content for each in findings}
        claimed = (each.finding for each in candidates if "markup" in each.features)
        others += [each.at_most(0.01, notes.PRICE_ALSO_IN_MARKUP) for each in claimed if each.content not in known][:1]
    return [best, *(replace(each, relevance=min(each.relevance, best.relevance)) for each in others)]


def printed_doubt(page: Page, amount: Decimal) -> Message | None:
    """What the page says against an amount as the price, wherever it prints it."""
    prints = [each for each in page.once(shown_prices) if each.price.amount == amount]
    if not prints or any(pattern("<<gross>>").search(each.context) for each in prints):
        return None
    if pattern("<<all_net>>").search(page.visible.folded) and not any(
        is_with_vat(amount, each.price.amount) for each in page.once(shown_prices)
    ):
        return notes.PRICE_ALL_NET
    if any(pattern("<<estimates>>").search(each.context) for each in prints):
        return notes.PRICE_ESTIMATE
    return None


def is_on_request(page: Page) -> bool:
    subject, visible = page.once(Subject), page.visible
    found = pattern("<<no_price>>").search(visible.folded, subject.offset, subject.offset + 1_000)
    node = found and visible.holder(*found.span())
    return bool(node and not is_foreign(page, node) and not subject.is_hidden(node))


def _of_markup(claims: list[Claim]) -> Message:
    if len(claims) > 1:
        return notes.PRICE_SEVERAL_IN_MARKUP
    return claims[0].doubt or notes.PRICE_ONLY_IN_MARKUP


def _of_printed(page: Page, shown: Shown, claims: list[Claim]) -> Message | None:
    claim = next((each for each in claims if each.agrees(shown)), None)
    if claim and shown.role is Role.FOREIGN:
        return claim.doubt or notes.PRICE_ONLY_IN_MARKUP
    if shown.role not in (None, Role.REGULAR, Role.PIECE):
        return message("price.role", "The amount is {role}.", role=shown.role)
    if doubt := printed_doubt(page, shown.price.amount):
        return doubt
    if shown.features.get("higher_of_two"):
        return notes.PRICE_SEVERAL_SHOWN
    if not claim:
        return _against_markup(shown, claims) or _unconfirmed(page, shown)
    rivals = (each for each in page.once(shown_prices) if each.role is None and each.score >= PLAUSIBLE)
    if _is_taxed(shown) and any(is_with_vat(each.price.amount, shown.price.amount) for each in rivals):
        return notes.PRICE_ALSO_WITH_VAT
    return None


def _is_taxed(shown: Shown) -> bool:
    """Whether the price ought to hold VAT, and the page does not say that it does."""
    return not has_tax_on_top(shown.price) and not shown.features.get("with_tax")


def _against_markup(shown: Shown, claims: list[Claim]) -> Message | None:
    """The markup's price, unless the page explains it as an old one, a net one and so on."""
    for claim in claims:
        is_explained = any(not each.is_payable and each.role is not Role.FOREIGN for each in claim.prints[:1])
        if is_explained or is_with_vat(shown.price.amount, claim.amount):
            return None
    if not claims:
        return None
    return message("price.markup_differs", "The markup gives another price, {amount}.", amount=claims[0].readings[0])


def _unconfirmed(page: Page, shown: Shown) -> Message | None:
    visible, start = page.visible, shown.price.start
    if page.once(is_on_request):
        return notes.PRICE_ON_REQUEST
    if any(page.once(Subject).offset <= tip.start < start for tip in page.once(find_tips)):
        return notes.PRICE_AFTER_TIP
    if page.language not in (None, *LANGUAGES) and LETTERS.search(shown.context):
        return notes.PRICE_UNKNOWN_LANGUAGE
    read = read_price(visible.between(start, shown.price.end), page.language)
    if read and read.doubt is doubts.PRICE_MARK and page.language in LANGUAGES:
        return read.doubt
    # A tag before the amount parts it from a word, and from a dash that only looks like a range's.
    return lead_doubt(visible.text, start) if shown.node.start < start else None
