"""Work that takes seconds in a large shop is done beside the request, and kept while its inputs stay the same."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fastapi import Request

from shopcrawl.store.studio.stamp import data_stamp
from shopcrawl.workspace import Workspace

T = TypeVar("T")
PATIENCE = 0.5
"""After so many seconds a screen answers with the status PENDING, and asks again by itself."""
PENDING = 202
_MOST_KEPT = 12
_KEPT_SECONDS = 600
"""For the changes that no stamp shows, such as an import that only alters some columns."""
_FAILURE_SECONDS = 10


@dataclass
class _Work:
    files: object
    data: object
    result: Future[Any] = field(default_factory=Future)
    began: float = field(default_factory=time.monotonic)
    is_seen: bool = False

    def serves(self, files: object, data: object) -> bool:
        """Whoever has waited for it gets it, or a screen would wait for ever while crawls keep changing the data."""
        if files != self.files or not self.result.done():
            return files == self.files
        is_fresh = time.monotonic() - self.began < (
            _FAILURE_SECONDS if self.is_seen and self.result.exception() else _KEPT_SECONDS
        )
        return is_fresh and (data == self.data or not self.is_seen)

    def do(self, work: Callable[[], object]) -> None:
        try:
            self.result.set_result(work())
        except Exception as error:  # Raised in the request that asks for the result.
            self.result.set_exception(error)


class Keeper:
    def __init__(self) -> None:
        self._lock, self._works = threading.Lock(), dict[Hashable, _Work]()

    def work_for(self, name: Hashable, files: object, data: object, work: Callable[[], object]) -> _Work:
        with self._lock:
            own = self._works.pop(name, None)
            if not own or not own.serves(files, data):
                own = _Work(files, data)
                threading.Thread(target=own.do, args=[work], daemon=True).start()
            self._works = dict([*self._works.items(), (name, own)][-_MOST_KEPT:])
            return own


def kept(request: Request, name: Hashable, work: Callable[[], T], patience: float | None = None) -> T | None:
    """The result of `work`, or None if it takes longer than `patience`, which is PATIENCE unless given."""
    own = _work_for(request, name, work)
    wait([own.result], PATIENCE if patience is None else patience)
    return _result(own) if own.result.done() else None


def awaited(request: Request, name: Hashable, work: Callable[[], T]) -> T:
    """For a form that was sent: it waits as long as it takes."""
    result: T = _result(_work_for(request, name, work))
    return result


def _result(work: _Work) -> Any:
    work.is_seen = True
    return work.result.result()


def _work_for(request: Request, name: Hashable, work: Callable[[], object]) -> _Work:
    state = request.app.state
    workspace = Workspace(state.root)
    paths = (workspace.catalog_path, *map(workspace.site_path, workspace.domains()))
    files = [(path, (found := path.stat()).st_mtime_ns, found.st_size, found.st_ino) for path in paths]
    keeper: Keeper = state.keeper
    return keeper.work_for(name, files, data_stamp(state.store.database), work)
