"""The process of a crawl or of a step: a new interpreter, or a fork of one that has loaded what crawls need."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Protocol

_ONE_AT_A_TIME = threading.Lock()
"""Starting a process also asks the others for their exit statuses, and a fork's can be read only once."""


class Process(Protocol):
    def wait(self, timeout: float | None = None) -> int:
        """Returns the exit status, or raises `subprocess.TimeoutExpired`."""

    def terminate(self) -> None: ...

    def kill(self) -> None: ...


def fresh(command: Sequence[str], folder: Path, output: IO[bytes]) -> Process:
    """Runs a module with its arguments.

    In a session of its own, or Ctrl-C would reach it twice, which Scrapy takes for an order to drop everything.
    """
    return subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )


class Fork:
    """As `fresh`, but it starts at once, and shares the memory of the module `preload` with the other forks."""

    def __init__(self, preload: str, command: Sequence[str], folder: Path, output: IO[bytes]) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([preload])
        # The pipe closes when the fork ends, even if the server that would report its status has died.
        self._ended, alive = context.Pipe(duplex=False)
        # A Connection is how multiprocessing hands a descriptor over.
        with alive, Connection(os.dup(output.fileno())) as log, _ONE_AT_A_TIME:
            self._process = context.Process(target=_become, args=(list(command), folder, log, alive))
            try:
                self._process.start()
            except EOFError:
                raise OSError("the process that starts crawls has ended") from None

    def wait(self, timeout: float | None = None) -> int:
        if not self._ended.poll(timeout):
            raise subprocess.TimeoutExpired(self._process.name, timeout or 0)
        with _ONE_AT_A_TIME:
            self._process.join()
            assert self._process.exitcode is not None
            return self._process.exitcode

    def terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if self._process.pid and not self._ended.poll():
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)


def _become(command: list[str], folder: Path, log: Connection, _alive: Connection) -> None:
    os.setsid()
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log.fileno(), stream.fileno())
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__")
