"""The price, from what the markup claims and what the page shows."""

from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.declared_offers import DeclaredOffer
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import TENTATIVE, Role
from shopcrawl.extraction.products.shown import CLEAR, PLAUSIBLE, Shown, is_with_vat, shown_prices
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles, is_foreign
from shopcrawl.extraction.products.tips import find_tips
from shopcrawl.extraction.values.prices import lead_doubt

_RIVAL_MARGIN = 1.5
_MOST_ALTERNATIVES = 3


def find_price(page: Page) -> list[Finding]:
    shown = page.once(shown_prices)
    claims = [claim for claims in page.once(Declared).sources for claim in claims if claim.amounts]
    payable = [each for each in shown if each.is_payable]
    if is_on_request(page) and not (payable and payable[0].score >= CLEAR):
        return []
    best = _confirmed(page, payable, claims) or _contested(page, payable, claims) or _last_resort(page, shown)
    if best is None:
        return []
    if doubt := printed_doubt(page, best.numbers[0]):
        best = best.at_most(DOUBTFUL, doubt)
    others = [
        *(_claimed(claim, 0.5, notes.PRICE_ALSO_IN_MARKUP) for claim in claims[:_MOST_ALTERNATIVES]),
        *(_printed(page, each, 0.4, notes.PRICE_ALSO_SHOWN) for each in payable[:_MOST_ALTERNATIVES]),
    ]
    findings = {best.numbers: best}
    for other in others:
        findings.setdefault(other.numbers, replace(other, relevance=min(other.relevance, best.relevance)))
    return list(findings.values())


def printed_doubt(page: Page, amount: Decimal) -> Message | None:
    """What the page says against an amount as the price, wherever it prints it."""
    prints = [each for each in page.once(shown_prices) if each.price.amount == amount]
    if not prints or any(pattern("<<gross>>").search(each.context) for each in prints):
        return None
    taxed = any(is_with_vat(amount, each.price.amount) for each in page.once(shown_prices))
    if not taxed and pattern("<<all_net>>").search(page.visible.folded):
        return notes.PRICE_ALL_NET
    if any(pattern("<<estimates>>").search(each.context) for each in prints):
        return notes.PRICE_ESTIMATE
    return None


def unmarked_doubt(page: Page, shown: Shown) -> Message | None:
    """What speaks against an amount that no markup confirms."""
    visible, start = page.visible, shown.price.start
    if is_on_request(page):
        return notes.PRICE_ON_REQUEST
    if page.once(Tiles).may_be_advert(shown.node):
        return notes.PRICE_ADVERT
    if any(page.once(Subject).offset <= tip.start < start for tip in page.once(find_tips)):
        return notes.PRICE_AFTER_TIP
    # A tag before the amount parts it from a word, and from a dash that only looks like a range's.
    return lead_doubt(visible.text, start) if shown.node.start < start else None


def is_on_request(page: Page) -> bool:
    subject, visible = page.once(Subject), page.visible
    found = pattern("<<no_price>>").search(visible.folded, subject.offset, subject.offset + 1_000)
    node = found and visible.holder(*found.span())
    return bool(node and not is_foreign(page, node) and not subject.is_hidden(node))


def _confirmed(page: Page, payable: list[Shown], claims: list[DeclaredOffer]) -> Finding | None:
    """An amount that the markup claims and the page shows as the price."""
    for each in payable:
        if payable[0].score >= CLEAR and payable[0].score - each.score > 2 * _RIVAL_MARGIN:
            break
        if not (claim := next((claim for claim in claims if _agrees(claim, each)), None)):
            continue
        rivals = _rivals(each, payable)
        if each.role is Role.REGULAR and any(other.score > each.score for other in rivals):
            continue
        if any(is_with_vat(other.price.amount, each.price.amount) for other in rivals):
            doubt: Message | None = notes.PRICE_ALSO_WITH_VAT
        elif each.role is Role.FROM:
            doubt = _role_note(each.role)
        elif any(other.score > each.score + _RIVAL_MARGIN for other in rivals):
            doubt = notes.PRICE_PLAINER_RIVAL
        else:
            doubt = claim.price_doubt
        finding = _printed(page, each, DOUBTFUL if doubt else 0.98, doubt)
        return replace(finding, method="markup", unit=each.price.currency or claim.currency or finding.unit)
    return None


