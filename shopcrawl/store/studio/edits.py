"""Who has changed a site or the catalog in the studio. The name is kept as text, so it outlives its user."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from shopcrawl.base.files.recording import pending_changes
from shopcrawl.store.columns import storable_text
from shopcrawl.store.database import Database
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.studio.tables import edits

CATALOG = ""
"""As a subject; any other is a domain."""
SITE_REMOVED = "site_removed"
"""Its detail is the name that the site's file has been set aside under."""
_SHOWN = 10


@dataclass(frozen=True)
class Edit:
    action: str
    detail: str
    made_by: str
    made_at: datetime


def note_edit(database: Database, subject: str, made_by: str, action: str, detail: str = "") -> None:
    """Call it after the files are written: it also makes their change one that can be undone."""
    edit = Edit(action, storable_text(detail), made_by, datetime.now(UTC))
    with database.writing() as connection:
        connection.execute(sa.insert(edits).values(subject=subject, **vars(edit)))
        if pending_changes() or action == SITE_REMOVED:
            add_entry(connection, Entry(Kind.EDIT, action, made_by, subject, text=detail))


def last_edits(database: Database, subject: str) -> list[Edit]:
    query = sa.select(*edits.c["action", "detail", "made_by", "made_at"]).where(edits.c.subject == subject)
    with database.reading() as connection:
        return [Edit(*row) for row in connection.execute(query.order_by(edits.c.id.desc()).limit(_SHOWN))]
