"""Other processes that read pages, so that one run uses several cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_work: Callable[..., Any]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def calm_collector() -> None:
    """Makes garbage collection rarer. By default it runs many times while one page's nodes are being made."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


class Workers(Generic[T]):
    """`work` is sent to each process once, with all that it holds."""

    def __init__(self, count: int, work: Callable[..., T]) -> None:
        # A fork would copy the locks and connections of the run's threads.
        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (work,))
        with _deaf_to_ctrl_c():
            self._started = [self._pool.submit(int) for _ in range(count)]

    @property
    def are_ready(self) -> bool:
        return self._started[0].done()

    def submit(self, *arguments: object) -> Future[T]:
        return self._pool.submit(_call, *arguments)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes that start meanwhile inherit this, which covers the seconds of their imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(work: Callable[..., Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the run, which then closes its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    calm_collector()


def _end_with_parent() -> None:
    """After kill -9, a worker would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(*arguments: object) -> Any:
    return _work(*arguments)
