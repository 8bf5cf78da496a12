"""Decisions on what was read from a page."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Finding, Status
from shopcrawl.shop.crawling import knowing_products
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import Item
from shopcrawl.shop.settling.claims import decimals, shown, typed_claim
from shopcrawl.store import Store, models
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.ledger.values import packed
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import Action, record
from shopcrawl.store.shop.marks import touch_pages
from shopcrawl.store.shop.waiting import same_values
from shopcrawl.store.value import Presence, Value, write_values
from shopcrawl.workspace import Workspace

if TYPE_CHECKING:
    from shopcrawl.teaching.course import Loader


def teach(
    store: Store, workspace: Workspace, item: Item, choice: Choice, tell: Callable[[Message], None], load: "Loader"
) -> Finding | None:
    """Teaches the site's rule the picked alternative. Returns what it finds now; None where it cannot be taught."""
    from shopcrawl.teaching.course import Course  # Slow to import, and seldom needed.
    from shopcrawl.teaching.lesson import Lesson

    claim, key = choice.picked(item).claim, item.scope.parameter
    assert claim and key and item.url
    try:
        site = workspace.site(workspace.domain_of(item.url))
        if not (stored := next(store.stored_pages(site.domain, [item.url]), None)):
            raise InputError(message("review.no_snapshot", "the page has no snapshot"))
        course = Course(workspace, knowing_products(workspace, site))
        course.recall([key], load)
        lesson = Lesson(site.page(stored.html, stored.url), key, claim.text, claim.label)
        outcome = course.teach(lesson, lambda places: None)
        course.save()
    except InputError as error:
        tell(
            message(
                "review.not_taught",
                "The value is corrected on this page only, since no rule could be taught: {cause}",
                cause=error,
            )
        )
        return None
    tell(
        message(
            "review.taught",
            "rules/{domain}.yaml has learned it. For the other pages: shopcrawl reextract {domain}",
            domain=site.domain,
        )
    )
    return outcome.finding


def decide_page_value(
    connection: sa.Connection, catalog: Catalog, item: Item, choice: Choice, taught: Finding | None
) -> None:
    values, key, now = models.values, item.scope.parameter or "", datetime.now(UTC)
    query = sa.select(values, models.pages.c.category).join(models.pages)
    row = connection.execute(query.where(values.c.page_id == item.scope.page_id, values.c.parameter == key)).first()
    if row is None:
        raise InputError(
            message(
                "review.no_page_value", "no value of '{parameter}' is stored for {url}", parameter=key, url=item.url
            )
        )
    value, parameter = Value.from_row(row._mapping), catalog.parameters(row.category).get(key)
    claim = None
    if choice.action is Action.CORRECTED:
        if parameter is None:
            raise InputError(
                message("review.parameter_gone", "the catalog no longer has '{parameter}' for this page", parameter=key)
            )
        claim = typed_claim(parameter, choice.text)
    elif choice.action is Action.ACCEPTED and choice.option != 1:
        claim = choice.picked(item).claim
    if choice.action is Action.ACCEPTED and parameter and parameter.choices and (claim or value).value is None:
        claim = typed_claim(parameter, (claim or value).text)
    copies = [value, *same_values(connection, value)]
    state = {"at": now.isoformat(), "before": list(map(packed, copies)), "is_taught": bool(claim and taught)}
    if claim:
        connection.execute(sa.insert(models.history), [each.row() | {"replaced_at": now} for each in copies])
        kind = parameter.type.value if parameter else None
        copies = [replace(_corrected(each, claim, taught, kind), found_at=now) for each in copies]
    for each in copies:
        each.decide(Status.REJECTED if choice.action is Action.REJECTED else Status.CONFIRMED, now)
    write_values(connection, copies)
    record(connection, choice.decision("page", item, shown(claim, parameter) if claim else value.text), **state)
    touch_pages(connection, [each.page_id for each in copies])


def _corrected(value: Value, claim: Claim, taught: Finding | None, kind: str | None) -> Value:
    """The value with the claim's meaning. Its text is what the next crawl will find, or that would reopen it."""
    new = replace(value, read_type=CORRECTED, read_unit=claim.unit)
    if taught:
        others = [each for each in value.alternatives if each["text"] != claim.text]
        new = replace(
            new, text=taught.text, label=taught.label, read_type=kind, alternatives=others, presence=Presence.PRESENT
        )
        new = replace(new, relevance=taught.relevance, method=taught.method, rule=taught.rule, note=taught.note)
    new.take_meaning(Finding(claim.text, 1, numbers=decimals(claim), unit=claim.unit, value=claim.value))
    return new
