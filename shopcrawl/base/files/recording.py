"""Keeps the earlier versions of the files that one command or request changes, so that the change can be undone.

They are files too, and not rows, since a site file may hold a secret address and the database may be the shop's own.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

VERSIONS = Path("data", "versions")


class FileChange(NamedTuple):
    path: str
    """Within the workspace."""
    before: str | None
    """The digest of what it held; None where there was no file."""
    after: str | None
    at: str
    """When it began, in ISO form."""


@dataclass
class Recording:
    root: Callable[[], Path | None]
    """Finds the workspace. Few commands change a file, so it is asked only then."""
    changes: dict[str, FileChange] = field(default_factory=dict)
    """Those that no entry of the ledger has taken yet."""
    remarks: dict[str, str] = field(default_factory=dict)
    """What else belongs to those changes, for the same entry."""
    entries: list[int] = field(default_factory=list)
    """The ids of the entries that have been made."""


_current = ContextVar[Recording | None]("recording", default=None)


@contextmanager
def recorded(recording: Recording | None) -> Iterator[None]:
    """With None, nothing is recorded inside the block."""
    token = _current.set(recording)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Goes around whatever writes or deletes a file of the workspace."""
    recording = _current.get()
    if not recording or not (root := recording.root()) or not path.is_relative_to(root):
        yield
        return
    name = path.relative_to(root).as_posix()
    first = recording.changes.get(name) or FileChange(name, _keep(root, path), None, datetime.now(UTC).isoformat())
    yield
    # Only YAML is compared with later versions.
    after = _keep(root, path) if path.suffix == ".yaml" else digest_of(path)
    recording.changes[name] = first._replace(after=after)
    if first.before == after:
        del recording.changes[name]


def take_changes() -> list[FileChange]:
    if not (recording := _current.get()):
        return []
    taken, recording.changes = list(recording.changes.values()), {}
    return taken


def remarks() -> dict[str, str]:
    return recording.remarks if (recording := _current.get()) else {}


def pending_changes() -> list[FileChange]:
    return list(recording.changes.values()) if (recording := _current.get()) else []


def made_entries() -> list[int]:
    return recording.entries if (recording := _current.get()) else []


def digest_of(path: Path) -> str | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _keep(root: Path, path: Path) -> str | None:
    digest, folder = digest_of(path), root / VERSIONS
    if digest and digest_of(folder / digest) != digest:
        folder.mkdir(parents=True, exist_ok=True)
        if not (ignore := folder / ".gitignore").exists():
            ignore.write_text("*\n", "utf-8")
        shutil.copy(path, folder / digest)
    return digest
