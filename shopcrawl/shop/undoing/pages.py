"""Undoes a decision on a page's value. What crawls have found out about the value since stays."""

from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Status
from shopcrawl.shop.review.answering import catch_up
from shopcrawl.shop.undoing.products import unlearn, withdraw_decision
from shopcrawl.shop.undoing.work import Work
from shopcrawl.store.answers import StandingAnswers, lifted, load_answers
from shopcrawl.store.ledger.entries import Entry, Kind
from shopcrawl.store.ledger.values import unpacked
from shopcrawl.store.models import answers, history, pages, values
from shopcrawl.store.observations import CHANGED_SINCE_DECISION
from shopcrawl.store.shop.decisions import Action, Decision, of_pages
from shopcrawl.store.shop.marks import touch_pages
from shopcrawl.store.shop.tables import matches
from shopcrawl.store.value import Presence, Value, write_values

_UNDONE = message("undo.reopened", "A decision on it has been undone.")
_DECISION = ("decision", "decided_at", "reopened", "misfit", "answer_id", "unanswered")
_MEANING = ("number", "number2", "number3", "unit", "value", "read_type", "read_unit", "found_at")
_READING = ("text", "label", "relevance", "method", "rule", "note", "alternatives")
_LAG = timedelta(seconds=10)
"""A value is stamped at most this long before its decision is."""


def undo_page_value(work: Work, entry: Entry) -> None:
    """Its state has the value and its copies `before`, the time that they were stamped `at`, and `is_taught`."""
    connection = work.connection
    decision = withdraw_decision(connection, entry)
    if "before" in entry.state:
        at, before = datetime.fromisoformat(entry.state["at"]), list(map(unpacked, entry.state["before"]))
    else:
        at, before = _reconstructed(connection, decision)
    if not before:
        return
    earlier = {each.page_id: _without_withdrawn_answer(connection, each) for each in before}
    names = (*_DECISION, *_MEANING, *(_READING if entry.state.get("is_taught") else ()))
    _mend_history(connection, at, earlier, names)
    standing, restored = StandingAnswers(connection), []
    query = sa.select(values, *pages.c["domain", "category"]).join(pages).where(values.c.parameter == entry.parameter)
    for row in connection.execute(query.where((values.c.decided_at == at) | values.c.page_id.in_(earlier))).all():
        value = Value.from_row(row._mapping)
        # A variant that was added since has inherited the decision.
        old = earlier.get(value.page_id) or next(iter(earlier.values()))
        if new := _restored(value, old, names) if value.decided_at == at else _successor(value, old):
            parameter = work.workspace.catalog.parameters(row.category).get(new.parameter)
            catch_up(new, parameter)
            standing.apply(new, row.domain, parameter)
            restored.append(new)
    write_values(connection, restored)
    touch_pages(connection, ids := [each.page_id for each in restored])
    for product_id in set(connection.scalars(sa.select(matches.c.product_id).where(matches.c.page_id.in_(ids)))):
        unlearn(work, product_id, entry)


def _restored(value: Value, old: Value, names: tuple[str, ...]) -> Value:
    new = replace(value, **{name: getattr(old, name) for name in names})
    new.suspicion = old.suspicion or value.suspicion
    if new.presence == Presence.EXCUSED and old.presence != Presence.EXCUSED:
        new.presence = Presence.MISSING
    return new


def _successor(value: Value, old: Value) -> Value | None:
    """The page has printed another text since, which waits only because of the decision."""
    if value.decision or value.reopened != CHANGED_SINCE_DECISION or lifted(old).decision:
        return None
    # It was measured against a number that only the decision had vouched for.
    return replace(value, reopened=old.reopened, suspicion=value.suspicion or old.suspicion)


def _without_withdrawn_answer(connection: sa.Connection, value: Value) -> Value:
    return lifted(value) if value.answer_id and not load_answers(connection, answers.c.id == value.answer_id) else value


def _mend_history(connection: sa.Connection, at: datetime, earlier: dict[int, Value], names: tuple[str, ...]) -> None:
    """Later numbers are measured against the history, so a wrong correction must leave it too."""
    own = history.c.page_id.in_(earlier) & (history.c.parameter == next(iter(earlier.values())).parameter)
    connection.execute(sa.delete(history).where(own, history.c.replaced_at == at))
    for row in connection.execute(sa.select(history).where(own, history.c.decided_at == at)).all():
        value = _restored(Value.from_row(row._mapping), earlier[row.page_id], names)
        connection.execute(sa.update(history).where(history.c.id == row.id).values(value.row()))


def _reconstructed(connection: sa.Connection, decision: Decision) -> tuple[datetime, list[Value]]:
    """For a decision from before the ledger. Why its value had waited may not be known, so that waits in any case."""
    at = decision.decided_at
    same = [
        each
        for each in of_pages(connection, [decision.page_id or 0], Kind.PAGE)
        if each.parameter == decision.parameter
    ]
    since = max([at - _LAG, *(each.decided_at for each in same)])
    own = sa.select(history).where(history.c.parameter == decision.parameter, history.c.page_id == decision.page_id)
    if row := connection.execute(own.where(history.c.replaced_at > since, history.c.replaced_at <= at)).first():
        copies = sa.select(history).filter_by(parameter=decision.parameter, replaced_at=row.replaced_at)
        return row.replaced_at, list(map(Value.from_row, connection.execute(copies).mappings()))
    stamp = connection.scalar(
        sa.select(values.c.decided_at).filter_by(page_id=decision.page_id, parameter=decision.parameter)
    )
    if not stamp or not since < stamp <= at:
        return at, []
    copies = sa.select(values).filter_by(parameter=decision.parameter, decided_at=stamp)
    found = map(Value.from_row, connection.execute(copies).mappings())
    if not same:
        return stamp, [replace(each, decision=None, decided_at=None, reopened=_UNDONE) for each in found]
    status = Status.REJECTED if same[-1].action == Action.REJECTED else Status.CONFIRMED
    return stamp, [replace(each, decision=status, decided_at=_stamp_of(connection, same[-1])) for each in found]


def _stamp_of(connection: sa.Connection, decision: Decision) -> datetime:
    """A correction has stamped the value when it moved the earlier one to the history."""
    query = sa.select(sa.func.max(history.c.replaced_at)).filter_by(
        page_id=decision.page_id, parameter=decision.parameter
    )
    at = decision.decided_at
    return connection.scalar(query.where(history.c.replaced_at.between(at - _LAG, at))) or at
