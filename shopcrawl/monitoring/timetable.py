"""Each site's schedule, read again only when a file has changed."""

from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.workspace import Workspace

Entry = Schedule | InputError | None


class Schedules:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: dict[str, tuple[object, Entry]] = {}

    def current(self) -> dict[str, Entry]:
        """By domain; a file that cannot be used gives its fault."""
        workspace = Workspace(self._root)
        before, self._read = self._read, {}
        for domain in workspace.domains():
            stamp = _stamp(workspace.site_path(domain)), _stamp(workspace.catalog_path)
            then, entry = before.get(domain, (None, None))
            # A fault may lie outside the files, such as a folder that is missing.
            fresh = then == stamp and not isinstance(entry, InputError)
            self._read[domain] = stamp, entry if fresh else _entry(workspace, domain)
        return {domain: entry for domain, (_, entry) in self._read.items()}


def _entry(workspace: Workspace, domain: str) -> Entry:
    try:
        return workspace.site(domain).file.schedule
    except InputError as fault:
        return fault


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns, stat.st_size
