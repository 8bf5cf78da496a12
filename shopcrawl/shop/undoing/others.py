"""Undoes answers, and decisions on lessons, imported columns and events."""

from functools import partial

import sqlalchemy as sa

from shopcrawl.extraction.lessons import Lesson
from shopcrawl.shop.review.answering import take_back
from shopcrawl.shop.review.spellings import doubt_again, forget_spelling
from shopcrawl.shop.undoing.work import Work, overtaken
from shopcrawl.store.answers import load_answers
from shopcrawl.store.events import answers as event_answers
from shopcrawl.store.events.settling import settle
from shopcrawl.store.learning.lessons import State, StoredLesson, load_lessons, replace_lessons
from shopcrawl.store.learning.tables import lessons
from shopcrawl.store.ledger.entries import Entry, Kind, load_entries
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.models import answers, event_decisions, events
from shopcrawl.store.shop.visibility import Choice, forget_choices, write_choice


def undo_answer(work: Work, entry: Entry) -> None:
    [answer] = load_answers(work.connection, answers.c.id == entry.ref)
    take_back(work.connection, work.workspace.catalog, answer, work.by)
    if answer.taught:
        work.finally_.append(partial(forget_spelling, work.workspace, answer.parameter or "", answer.taught))
        work.afterwards.append(partial(doubt_again, answer=answer))


def undo_lesson(work: Work, entry: Entry) -> None:
    """Its state has the lesson `before` it was refused or allowed. A pin is only an edit of the site's file."""
    work.refuse_if_later(entry, *(ledger.c[key] == getattr(entry, key) for key in ("domain", "parameter", "text")))
    if before := entry.state.get("before"):
        old = StoredLesson(**before | {"lesson": Lesson.model_validate(before["lesson"])})
        now = load_lessons(work.connection, lessons.c.id == old.id)
        if not any(each.state == State.PINNED for each in now):
            replace_lessons(work.connection, now, [old])


def undo_column(work: Work, entry: Entry) -> None:
    """Its state has each name's choice `before`."""
    before = entry.state["before"]
    standing = (ledger.c.kind == Kind.COLUMN.value, ledger.c.id > entry.id, ledger.c.undone_at.is_(None))
    for later in load_entries(work.connection, *standing):
        if later.state["before"].keys() & before.keys():
            raise overtaken(later.made_by)
    forget_choices(work.connection, [name for name, choice in before.items() if not choice])
    for choice in Choice:
        write_choice(work.connection, [name for name, old in before.items() if old == choice], choice)


def undo_event(work: Work, entry: Entry) -> None:
    """The decision before it holds again. `twins` in its state are the same decision on other sites' records."""
    connection, table = work.connection, event_decisions
    query = sa.select(table.c.id, table.c.event_uid, events.c.domain).join(events, events.c.uid == table.c.event_uid)
    for row in connection.execute(query.where(table.c.id.in_([entry.ref, *entry.state.get("twins", ())]))).all():
        later = sa.select(table.c.decided_by).where(table.c.event_uid == row.event_uid, table.c.id > row.id)
        if (by := connection.scalar(later.order_by(table.c.id.desc()).limit(1))) is not None:
            raise overtaken(by)
        connection.execute(sa.delete(table).where(table.c.id == row.id))
        settle(connection, row.domain, [row.event_uid])


def undo_event_answer(work: Work, entry: Entry) -> None:
    work.refuse_if_later(entry, ledger.c.domain == entry.domain, ledger.c.url == entry.url)
    event_answers.undo_answer(work.connection, entry, work.by)
