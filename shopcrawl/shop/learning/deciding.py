"""A person refuses a lesson, allows it again, or pins it into the site file. The next refresh follows that."""

from dataclasses import replace

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.entries import list_at, mapping_at
from shopcrawl.base.messages import message
from shopcrawl.store import Store
from shopcrawl.store.learning import tables
from shopcrawl.store.learning.lessons import State, StoredLesson, load_lessons, replace_lessons
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.workspace import Workspace


def refuse(store: Store, lesson_id: str, by: str) -> StoredLesson:
    stored = _unpinned(store, lesson_id)
    _change(store, stored, replace(stored, state=State.REFUSED, decided_by=by), by)
    return stored


def allow(store: Store, lesson_id: str, by: str) -> StoredLesson:
    """It stays only if today's evidence still bears it out."""
    stored = _unpinned(store, lesson_id)
    _change(store, stored, replace(stored, state=State.LEARNED, decided_by=None), by)
    return stored


def pin(store: Store, workspace: Workspace, lesson_id: str, by: str) -> StoredLesson:
    stored = _unpinned(store, lesson_id)
    with workspace.edit_site(stored.domain) as (document, _):
        list_at(mapping_at(document, "labels"), stored.parameter).append(stored.lesson.to_mapping())
    with store.database.writing() as connection:
        entry = Entry(Kind.LESSON, "pinned", by, stored.domain, parameter=stored.parameter, text=stored.lesson.label)
        add_entry(connection, entry)
    return stored


def _change(store: Store, old: StoredLesson, new: StoredLesson, by: str) -> None:
    with store.database.writing() as connection:
        replace_lessons(connection, [old], [new])
        if old.state != new.state:
            state = {"before": vars(old) | {"lesson": old.lesson.to_mapping()}}
            action, about = "refused" if new.decided_by else "allowed", (old.parameter, old.lesson.label, None, state)
            add_entry(connection, Entry(Kind.LESSON, action, by, old.domain, None, None, *about))


def _unpinned(store: Store, lesson_id: str) -> StoredLesson:
    with store.database.reading() as connection:
        found = lesson_id.isalnum() and load_lessons(connection, tables.lessons.c.id == lesson_id)
    if not found:
        raise InputError(message("lesson.no_such", "nothing learned has the id '{id}'", id=lesson_id))
    if found[0].state == State.PINNED:
        cause = message(
            "lesson.is_pinned", "it is pinned; change it under 'labels' in rules/{domain}.yaml", domain=found[0].domain
        )
        raise InputError(cause)
    return found[0]
