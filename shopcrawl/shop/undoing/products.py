"""Undoes decisions on a product: on its values, its pages, and its cells in the shop's table."""

from dataclasses import replace

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.settling.settler import Settler
from shopcrawl.shop.settling.voting import relearn_trust
from shopcrawl.shop.undoing.work import Work, overtaken
from shopcrawl.store.learning.samples import load_marks, save_marks
from shopcrawl.store.learning.tables import lessons
from shopcrawl.store.ledger.entries import Entry, Kind
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.shop import matches
from shopcrawl.store.shop.cells import ConflictStatus, PushedCell, write_cells
from shopcrawl.store.shop.decisions import RETURNED, WITHDRAWN, Action, Decision, load_decisions
from shopcrawl.store.shop.forgetting import forget_page
from shopcrawl.store.shop.marks import Step, mark_products, touch_pages, touch_products
from shopcrawl.store.shop.products import load_products
from shopcrawl.store.shop.tables import ballots, cells, decisions, products

_DECIDED = (ConflictStatus.KEEP, ConflictStatus.OVERWRITE)


def withdraw_decision(connection: sa.Connection, entry: Entry) -> Decision:
    """Unless a later one is about the same thing: that one was taken with this one in view."""
    [decision] = load_decisions(connection, decisions.c.id == entry.ref)
    keys = (
        ("product_id", "parameter") if entry.kind in (Kind.VALUE, Kind.PUSH) else ("product_id", "page_id", "parameter")
    )
    same = sa.and_(*(decisions.c[key] == getattr(decision, key) for key in keys))
    if later := load_decisions(connection, same & (decisions.c.subject == entry.kind) & (decisions.c.id > entry.ref)):
        raise overtaken(later[-1].decided_by)
    connection.execute(sa.update(decisions).where(decisions.c.id == entry.ref).values(subject=WITHDRAWN))
    return decision


def undo_value(work: Work, entry: Entry) -> None:
    connection, product_id = work.connection, entry.product_id or 0
    work.refuse_if_later(entry, ledger.c.product_id == product_id, ledger.c.parameter == entry.parameter)
    if entry.action == RETURNED:
        own = (decisions.c.id.in_(entry.state["ids"]), decisions.c.subject == RETURNED)
        connection.execute(sa.update(decisions).where(*own).values(subject=Kind.VALUE.value))
    else:
        withdraw_decision(connection, entry)
    unlearn(work, product_id, entry)
    if before := [PushedCell(**each) for each in entry.state.get("cells", ())]:
        waiting = _decided_cells(connection, entry)
        # Settled now, since a new value resets the status of its cells.
        Settler(work.workspace.catalog).settle(connection, load_products(connection, products.c.id == product_id))
        # If the value has been pushed, the cell then counts as changed by someone, and the next push asks again.
        write_cells(connection, before, "pushed", "imported")
        write_cells(connection, waiting, "verdict")
    touch_products(connection, [product_id])


def undo_push(work: Work, entry: Entry) -> None:
    withdraw_decision(work.connection, entry)
    waiting = _decided_cells(work.connection, entry)
    if not waiting and entry.action == Action.ACCEPTED:
        raise InputError(message("undo.pushed", "a push has overwritten the cell since, or its value has changed"))
    write_cells(work.connection, waiting, "verdict")


def _decided_cells(connection: sa.Connection, entry: Entry) -> list[PushedCell]:
    """Those on which the decision still waits for a push, as they are without it."""
    query = sa.select(cells).filter_by(product_id=entry.product_id, parameter=entry.parameter)
    found = [PushedCell(**row) for row in connection.execute(query).mappings() if row["verdict"] in _DECIDED]
    targets = [each["target"] for each in entry.state.get("cells", ())]
    return [replace(each, verdict=ConflictStatus.WAITING) for each in found if not targets or each.target in targets]


def undo_match(work: Work, entry: Entry) -> None:
    """`added` in its state says that the page was downloaded for this match."""
    connection = work.connection
    decision = withdraw_decision(connection, entry)
    product_id, page_id = decision.product_id or 0, decision.page_id or 0
    touch_pages(connection, matches.twins_of(connection, page_id))
    mark_products(connection, Step.LINK, [product_id])
    unlearn(work, product_id, entry)
    if entry.state.get("added"):
        forget_page(connection, page_id, entry.made_at)


def unlearn(work: Work, product_id: int, entry: Entry) -> None:
    """Lessons and the sources' records are learned again only after enough news, which one undoing is not."""
    connection, key = work.connection, entry.parameter
    touch_products(connection, [product_id])
    if connection.scalar(sa.select(lessons.c.id).where(lessons.c.parameter == key if key else sa.true()).limit(1)):
        for category, marks in load_marks(connection).items():
            if str(product_id) in marks.get("shop", {}) and marks.get("at", 0) > entry.made_at.timestamp():
                save_marks(connection, category, marks | {"shop": marks["shop"] | {str(product_id): ""}})
    is_counted = sa.select(ballots.c.product_id).filter_by(product_id=product_id, is_new=False)
    if connection.scalar(is_counted) and _trust_again not in work.afterwards:
        work.afterwards.append(_trust_again)


def _trust_again(connection: sa.Connection, _: object) -> None:
    if connection.scalar(sa.select(ballots.c.product_id).filter_by(is_new=True).limit(1)):
        relearn_trust(connection)
