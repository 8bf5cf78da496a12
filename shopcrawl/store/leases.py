"""A lease on a domain keeps two runs of it apart."""

import os
import socket
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import psutil
import sqlalchemy as sa

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.messages import message
from shopcrawl.store.crawls.tables import leases
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import runs

_CLOCK_SLACK = 2


class BusyError(ShopcrawlError):
    """The domain cannot be crawled now, but can later."""


@dataclass(frozen=True)
class Lease:
    domain: str
    run_id: int
    host: str
    pid: int
    born: float
    """When the process started, which tells it from a later one with the same number."""
    expires_at: datetime

    @property
    def is_live(self) -> bool:
        if self.expires_at <= datetime.now(UTC):
            return False
        return self.host != socket.gethostname() or self._process_runs()

    def _process_runs(self) -> bool:
        try:
            process = psutil.Process(self.pid)
            return abs(process.create_time() - self.born) < _CLOCK_SLACK and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False
        except psutil.AccessDenied:
            return True


def live_leases(database: Database) -> dict[str, Lease]:
    with database.reading() as connection:
        stored = [Lease(**row) for row in connection.execute(sa.select(leases)).mappings()]
    return {lease.domain: lease for lease in stored if lease.is_live}


def is_leased(database: Database, domain: str) -> bool:
    with database.reading() as connection:
        return _live_lease(connection, domain) is not None


def _live_lease(connection: sa.Connection, domain: str) -> Lease | None:
    row = connection.execute(sa.select(leases).where(leases.c.domain == domain)).mappings().first()
    return held if row and (held := Lease(**row)).is_live else None


def take_lease(connection: sa.Connection, domain: str, run_id: int, seconds: float) -> None:
    if held := _live_lease(connection, domain):
        raise BusyError(
            message(
                "run.busy",
                "{domain} is being crawled by process {pid} on {host}; try again when that ends",
                domain=domain,
                pid=held.pid,
                host=held.host,
            )
        )
    dead = (runs.c.domain == domain) & (runs.c.status == "running") & (runs.c.id != run_id)
    connection.execute(sa.update(runs).where(dead).values(status="interrupted"))
    own = Lease(domain, run_id, socket.gethostname(), os.getpid(), psutil.Process().create_time(), _after(seconds))
    upsert(connection, leases, ["domain"], [vars(own)])


def renew_lease(connection: sa.Connection, run_id: int, seconds: float) -> None:
    """Every write of a run starts with this, so one that was given up for dead writes no more."""
    statement = sa.update(leases).where(leases.c.run_id == run_id).values(expires_at=_after(seconds))
    if not connection.execute(statement).rowcount:
        raise BusyError(
            message("run.lease_lost", "this run stood still for so long that another has taken its domain over")
        )


def release_lease(connection: sa.Connection, run_id: int) -> bool:
    """Returns whether the run still held the lease."""
    return bool(connection.execute(sa.delete(leases).where(leases.c.run_id == run_id)).rowcount)


def _after(seconds: float) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=seconds)
