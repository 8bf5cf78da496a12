"""Decisions on a shop's product: its values, its pages, and its cells in the shop's table."""

from dataclasses import replace

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.matching.judging import evidence_of
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import Item
from shopcrawl.shop.settling.agreement import agree
from shopcrawl.shop.settling.claims import shown, typed_claim
from shopcrawl.shop.settling.settler import Settler
from shopcrawl.shop.settling.verdict import Case
from shopcrawl.store.shop import delivery, matches, tables
from shopcrawl.store.shop.decisions import Action, record
from shopcrawl.store.shop.delivery import Verdict
from shopcrawl.store.shop.marks import touch_pages, touch_products
from shopcrawl.store.shop.products import load_products
from shopcrawl.store.shop.settled import NEVER_SETTLED, Claim
from shopcrawl.store.shop.waiting import withdraw


def decide_value(connection: sa.Connection, catalog: Catalog, item: Item, choice: Choice) -> None:
    [product] = load_products(connection, tables.products.c.id == item.scope.product_id)
    [dossier], key = Settler(catalog).dossiers(connection, [product]), item.scope.parameter or ""
    if key in NEVER_SETTLED:
        raise InputError(f"the {key} of {product.code} is the shop's own; change it in the shop, and import it again")
    if key not in dossier.parameters:
        raise InputError(f"{product.code} is in {dossier.category or 'no category'}, which has no parameter '{key}'")
    case = dossier.case(key)
    chosen, about = _outcome(case, item, choice)
    decision = choice.decision("value", item, " | ".join(shown(claim, case.parameter) for claim in about))
    record(connection, replace(decision, page_id=about[0].page_id if about else None, evidence=case.evidence(chosen)))
    touch_products(connection, [product.id])
    withdraw(connection, item.scope)


def _outcome(case: Case, item: Item, choice: Choice) -> tuple[Claim | None, list[Claim]]:
    """The value from now on, if it is a person's, and those that the action is about."""
    if choice.action is Action.CORRECTED:
        typed = typed_claim(case.parameter, choice.text)
        return typed, [typed]
    now = case.verdict()
    proposed = [Claim(*each["claim"]) for each in now.doubt.options] if now.doubt else []
    if choice.action is Action.REJECTED and now.doubt:
        # An earlier decision stands, unless it is itself what is rejected.
        stands = (
            now.claim
            and now.origin == "person"
            and not any(agree(now.claim, each, case.parameter) for each in proposed)
        )
        return now.claim if stands else None, proposed
    if item.options:
        picked = choice.picked(item).claim
        return picked, [picked] if picked else []
    if now.doubt:
        raise InputError(f"{item.scope.parameter} of {item.code} waits for review; give the item's id")
    if not now.claim or now.origin == "shop":
        has = "only the shop's own value" if now.claim else "no value"
        raise InputError(f"{item.code} has {has} of {item.scope.parameter}; give one with --correct")
    return now.claim if choice.action is Action.ACCEPTED else None, [now.claim]


def decide_match(connection: sa.Connection, item: Item, choice: Choice) -> None:
    product_id, page_id = item.scope.product_id or 0, item.scope.page_id or 0
    if choice.action is Action.CORRECTED or choice.option != 1:
        raise InputError("a match can only be accepted or rejected")
    if not (sheets := matches.load_sheets(connection, [page_id])):
        raise InputError(f"{item.url} is no product's page")
    evidence = evidence_of(sheets[0], matches.load_candidates(connection, [product_id])[product_id])
    record(connection, replace(choice.decision("match", item, item.code), evidence=evidence))
    touch_pages(connection, [page_id])
    withdraw(connection, item.scope)


def decide_cell(connection: sa.Connection, catalog: Catalog, item: Item, choice: Choice) -> None:
    """Taking the table's value, or typing one, also makes that the product's value."""
    if choice.action is Action.ACCEPTED and choice.picked(item) is not item.options[0]:
        choice = replace(choice, action=Action.CORRECTED, text=choice.picked(item).value)
    if choice.action is Action.CORRECTED:
        decide_value(connection, catalog, item, choice)
        # At once, since a new value clears the verdicts on its cells.
        Settler(catalog).settle(connection, load_products(connection, tables.products.c.id == item.scope.product_id))
    else:
        record(connection, choice.decision("push", item, item.options[0].value))
    verdict = Verdict.KEEP if choice.action is Action.REJECTED else Verdict.OVERWRITE
    cells = delivery.load_cells(connection, [item.scope.product_id or 0], [item.target or ""])
    delivery.write_cells(
        connection, [replace(each, verdict=verdict) for each in cells if each.parameter == item.scope.parameter]
    )
