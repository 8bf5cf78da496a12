"""Every domain's state, and the list of runs. Nothing here writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import islice

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message, plural
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.monitoring.health.standing import Standing
from shopcrawl.monitoring.health.suspects import suspect_alerts
from shopcrawl.monitoring.timetable import Entry, Schedules
from shopcrawl.store.database import Database
from shopcrawl.store.leases import live_leases
from shopcrawl.store.watch.alerts import Alert, Trouble, open_alerts
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.runs import PastRun, crawled_domains, past_runs
from shopcrawl.workspace import Workspace

# The kinds of alerts that are read from the database. The others come and go between runs, so they are found afresh.
_STORED = (Trouble.FAILED, Trouble.BLOCKED, Trouble.SHRANK, Trouble.FILL, Trouble.EMPTY, Trouble.PRICE_FILE)


@dataclass(frozen=True)
class DomainStatus:
    domain: str
    state: str
    """ok, unwell, running, new (never crawled) or removed (its site file)."""
    products: int
    crawled_at: datetime | None
    """The end of the last crawl that covered the site; failing that, when a page was last seen."""
    due_at: datetime | None
    alerts: list[Alert]
    price_drops: Sequence[Alert] = ()
    """News, which makes no site unwell."""
    zone: str | None = None
    """The time zone of its schedule."""


def domain_statuses(
    workspace: Workspace, database: Database | None, max_age: timedelta | None = None
) -> Iterator[DomainStatus]:
    entries = Schedules(workspace.root).current()
    for domain in sorted({*entries, *_crawled(database)}):
        yield domain_status(workspace, database, domain, entries, max_age)


def domain_status(
    workspace: Workspace,
    database: Database | None,
    domain: str,
    entries: Mapping[str, Entry],
    max_age: timedelta | None = None,
) -> DomainStatus:
    now = datetime.now(UTC)
    standing = Standing.load(workspace, database, domain, entries.get(domain))
    products, crawled_at, stored = _stored(database, domain) if database else (0, None, [])
    drops = [alert for alert in stored if alert.kind == Trouble.PRICE_DROP]
    found = [*standing.alerts(now), *(alert for alert in stored if alert.kind != Trouble.PRICE_DROP)]
    if max_age and not (crawled_at and now - crawled_at <= max_age):
        stale = plural(
            "alert.stale",
            "it has not been crawled in the last {n} hours",
            "it has not been crawled in the last {n} hours",
            n=round(max_age / timedelta(hours=1)),
        )
        found.insert(0, Alert(domain, Trouble.OVERDUE, stale))
    alerts = list({(alert.kind, alert.parameter): alert for alert in found}.values())
    if domain not in entries:
        state, alerts, drops = "removed", [], []
    else:
        state = "unwell" if alerts else "running" if standing.is_running else "ok" if crawled_at else "new"
    due_at = standing.due_at and max(standing.due_at, now)
    zone = standing.entry.timezone if isinstance(standing.entry, Schedule) else None
    return DomainStatus(domain, state, products, crawled_at, due_at, alerts, drops, zone)


def recent_runs(workspace: Workspace, database: Database, domain: str | None, most: int) -> list[PastRun]:
    """Newest first. One whose process has died is interrupted, though no later run has marked it yet."""
    known = {*workspace.domains(), *_crawled(database)}
    if domain and domain not in known:
        raise InputError(
            message(
                "health.unknown_site",
                "there is no site {domain}{hint}",
                domain=domain,
                hint=did_you_mean(domain, known),
            )
        )
    leases = list(live_leases(database).values())
    with database.reading() as connection:
        runs = list(islice(past_runs(connection, domain), most))
    live = {lease.run_id for lease in (*leases, *live_leases(database).values())}
    return [
        replace(run, status="interrupted") if run.status == "running" and run.id not in live else run for run in runs
    ]


def _crawled(database: Database | None) -> list[str]:
    if database is None:
        return []
    with database.reading() as connection:
        return crawled_domains(connection)


def _stored(database: Database, domain: str) -> tuple[int, datetime | None, list[Alert]]:
    with database.reading() as connection:
        figures = Figures(connection, domain)
        ended_at = next((run.finished_at for run in past_runs(connection, domain) if run.reached_the_end), None)
        alerts = [alert for alert in open_alerts(connection, domain) if alert.kind in (*_STORED, Trouble.PRICE_DROP)]
        alerts += suspect_alerts(domain, figures)
        return figures.pages().get(Kind.PRODUCT, 0), ended_at or figures.seen_at(), alerts
