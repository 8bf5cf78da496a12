"""A person's word that what a crawl took for an outage is a real change. It is kept in that run's summary."""

from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.store.models import runs
from shopcrawl.store.watch.runs import PastRun, past_runs


class Outage(StrEnum):
    """How much of the site a crawl has missed, as the key `outage` of its summary says."""

    WHOLE = "whole"
    """No known page that was asked for at the end gave its product."""
    PART = "part"
    """Some did, but too many did not."""


def open_outage(connection: sa.Connection, domain: str) -> PastRun | None:
    """The latest crawl that met an outage, unless that has been accepted or a crawl of the site has ended well."""
    for run in past_runs(connection, domain):
        if run.summary.get("outage"):
            return None if run.summary.get("outage_accepted") else run
        if run.reached_the_end:
            break
    return None


def accept_outage(connection: sa.Connection, run: PastRun) -> None:
    connection.execute(
        sa.update(runs).where(runs.c.id == run.id).values(summary={**run.summary, "outage_accepted": True})
    )


def accepted_outage(connection: sa.Connection, domain: str, *, partial: bool) -> Outage | None:
    """What the next crawl may believe. The word holds until a crawl finishes, and for crawls of the same extent."""
    for run in past_runs(connection, domain):
        if run.reached_the_end:
            break
        if run.is_crawl and run.is_partial == partial:
            if run.summary.get("outage_accepted"):
                return Outage(run.summary["outage"])
            if run.summary.get("reason") == "finished" and not run.summary.get("outage"):
                break
    return None
