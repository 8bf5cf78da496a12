"""Gives the doubts about products' values their causes, and decides those that an answer covers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import Item, listed
from shopcrawl.shop.review.products import decide_values
from shopcrawl.store.answers import Answer, load_answers
from shopcrawl.store.causes import Likeness, Said, cause_of, form_of, whole_options
from shopcrawl.store.models import answers, pages
from shopcrawl.store.shop.bulk import chunks, tuples
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.tables import decisions, doubts
from shopcrawl.store.shop.waiting import Scope, doubted_values, stream

AGAINST = " / "
"""Parts the sites of a conflict's options."""
_STANDING = ("conflict", "replacement")
"""An outlier, or news since a decision, is worth a look each time."""
_A_STEP = 2000


def sort_some(connection: sa.Connection, catalog: Catalog) -> bool:
    """Works on one batch of the doubts that settling has just raised. Returns whether there were any."""
    query = doubted_values(Scope()).where(doubts.c.cause.is_(None)).limit(_A_STEP)
    currents = [Claim.from_row(row) if row.origin else None for row in stream(connection, query)]
    if not (items := by_site(connection, listed(connection, catalog, "v", query))):
        return False
    found = [
        (item, sites, _likeness(item, sites, now, catalog)) for (item, sites), now in zip(items, currents, strict=True)
    ]
    own = (doubts.c.product_id == sa.bindparam("product")) & (doubts.c.parameter == sa.bindparam("key"))
    rows = [
        {"product": item.scope.product_id, "key": item.scope.parameter, "sites": sites} | likeness._asdict()
        for item, sites, likeness in found
    ]
    connection.execute(sa.update(doubts).where(own), rows)
    for answer in load_answers(
        connection, answers.c.kind.in_(_STANDING), answers.c.cause.in_({x.cause for *_, x in found})
    ):
        answer_doubts(connection, catalog, answer)
    return True


def answer_doubts(connection: sa.Connection, catalog: Catalog, answer: Answer) -> int:
    """Decides those that it covers, and returns how many.

    It decides a product's value only once, so that it never overrules what the shop imports afterwards.
    """
    query = doubted_values(Scope(parameter=answer.parameter)).where(doubts.c.cause == answer.cause)
    query = query.where(doubts.c.form.in_(answer.forms), ~_was_decided(answer.id))
    if answer.action == Action.ACCEPTED:
        query = query.where(doubts.c.takeable.contains(str(answer.picked)))
    items = [item for item, _ in by_site(connection, listed(connection, catalog, "v", query))]
    for some in chunks(items):
        decide_values(
            connection, catalog, some, Choice(Action(answer.action), answer.decided_by, answer.picked), answer.id
        )
    return len(items)


def _was_decided(answer_id: int) -> sa.ColumnElement[bool]:
    return doubts.c.product_id.in_(sa.select(decisions.c.product_id).where(decisions.c.answer_id == answer_id))


def by_site(connection: sa.Connection, items: Iterable[Item]) -> list[tuple[Item, str]]:
    """Each item with the sites that it is about. A conflict's options are put in the order of their sites."""
    items = list(items)
    domains: dict[str, str] = {}
    for some in chunks({url for item in items for option in item.options for url in option.sources}):
        domains |= dict(tuples(connection, sa.select(*pages.c["url", "domain"]).where(pages.c.url.in_(some))))
    return [_with_sites(item, domains) for item in items]


def _with_sites(item: Item, domains: Mapping[str, str]) -> tuple[Item, str]:
    backers = [sorted({domains.get(url, "") for url in option.sources}) for option in item.options]
    if item.kind != "conflict":
        # That several sites agree is one cause, whichever they are.
        return item, backers[0][0] if backers and len(backers[0]) == 1 else ""
    camps = sorted(zip(map(", ".join, backers), item.options, strict=True), key=lambda each: each[0])
    return replace(item, options=[option for _, option in camps]), AGAINST.join(sites for sites, _ in camps)


def _likeness(item: Item, sites: str, current: Claim | None, catalog: Catalog) -> Likeness:
    parameter = catalog.parameters(item.category).get(item.scope.parameter or "")
    kind = parameter.type.value if parameter else None
    options = _said(each.claim for each in (item.options if item.kind == "conflict" else item.options[:1]))
    rivals, camps = _said([current]), sites.split(AGAINST)
    takeable = whole_options(options, kind, None, rivals)
    # Where a site contradicts itself there is no side to take, so each such product is a question.
    alone = item.scope.product_id if len(set(camps)) < len(camps) else None
    cause = cause_of(item.note, item.kind, sites, alone, once=item.kind not in _STANDING or bool(alone))
    return Likeness(cause, form_of(item.note, kind, [*options, *rivals], takeable), takeable)


def _said(claims: Iterable[Claim | None]) -> Sequence[Said]:
    """These were read for sure, so how each is printed does not matter."""
    return [
        Said("" if each.numbers else each.value or each.text, None, each.numbers, each.unit, each.value)
        for each in claims
        if each
    ]
