"""A delivery that a person has asked for. It may take minutes, so it is a process of its own, as a crawl is."""

import subprocess
import sys
import threading
from pathlib import Path
from typing import Annotated

from fastapi import Depends, FastAPI, Request

from shopcrawl.base.messages import Message, joined, message
from shopcrawl.shop.delivery.plan import load_plan
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.rounds import load_round
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace


class Dispatcher:
    def __init__(self, root: Path, database: Database) -> None:
        self._root, self._database, self._lock = root, database, threading.Lock()
        self._thread = threading.Thread()
        self.failure: Message | None = None
        """Why the last one ended without an outcome. Held and failed deliveries have their own alerts."""

    def start(self) -> None:
        if not load_plan(Workspace(self._root)).names:
            raise RefusalError("deliveries.none")
        with self._lock:
            if self.is_running:
                raise RefusalError("deliveries.busy")
            self.failure, self._thread = None, threading.Thread(target=self._deliver, daemon=True)
            self._thread.start()

    @property
    def is_running(self) -> bool:
        """Also while a scheduler or a terminal delivers."""
        if self._thread.is_alive():
            return True
        with self._database.reading() as connection:
            return load_round(connection).is_taken

    def _deliver(self) -> None:
        command = [sys.executable, "-m", "shopcrawl.cli", "deliver", "--no-crawl", "--json"]
        # A session of its own, so that it goes on when Ctrl-C stops the studio.
        done = subprocess.run(
            command, cwd=self._root, stdin=subprocess.DEVNULL, capture_output=True, start_new_session=True, check=False
        )
        if not done.stdout:
            status, cause = done.returncode, done.stderr.decode(errors="replace").rstrip().rpartition("\n")[2]
            died = message("delivery.died", "the import or the delivery ended with status {status}", status=status)
            self.failure = joined([died, cause[:300]], ": ")


def install(app: FastAPI) -> None:
    app.state.dispatcher = Dispatcher(app.state.root, app.state.store.database)


def _dispatcher(request: Request) -> Dispatcher:
    dispatcher: Dispatcher = request.app.state.dispatcher
    return dispatcher


TheDispatcher = Annotated[Dispatcher, Depends(_dispatcher)]
