"""Undoes edits of the workspace's files. Later edits of other entries in the same file stay."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import edit_yaml, load_yaml, lock_of
from shopcrawl.base.files.recording import VERSIONS, FileChange, digest_of, pending_changes
from shopcrawl.base.files.reverting import OverlapError, revert
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.undoing.work import Work, overtaken
from shopcrawl.store.database import Database
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry, load_entries
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.studio.edits import SITE_REMOVED

_NOT_KEPT = message("undo.not_kept", "the earlier version of the file has not been kept")
_MOST_LOOKED_AT = 500


def note_changes(database: Database, by: str, text: str | None = None) -> None:
    """Makes an entry of the changes that no other has taken."""
    if changes := pending_changes():
        with database.writing() as connection:
            add_entry(connection, Entry(Kind.EDIT, "files", by, next(iter(sites_in(changes)), None), text=text))


def sites_in(changes: list[FileChange]) -> list[str]:
    return [Path(each.path).stem for each in changes if each.path.startswith("rules/")]


def obstacle(entry: Entry) -> Message | None:
    """Why it can never be undone, as an edit from before the ledger cannot."""
    return _NOT_KEPT if entry.kind == Kind.EDIT and not entry.files and entry.action != SITE_REMOVED else None


class Drafts:
    """Copies of the files, in a folder of their own. The undoing is tried and checked there first."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder = root, folder
        self.seen: dict[str, str | None] = {}
        """The digest of each file as it was copied."""

    def draft(self, name: str) -> Path:
        path = self.folder / name
        if name not in self.seen:
            path.parent.mkdir(parents=True, exist_ok=True)
            if (self.root / name).exists():
                shutil.copy(self.root / name, path)
            self.seen[name] = digest_of(path)
        return path

    def undo(self, work: Work, entry: Entry) -> None:
        if cause := obstacle(entry):
            raise InputError(cause)
        if entry.action == SITE_REMOVED:
            self._bring_back(entry)
        for change in entry.files:
            try:
                self._revert(change)
            except OverlapError:
                raise _changed_again(work, entry, change.path) from None

    def install(self) -> None:
        with ExitStack() as locks:
            for name in sorted(each for each in self.seen if each.endswith(".yaml")):
                locks.enter_context(lock_of(self.root / name))
            if any(digest_of(self.root / name) != digest for name, digest in self.seen.items()):
                raise InputError(message("undo.being_edited", "someone has just changed the same file; try again"))
            for draft, path in ((self.folder / name, self.root / name) for name in self.seen):
                if draft.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    Path(shutil.copy(draft, path.with_name(f".{path.name}.new"))).replace(path)
                else:
                    path.unlink(missing_ok=True)

    def _bring_back(self, entry: Entry) -> None:
        kept, own = self.draft(f"rules/{entry.text}"), self.draft(f"rules/{entry.domain}.yaml")
        if own.exists():
            raise InputError(message("undo.site_is_back", "{domain} has been added again since", domain=entry.domain))
        if not kept.exists():
            raise InputError(_NOT_KEPT)
        kept.rename(own)

    def _revert(self, change: FileChange) -> None:
        path = self.draft(change.path)
        if (now := digest_of(path)) == change.after:
            if change.before:
                shutil.copy(self._version(change.before), path)
            else:
                path.unlink()
        elif now != change.before:
            if not (now and change.before and change.after and path.suffix == ".yaml"):
                raise OverlapError
            before, after = (load_yaml(self._version(each), lambda it: it) for each in (change.before, change.after))
            if before == after:  # Only comments were changed.
                raise OverlapError
            with edit_yaml(path, lambda _: None, anchored=True) as document:
                revert(document, before, after)

    def _version(self, digest: str) -> Path:
        if digest_of(path := self.root / VERSIONS / digest) != digest:
            raise InputError(_NOT_KEPT)
        return path


def _changed_again(work: Work, entry: Entry, name: str) -> InputError:
    standing = (ledger.c.id > entry.id, ledger.c.undone_at.is_(None), ledger.c.kind != Kind.VALUE.value)
    for later in load_entries(work.connection, *standing, most=_MOST_LOOKED_AT):
        if any(each.path == name for each in later.files):
            return overtaken(later.made_by)
    return InputError(message("undo.file_changed", "the same part of {file} has been changed since", file=name))
