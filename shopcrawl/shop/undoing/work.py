"""What the undoing of some entries shares: its transaction, and what is to follow it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.store.ledger.entries import Entry, load_entries
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.workspace import Workspace


@dataclass
class Work:
    connection: sa.Connection
    workspace: Workspace
    by: str
    running: Collection[str]
    """The sites that are being crawled or read."""
    is_starting: Callable[[str], bool]
    """Whether the caller has started a crawl or a reading of a site, which may not hold its lease yet."""
    undone_names: dict[str, set[str]] = field(default_factory=dict)
    finally_: list[Callable[[], None]] = field(default_factory=list)
    """Changes of files, which cannot be rolled back. They are made once nothing can be refused."""
    afterwards: list[Callable[[sa.Connection, Catalog], None]] = field(default_factory=list)
    """For when the values have followed the catalog and are settled."""

    def refuse_if_later(self, entry: Entry, *same: sa.ColumnElement[bool]) -> None:
        """`same` says which entries of its kind are about the same thing."""
        standing = (ledger.c.id > entry.id, ledger.c.kind == entry.kind, ledger.c.undone_at.is_(None))
        for later in load_entries(self.connection, *standing, *same, most=1):
            raise overtaken(later.made_by)

    def refuse_if_running(self, domain: str) -> None:
        if domain in self.running:
            raise being_read(domain)


def being_read(domain: str) -> InputError:
    return InputError(message("undo.running", "{domain} is being read; try again when that has ended", domain=domain))


def overtaken(by: str) -> InputError:
    return InputError(
        message("undo.overtaken", "{name} has decided on the same thing since; undo that first", name=by or "?")
    )
