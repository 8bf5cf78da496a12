"""What has happened in the last day, and so last night."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from shopcrawl.monitoring.delivery.alerts import DELIVERY
from shopcrawl.monitoring.delivery.overview import Overview, overview_of
from shopcrawl.monitoring.delivery.progress import Progress
from shopcrawl.monitoring.health.status import recent_runs
from shopcrawl.shop.delivery.plan import Plan
from shopcrawl.store.database import Database
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.shop.fill import Change, change_counts
from shopcrawl.store.watch.alerts import Alert, Trouble, all_open_alerts
from shopcrawl.store.watch.runs import PastRun
from shopcrawl.workspace import Workspace

MOST_RUNS = 500
_DAY = timedelta(hours=24)


@dataclass(frozen=True)
class News:
    since: datetime
    values: dict[Change, int]
    runs: list[PastRun]
    """Those that have ended since, or run now; the newest first."""
    deliveries: list[Overview]
    alerts: list[Alert]
    """All that are open, however old."""
    next_round_at: datetime | None
    plan: Plan


def day_ago() -> datetime:
    return datetime.now(UTC) - _DAY


def news_of(workspace: Workspace, database: Database) -> News:
    since, progress = day_ago(), Progress.load(workspace, database)
    with snapshot(database) as connection:
        values = change_counts(connection, since)
        stored = all_open_alerts(connection)
    runs = recent_runs(workspace, database, None, MOST_RUNS)
    runs = [each for each in runs if each.status == "running" or (each.finished_at or each.started_at) >= since]
    deliveries = [overview_of(database, progress.plan, name) for name in progress.plan.names]
    domains, now = set(workspace.domains()), datetime.now(UTC)
    alerts = [each for each in stored if each.domain in domains or _is_of_plan(each, progress)]
    due_at = progress.next_round_at and max(progress.next_round_at, now)
    return News(since, values, runs, deliveries, [*progress.alerts(now), *alerts], due_at, progress.plan)


def _is_of_plan(alert: Alert, progress: Progress) -> bool:
    """The other kinds are found afresh by `Progress`."""
    is_stored = alert.domain == DELIVERY and alert.kind in (Trouble.HELD, Trouble.FAILED)
    return is_stored and alert.parameter in (None, *progress.plan.names)
