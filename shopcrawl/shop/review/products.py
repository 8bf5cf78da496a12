"""Decisions on a shop's product: its values, its pages, and its cells in the shop's table."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.matching.families import families_of
from shopcrawl.shop.matching.judging import evidence_of
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import Item
from shopcrawl.shop.settling.agreement import agree
from shopcrawl.shop.settling.claims import shown, typed_claim
from shopcrawl.shop.settling.settler import Dossier, Settler
from shopcrawl.shop.settling.weighing import Case
from shopcrawl.store.shop import matches, tables
from shopcrawl.store.shop.cells import ConflictStatus, load_cells, write_cells
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import Action, Decision, record
from shopcrawl.store.shop.marks import Step, mark_products, touch_pages, touch_products
from shopcrawl.store.shop.products import load_products
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.store.shop.waiting import withdraw


def decide_values(
    connection: sa.Connection,
    catalog: Catalog,
    items: Sequence[Item],
    choice: Choice,
    answer_id: int | None = None,
    **state: object,
) -> None:
    products = load_products(connection, tables.products.c.id.in_([item.scope.product_id for item in items]))
    dossiers = {each.product.id: each for each in Settler(catalog).dossiers(connection, products)}
    for item in items:
        decision = _decision(dossiers[item.scope.product_id or 0], item, choice)
        record(connection, replace(decision, answer_id=answer_id), **state)
        withdraw(connection, item.scope)
    touch_products(connection, dossiers)


def _decision(dossier: Dossier, item: Item, choice: Choice) -> Decision:
    product, key = dossier.product, item.scope.parameter or ""
    if key in NEVER_SETTLED:
        raise InputError(
            message(
                "review.never_settled",
                "the {parameter} of {code} is the shop's own; change it in the shop, and import it again",
                parameter=key,
                code=product.code,
            )
        )
    if key not in dossier.parameters:
        raise InputError(_not_in_category(product.code, dossier.category, key))
    case = dossier.case(key)
    chosen, about = _outcome(case, item, choice)
    decision = choice.decision("value", item, " | ".join(shown(claim, case.parameter) for claim in about))
    evidence = case.evidence(chosen).to_json()
    return replace(decision, page_id=about[0].page_id if about else None, evidence=evidence)


def _not_in_category(code: str, category: str | None, key: str) -> Message:
    about = {"code": code, "parameter": key}
    if not category:
        return message(
            "review.needs_category", "{code} is in no category, which has no parameter '{parameter}'", **about
        )
    return message(
        "review.not_in_category",
        "{code} is in {category}, which has no parameter '{parameter}'",
        category=category,
        **about,
    )


def _outcome(case: Case, item: Item, choice: Choice) -> tuple[Claim | None, list[Claim]]:
    """The value that the decision sets, if any, and the values that the history names as accepted or rejected."""
    if choice.is_clearing:
        return None, _cleared(case, item)
    if choice.action is Action.CORRECTED:
        typed = typed_claim(case.parameter, choice.text)
        return typed, [typed]
    now = case.settle()
    proposed = [each.claim for each in now.question.options] if now.question else []
    if choice.action is Action.REJECTED and now.question:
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
    about = {"code": item.code, "parameter": item.scope.parameter}
    if now.question:
        raise InputError(
            message("review.needs_id", "{parameter} of {code} waits for review; give the item's id", **about)
        )
    if not now.claim:
        raise InputError(
            message("review.no_value", "{code} has no value of {parameter}; give one with --correct", **about)
        )
    if now.origin == "shop":
        raise InputError(
            message(
                "review.only_own_value",
                "{code} has only the shop's own value of {parameter}; give one with --correct",
                **about,
            )
        )
    return now.claim if choice.action is Action.ACCEPTED else None, [now.claim]


def _cleared(case: Case, item: Item) -> list[Claim]:
    about = {"code": item.code, "parameter": case.parameter.name}
    if case.own:
        text = message(
            "undo.own_not_cleared",
            "{parameter} of {code} is imported from your shop; remove it there, and import the product again",
            **about,
        )
        raise InputError(text)
    now = case.settle()
    if not (now.claim or now.question):
        raise InputError(message("undo.nothing_to_clear", "{code} has no value of {parameter}", **about))
    return [now.claim] if now.claim else [each.claim for each in now.question.options] if now.question else []


def decide_match(connection: sa.Connection, item: Item, choice: Choice) -> None:
    """Accepting takes one of the candidates, and rejecting refuses all."""
    if choice.action is Action.CORRECTED:
        raise InputError(message("review.match_not_corrected", "a match can only be accepted or rejected"))
    options = [choice.picked(item)] if item.options and choice.action is Action.ACCEPTED else item.options
    for page_id in [each.link.page_id for each in options if each.link] or [item.scope.page_id or 0]:
        _decide_page(connection, replace(item, scope=replace(item.scope, page_id=page_id)), choice)


def _decide_page(connection: sa.Connection, item: Item, choice: Choice) -> None:
    product_id, page_id = item.scope.product_id or 0, item.scope.page_id or 0
    rows = matches.load_identities(connection, matches.with_families(connection, [page_id]))
    # Matching completes the names of a page's items, and the decision must remember the same ones.
    families_of(rows)
    if not (pages := [row for row in rows if row.id == page_id]):
        raise InputError(message("review.no_product_page", "{url} is no product's page", url=item.url))
    evidence = evidence_of(pages[0], matches.load_candidates(connection, [product_id])[product_id])
    record(connection, replace(choice.decision("match", item, item.code), evidence=evidence), added=choice.is_new)
    touch_pages(connection, matches.twins_of(connection, page_id))
    mark_products(connection, Step.LINK, [product_id])
    withdraw(connection, item.scope)


def decide_cell(connection: sa.Connection, catalog: Catalog, item: Item, choice: Choice) -> None:
    """Decides a conflict in the shop's table. Taking the table's value, or typing one, also makes it the product's."""
    if choice.action is Action.ACCEPTED and choice.picked(item) is not item.options[0]:
        choice = replace(choice, action=Action.CORRECTED, text=choice.picked(item).value)
    cells = load_cells(connection, [item.scope.product_id or 0], [item.target or ""])
    cells = [each for each in cells if each.parameter == item.scope.parameter]
    if choice.action is Action.CORRECTED:
        decide_values(connection, catalog, [item], choice, cells=list(map(vars, cells)))
        # Settled now, since a new value resets the status of its cells, which would undo the one written below.
        Settler(catalog).settle(connection, load_products(connection, tables.products.c.id == item.scope.product_id))
    else:
        record(connection, choice.decision("push", item, item.options[0].value), cells=list(map(vars, cells)))
    status = ConflictStatus.KEEP if choice.action is Action.REJECTED else ConflictStatus.OVERWRITE
    write_cells(connection, [replace(each, verdict=status) for each in cells], "verdict")
