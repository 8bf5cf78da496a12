"""Notes in the ledger which files a command has changed, so that this can be undone."""

import getpass
from pathlib import Path

import typer

from shopcrawl.base.errors import InputError, ShopcrawlError
from shopcrawl.base.files.recording import Recording, pending_changes, recorded
from shopcrawl.base.terminal import say


def record_edits(context: typer.Context) -> None:
    context.with_resource(recorded(Recording(_root)))
    context.call_on_close(lambda: _note(context.invoked_subcommand or ""))


def user_name() -> str:
    """For a command that has no --by."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""


def _root() -> Path | None:
    """With no database there is no ledger, and none is made for it."""
    from shopcrawl.workspace import Workspace

    try:
        workspace = Workspace.find()
    except InputError:
        return None
    return workspace.root if workspace.has_database else None


def _note(command: str) -> None:
    if not pending_changes():
        return
    from shopcrawl.shop.undoing.files import note_changes
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    try:
        with Store(Workspace.find().database_url) as store:
            note_changes(store.database, user_name(), f"shopcrawl {command}")
    except ShopcrawlError as error:
        say(f"warning: the change is saved, but cannot be undone: {error}", err=True)