def _contested(page: Page, payable: list[Shown], claims: list[DeclaredOffer]) -> Finding | None:
    """The price where the markup and the page disagree, or only one of them gives a price."""
    best = payable[0] if payable and payable[0].score >= PLAUSIBLE else None
    if not claims:
        return _unclaimed(page, best, payable) if best else None
    claim = claims[0]
    exposed = next(
        (
            each.role
            for each in page.once(shown_prices)
            if each.role not in (None, Role.FOREIGN) and _agrees(claim, each)
        ),
        None,
    )
    if best and (exposed or best.score >= CLEAR):
        finding = _unclaimed(page, best, payable)
        if exposed in (None, *TENTATIVE) and not is_with_vat(best.price.amount, claim.amounts[0]):
            finding = replace(
                finding,
                relevance=DOUBTFUL,
                note=message(
                    "price.markup_differs", "The markup gives another price, {amount}.", amount=claim.amounts[0]
                ),
            )
        return replace(finding, unit=finding.unit or claim.currency)
    if exposed:
        return _claimed(
            claim,
            0.4 if exposed is Role.NET else 0.55,
            message("price.role_of_markup", "The page says that the amount is {role}.", role=exposed),
        )
    if len({other.amounts for other in claims}) > 1:
        return _claimed(claim, 0.6, notes.PRICE_SEVERAL_IN_MARKUP)
    return _claimed(claim, 0.8, claim.price_doubt or notes.PRICE_ONLY_IN_MARKUP)


def _unclaimed(page: Page, best: Shown, payable: list[Shown]) -> Finding:
    if best.role is Role.FROM:
        return _printed(page, best, DOUBTFUL, _role_note(best.role))
    if any(other.score > best.score - _RIVAL_MARGIN for other in _rivals(best, payable)):
        return _printed(page, best, 0.6, notes.PRICE_SEVERAL_SHOWN)
    if doubt := unmarked_doubt(page, best):
        return _printed(page, best, DOUBTFUL, doubt)
    if page.language not in (None, *LANGUAGES):
        return _printed(page, best, DOUBTFUL, notes.PRICE_UNKNOWN_LANGUAGE)
    if (
        best.score < CLEAR
        or not best.price.sign
        or best.role is Role.REGULAR
        or page.once(Subject).is_hidden(best.node)
    ):
        return _printed(page, best, DOUBTFUL, notes.PRICE_UNMARKED)
    return _printed(page, best, 0.93, None)


def _last_resort(page: Page, shown: list[Shown]) -> Finding | None:
    """A unit price or a net one, where there is no other. The net one is a suggestion: the rate of VAT is unknown."""
    only = next((each for each in shown if each.role in (Role.NET, Role.UNIT) and each.score >= CLEAR), None)
    if only is None or only.role is None:
        return None
    return _printed(page, only, 0.4 if only.role is Role.NET else 0.5, _role_note(only.role))


def _rivals(one: Shown, payable: list[Shown]) -> list[Shown]:
    currency = one.price.currency
    return [
        other
        for other in payable
        if other.price.amount != one.price.amount and (not currency or other.price.currency in (None, currency))
    ]


def _agrees(claim: DeclaredOffer, shown: Shown) -> bool:
    """Whether the markup gives this printed amount. It may keep decimals that the page rounds off."""
    printed = shown.price.amount
    slack = Decimal("0.5") if printed == int(printed) and printed >= 100 else Decimal("0.005")
    return any(abs(amount - printed) <= slack for amount in claim.amounts)


def _claimed(claim: DeclaredOffer, relevance: float, note: Message) -> Finding:
    amount = claim.amounts[-1 if claim.amounts[0] < 1_000 and claim.amounts[0] % 1 else 0]
    text = f"{amount} {claim.currency or ''}".strip()
    return Finding(text, relevance, "markup", numbers=(amount,), unit=claim.currency, note=note)


def _printed(page: Page, shown: Shown, relevance: float, note: Message | None) -> Finding:
    price = shown.price
    currency = price.currency
    if not currency and not any(map(str.isalpha, price.sign)) and "$" not in price.sign:
        # "1 299,-" is in the one currency that the page names.
        named = {each.price.currency for each in page.once(shown_prices)} - {None}
        currency = named.pop() if len(named) == 1 else None
    text = page.visible.between(price.start, price.end)
    return Finding(text, relevance, "page", numbers=(price.amount,), unit=currency, note=note)


def _role_note(role: Role) -> Message:
    return message("price.role", "The amount is {role}.", role=role)
