"""Makes an attempt at a domain, as `scrapy crawl` in a process of its own. The scheduler and the workers share this.

A step of the deliveries' round is handed out as a domain is, and has a process of its own too.
"""

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import psutil

from shopcrawl.base.messages import Message, joined, message
from shopcrawl.monitoring.delivery.alerts import DELIVERY, set_alert
from shopcrawl.monitoring.health.webhook import send_alerts
from shopcrawl.monitoring.record import TRY_LATER, Record
from shopcrawl.monitoring.schedule.log import note
from shopcrawl.monitoring.schedule.processes import Fork, Process, fresh
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.rounds import load_round
from shopcrawl.store.leases import is_leased
from shopcrawl.store.watch.alerts import Alert, Trouble, replace_alerts
from shopcrawl.store.watch.attempts import Attempt, begin_attempt, end_attempt

STOP_SECONDS = 75
"""How long a stopped crawl may take to save its downloads. Then it is killed, which loses only those."""
UNWELL = 3
"""The exit status of a step that has raised an alert of its own."""
_SHOWN_BYTES = 20_000
_PAUSE_SECONDS = 15
_LOOK_SECONDS = 0.5
_JOBS_A_CORE, _MEMORY_A_JOB = 16, 300 * 2**20
_MOST_USUAL_JOBS = 32
"""Each keeps two connections and briefly needs more, and PostgreSQL allows 100 unless it is told otherwise."""


def usual_jobs() -> int:
    """How many crawls run at a time unless the operator says. At a page a second, a crawl mostly waits."""
    by_memory = psutil.virtual_memory().total // _MEMORY_A_JOB
    return max(1, min(_JOBS_A_CORE * (os.cpu_count() or 1), by_memory, _MOST_USUAL_JOBS))


class Crawls:
    def __init__(self, root: Path, database: Database, preload: str | None = None) -> None:
        """With `preload`, crawls are forks of a process that has imported that module. An exit then waits for them."""
        self._root, self._database = root, database
        # Windows has no forks, and the system libraries of macOS crash in one.
        self._start = partial(Fork, preload) if preload and sys.platform == "linux" else fresh
        self.stopping = threading.Event()

    def attempt(self, domain: str, number: int) -> bool:
        """Blocks until the crawl ends, and says whether all is well. Does nothing if another has been quicker."""
        if domain == DELIVERY:
            return self._step(number)
        attempt = None if self.stopping.is_set() else self._claim(domain, number)
        if attempt is None:
            return True
        note(f"{domain}: crawl started")
        status, output = self._run(domain, "scrapy", "crawl", domain)
        note(f"{domain}: crawl {_ending(status)}", output)
        excused = self.stopping.is_set()
        ended = replace(attempt, streak=attempt.streak - excused, ended_at=datetime.now(UTC), exit_status=status)
        with self._database.writing() as connection:
            end_attempt(connection, ended)
            run = Record.load(connection, domain).attempted_run
            unrecorded = not (excused or status in (0, TRY_LATER) or (run and run.finished_at))
            # One kill is no news: the next attempt carries on.
            if unrecorded and (status > 0 or attempt.streak > 1):
                cause = output.rpartition("\n")[2][:300] if status > 0 else ""
                alert = Alert(domain, Trouble.FAILED, joined([_crash(status), cause], ": "))
                replace_alerts(connection, domain, [Trouble.FAILED], [alert])
        if unrecorded:
            send_alerts(self._database, domain)
        return excused or status in (0, TRY_LATER)

    def reextract(self, domain: str) -> int:
        """Blocks until the site's stored pages are read again. The exit status is `TRY_LATER` if the site is taken."""
        status, output = self._run(domain, "shopcrawl.cli", "reextract", domain, "--try-later")
        note(f"{domain}: reextraction {_ending(status)}", output)
        return status

    def _step(self, number: int) -> bool:
        if self.stopping.is_set() or self._next_step() != number:
            return True
        status, output = self._run(DELIVERY, "shopcrawl.cli", "deliver", "--step", str(number))
        note(f"{DELIVERY}: step {_ending(status)}", output)
        if status in (0, UNWELL, TRY_LATER) or self.stopping.is_set():
            return status != UNWELL
        died = message("delivery.died", "the import or the delivery ended with status {status}", status=status)
        with self._database.writing() as connection:
            set_alert(connection, None, note=joined([died, output.rpartition("\n")[2][:300]], ": "))
        send_alerts(self._database, DELIVERY)
        if self._next_step() == number:
            self.stopping.wait(_PAUSE_SECONDS)  # It died too early to be recorded, so it is still due.
        return False

    def _next_step(self) -> int:
        with self._database.reading() as connection:
            return load_round(connection).number

    def _claim(self, domain: str, number: int) -> Attempt | None:
        if is_leased(self._database, domain):
            return None
        with self._database.writing() as connection:
            record = Record.load(connection, domain)
            if number != record.next_number:
                return None
            vain = record.vain_attempt
            attempt = Attempt(domain, number, vain.streak + 1 if vain else 1, datetime.now(UTC))
            begin_attempt(connection, attempt)
        return attempt

    def _run(self, domain: str, *command: str) -> tuple[int, str]:
        # A file and not a pipe, so that the crawl outlives a scheduler that is killed.
        with tempfile.TemporaryFile() as output:
            status = self._wait(domain, self._start(command, self._root, output))
            output.seek(max(0, output.seek(0, os.SEEK_END) - _SHOWN_BYTES))
            return status, output.read().decode(errors="replace").rstrip()

    def _wait(self, domain: str, process: Process) -> int:
        while not self.stopping.is_set():
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_LOOK_SECONDS)
        process.terminate()
        note(f"{domain}: stopping the crawl")
        try:
            return process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            return process.wait()


def _crash(status: int) -> Message:
    if status < 0:
        return message("alert.signal", "the crawl was killed by signal {signal}", signal=-status)
    return message("alert.exit_status", "the crawl ended with status {status}", status=status)


def _ending(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    return {0: "ended", TRY_LATER: "was put off"}.get(status, f"ended with status {status}")
