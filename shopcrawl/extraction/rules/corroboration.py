"""Other places on a page that printed the example too, and what they say of a rule's answer."""

from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.products.price_doubts import printed_doubt
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.shown import shown_prices
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.ranking import text_key, value_key
from shopcrawl.extraction.rules.spec import OFFER_FIELDS, RuleSpec
from shopcrawl.extraction.values import find_prices

_NO_PRICE = (Role.FROM, Role.NET, Role.CONDITIONAL, Role.INSTALMENT, Role.UNIT)


def with_other_places(ranked: list[Finding], others: list[Finding], *, unsure: bool) -> list[Finding]:
    """Raises a value that the `also` rules find too. They lower it only if the rule is `unsure` of its place."""
    best = ranked[0]
    agreeing = [
        each for each in others if value_key(each) == value_key(best) or text_key(each.text) == text_key(best.text)
    ]
    differing = [each for each in others if each not in agreeing and each.relevance >= TRUSTED]
    if unsure and differing and not agreeing:
        return [each.at_most(DOUBTFUL, notes.PLACES_DIFFER) for each in (best, *differing, *ranked[1:])]
    if best.relevance < TRUSTED and any(each.relevance >= TRUSTED for each in agreeing):
        return [replace(best, relevance=TRUSTED, note=notes.PLACE_AGREES), *ranked[1:]]
    return ranked


def offer_field(page: Page, example: str) -> str | None:
    """Which field of the page's offer, such as `price`, has the example as its value."""
    findings = page.once(find_offer).findings
    known = (key for key in OFFER_FIELDS if key in findings and findings[key][0].relevance >= ANSWERED)
    return next((key for key in known if _is_same(page, Finding(example, 1), findings[key][0])), None)


def with_offer(page: Page, spec: RuleSpec, ranked: list[Finding]) -> list[Finding]:
    """The offer, which is found with no rule, settles a tie and stands in for an element that has gone."""
    if spec.agrees == "price" and ranked and (doubt := _price_doubt(page, ranked[0])):
        ranked = [each.at_most(DOUBTFUL, doubt) for each in ranked]
    offered = next(iter(page.once(find_offer).findings.get(spec.agrees or "", ())), None)
    if offered is None or offered.relevance < ANSWERED:
        return ranked
    sure, top = offered.relevance >= TRUSTED, ranked[0].relevance if ranked else 0
    same = next((each for each in ranked if _is_same(page, each, offered)), None)
    if top >= TRUSTED:
        contested = sure and spec.agrees == "price" and same is not ranked[0]
        return [each.at_most(0.85, notes.OFFER_PRICE_DIFFERS) for each in ranked] if contested else ranked
    if same is None and (spec.label or (top >= ANSWERED and not sure) or top >= DOUBTFUL + 0.1):
        return ranked
    if (
        top >= ANSWERED
        and not offered.numbers
        and same is not ranked[0]
        and text_key(ranked[0].text) in text_key(offered.text)
    ):
        return ranked  # Both have read the same place, and the rule knows better where the value ends.
    others = [each.at_most(0.55, notes.OFFER_DIFFERS) for each in ranked if each is not same]
    if same and same.relevance >= ANSWERED:
        return [replace(same, relevance=TRUSTED if sure else max(top, 0.6), note=notes.OFFER_AGREES), *others]
    if spec.label:
        return ranked
    if not (text := same.text if same else _printed(page, offered)):
        return ranked
    note = notes.OFFER_ALONE
    return [
        Finding(text, 0.8 if sure else 0.6, rule=str(spec), numbers=offered.numbers, unit=offered.unit, note=note),
        *others,
    ]


def _price_doubt(page: Page, found: Finding) -> Message | None:
    """Why an amount may not be the price: the taught element may hold "from 499" or a members' price."""
    if not (amounts := _amounts(page, found)):
        return None
    prints = [each for each in page.once(shown_prices) if each.price.amount == amounts[0]]
    if prints and all(each.role in _NO_PRICE for each in prints):
        return message("rule.amount_role", "the amount is {role}", role=prints[0].role)
    return printed_doubt(page, amounts[0])


def _amounts(page: Page, found: Finding) -> list[Decimal]:
    return list(found.numbers) or [price.amount for price in find_prices(found.text, page.language)]


def _is_same(page: Page, found: Finding, offered: Finding) -> bool:
    same_amount = bool(offered.numbers) and _amounts(page, found) == [offered.numbers[0]]
    return same_amount or text_key(found.text) == text_key(offered.text)


def _printed(page: Page, offered: Finding) -> str | None:
    """The offer's value as the page prints it: 490 Kč for the markup's 490.00. None if only markup has it."""
    visible = page.visible
    if offered.text in visible.text:
        return offered.text
    same = (each for each in find_prices(visible.text, page.language) if (each.amount,) == offered.numbers)
    return next((visible.between(each.start, each.end) for each in same), None) if offered.numbers else None
