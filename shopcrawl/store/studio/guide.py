"""What the guide cannot tell from the data: that it has begun or ended, and what a person has passed over."""

from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.store.studio.tables import edits

_SUBJECT = "guide"


class Mark(StrEnum):
    BEGUN = "begun"
    ENDED = "ended"
    CATALOG = "catalog"
    QUESTIONS = "questions"


def set_mark(database: Database, mark: Mark, made_by: str) -> None:
    if mark not in marks_of(database):
        note_edit(database, _SUBJECT, made_by, mark.value)


def marks_of(database: Database) -> set[Mark]:
    """Taking suggestions, on whichever screen, counts as the catalog's mark."""
    is_taken = (edits.c.subject == CATALOG) & (edits.c.action == "suggestions")
    query = sa.select(edits.c.action).where((edits.c.subject == _SUBJECT) | is_taken).distinct()
    with database.reading() as connection:
        return {Mark.CATALOG if each == "suggestions" else Mark(each) for each in connection.scalars(query)}


def is_guided(database: Database) -> bool:
    return marks_of(database) & {Mark.BEGUN, Mark.ENDED} == {Mark.BEGUN}
