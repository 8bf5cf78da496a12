"""Undoes entries of the ledger: all of them, or none if one is refused."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.recording import recorded
from shopcrawl.base.messages import message
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.undoing import others, products
from shopcrawl.shop.undoing.changes import undo_change
from shopcrawl.shop.undoing.effects import Preview, unread
from shopcrawl.shop.undoing.files import Drafts
from shopcrawl.shop.undoing.pages import undo_page_value
from shopcrawl.shop.undoing.work import Work
from shopcrawl.shop.units import CORRECTED_UNIT, correct_unit
from shopcrawl.store import Store
from shopcrawl.store.leases import live_leases
from shopcrawl.store.ledger.entries import Entry, Kind, load_entries, mark_undone
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.names import forget_names
from shopcrawl.workspace import Workspace

_ID = re.compile(r"([ad])([0-9]{1,15})")
_OPERATORS_EDITS = ("rules", "repair")
_UNDOERS: dict[str, Callable[[Work, Entry], None]] = {
    Kind.VALUE: products.undo_value,
    Kind.MATCH: products.undo_match,
    Kind.PUSH: products.undo_push,
    Kind.PAGE: undo_page_value,
    Kind.ANSWER: others.undo_answer,
    Kind.LESSON: others.undo_lesson,
    Kind.COLUMN: others.undo_column,
    Kind.EVENT: others.undo_event,
    Kind.EVENT_ANSWER: others.undo_event_answer,
    Kind.CHANGE: undo_change,
    Kind.EDIT: lambda *_: None,
}


class Undone(NamedTuple):
    entries: list[Entry]
    to_read: list[str]
    """The sites whose stored pages the caller is to have read again."""
    to_crawl: list[str]
    """The sources whose PDFs have changed."""


def needs_manager(entry: Entry) -> bool:
    """Whoever may make such a decision may undo it. An operator teaches and repairs rules, and edits nothing else."""
    if entry.kind in (Kind.LESSON, Kind.COLUMN, Kind.CHANGE) or entry.state.get("is_new"):
        return True
    if entry.kind == Kind.EDIT and entry.action not in _OPERATORS_EDITS:
        return True
    return not all(each.before and each.path.startswith("rules/") for each in entry.files)


def undo(
    store: Store,
    workspace: Workspace,
    ids: Sequence[str],
    by: str,
    *,
    is_manager: bool = True,
    is_starting: Callable[[str], bool] = lambda _: False,
) -> Undone:
    """An id is an entry's, as `d12`, or an answer's, as `a7`. Whatever follows is settled before it returns."""
    with recorded(None), TemporaryDirectory() as folder:
        with store.database.writing() as connection:
            named = {each.id: each for each in (_entry(connection, key) for key in ids)}
            entries = [named[key] for key in sorted(named, reverse=True)]
            if not is_manager and any(map(needs_manager, entries)):
                raise InputError(message("undo.manager_only", "only a manager can undo this"))
            work = Work(connection, workspace, by, live_leases(store.database).keys(), is_starting)
            to_read = _undo_all(work, entries, Drafts(workspace.root, Path(folder)))
        after = _follow_catalog(store, work, entries)
        refresh(store, after)
        if work.afterwards:
            with store.database.writing() as connection:
                for step in work.afterwards:
                    step(connection, after.catalog)
            refresh(store, after)
    with_pdfs = {each.domain for each in entries if any(not one.path.endswith(".yaml") for one in each.files)}
    return Undone(entries, sorted(to_read), [each for each in after.domains() if each in with_pdfs])


def _follow_catalog(store: Store, work: Work, entries: list[Entry]) -> Workspace:
    def reopened() -> Workspace:
        workspace = Workspace(work.workspace.root, work.workspace.given_database_url)
        store.sync_catalog(workspace.catalog)
        return workspace

    after = reopened()
    for key, names in work.undone_names.items():
        forget_names(store.database, key, names)
    after = reopened() if work.undone_names else after
    for key in filter(None, (each.state.get(CORRECTED_UNIT) for each in entries)):
        with suppress(InputError):  # It had no unit before.
            correct_unit(store, after, key)
    return after


def _undo_all(work: Work, entries: list[Entry], drafts: Drafts) -> set[str]:
    for entry in entries:
        _UNDOERS[entry.kind](work, entry)
        drafts.undo(work, entry)
        entry.undone_by, entry.undone_at = work.by, mark_undone(work.connection, work.by, ledger.c.id == entry.id)
    to_read = set()
    if drafts.seen:
        (preview := Preview(work.workspace, drafts)).check()
        to_read = unread(work, preview, entries)
        work.undone_names = preview.undone_names()
        drafts.install()
    for step in work.finally_:
        step()
    return to_read


def _entry(connection: sa.Connection, given: str) -> Entry:
    letter, number = found.groups() if (found := _ID.fullmatch(given.strip().lower())) else ("", "0")
    is_answer = (ledger.c.kind == Kind.ANSWER.value) & (ledger.c.ref == int(number))
    entries = load_entries(connection, is_answer if letter == "a" else ledger.c.id == int(number))
    if letter == "a" and (not entries or entries[0].undone_at):
        raise InputError(
            message(
                "review.no_answer", "'{id}' is no answer in force; 'shopcrawl review --answers' lists them", id=given
            )
        )
    if not entries:
        raise InputError(
            message("undo.unknown", "'{id}' is no decision; 'shopcrawl review --decisions' lists them", id=given)
        )
    if entries[0].undone_at:
        raise InputError(message("undo.twice", "{name} has undone it already", name=entries[0].undone_by or "?"))
    return entries[0]
