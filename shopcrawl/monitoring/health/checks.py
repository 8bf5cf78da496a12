"""The health check after each run, and accepting what its alerts report as a real change."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import Message, joined, message
from shopcrawl.extraction.sites import Site
from shopcrawl.monitoring.health.counts import fill_alerts, forget, size_alerts
from shopcrawl.monitoring.health.emptiness import empty_alerts
from shopcrawl.monitoring.health.recataloguing import Recataloguing
from shopcrawl.monitoring.health.suspects import hold_levelled, hold_shifted, release, suspect_alerts
from shopcrawl.monitoring.health.webhook import send_alerts
from shopcrawl.store import Store
from shopcrawl.store.crawls.outages import accept_outage, open_outage
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.watch.alerts import Alert, Trouble, close_alerts, mark_sent, open_alerts, replace_alerts
from shopcrawl.store.watch.baselines import load_baseline, save_baseline
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.runs import PastRun, past_runs

CHANGES = (Trouble.SHRANK, Trouble.FILL, Trouble.SUSPECT)
DATA_ALERTS = (*CHANGES, Trouble.EMPTY)
_FAILURES = (Trouble.FAILED, Trouble.BLOCKED)


def check_run(store: Store, site: Site, run_id: int, webhook: str | None, settle: Callable[[], None]) -> list[Alert]:
    """After a run has ended: brings the site's alerts up to date, sends the new ones, and returns those on its data.

    The alert for a failed or blocked run is stored and sent too, but not returned: the run has said that itself.
    `settle` is called once suspect values are held back. It may learn a renamed label, whose values are then no loss.
    """
    domain = site.domain
    with store.database.writing() as connection:
        run = next(past_runs(connection, domain, up_to=run_id))
        _check_data(connection, site, run)
        if run.status == "blocked" or not (run.is_partial or run.was_cut_short):
            replace_alerts(connection, domain, _FAILURES, failure_alerts(run))
        if run.reached_the_end:
            replace_alerts(connection, domain, [Trouble.OVERDUE], [])
    try:
        settle()
        with store.database.writing() as connection:
            _drop_refilled(connection, site)
            return [alert for alert in open_alerts(connection, domain) if alert.kind in DATA_ALERTS]
    finally:
        send_alerts(store.database, domain, webhook)


def accept_changes(store: Store, site: Site, parameter: str | None = None, by: str = "") -> list[Alert]:
    """Takes today's figures for normal and lets suspect values pass. Returns the alerts that this has closed."""
    if parameter is not None and parameter not in site.catalog.parameter_keys:
        hint = did_you_mean(parameter, site.catalog.parameter_keys)
        raise InputError(
            message("health.unknown_parameter", "the catalog has no '{name}'{hint}", name=parameter, hint=hint)
        )
    with store.database.writing() as connection:
        figures, baseline = Figures(connection, site.domain), load_baseline(connection, site.domain)
        # A killed crawl has held values but raised no alert.
        replace_alerts(connection, site.domain, [Trouble.SUSPECT], suspect_alerts(site.domain, figures))
        alerts = open_alerts(connection, site.domain)
        accepted = [alert for alert in alerts if alert.kind in CHANGES and parameter in (None, alert.parameter)]
        released = {alert.parameter for alert in accepted if alert.parameter and alert.kind == Trouble.SUSPECT}
        state: dict[str, Any] = {"alerts": [alert.id for alert in accepted], "outage": None}
        state["baseline"] = {"counts": deepcopy(baseline.counts), "ranges": list(baseline.ranges.items())}
        state["released"] = [each for key in released for each in release(connection, figures, key)]
        if released:
            ranges = figures.ranges(next(past_runs(connection, site.domain)).id)
            baseline.ranges = {group: usual for group, usual in baseline.ranges.items() if group[1] not in released}
            baseline.ranges |= {group: usual for group, usual in ranges.items() if group[1] in released}
        for alert in accepted:
            forget(baseline, alert)
        # Measured now, or a fault in the very next run would be taken for normal.
        list(fill_alerts(site, figures, baseline))
        last = next((run for run in past_runs(connection, site.domain) if run.reached_the_end), None)
        if last and any(alert.kind == Trouble.SHRANK for alert in accepted):
            list(size_alerts(site.domain, figures, baseline, _previous_end(connection, last)))
        close_alerts(connection, accepted)
        if parameter is None and (failed := open_outage(connection, site.domain)):
            accept_outage(connection, failed)
            state["outage"] = failed.id
            change = message("run.outage_accepted", "what the last crawl took for an outage; the next crawl stores it")
            accepted.append(Alert(site.domain, Trouble.SHRANK, change))
            forget(baseline, accepted[-1])
        save_baseline(connection, site.domain, baseline)
        if accepted:
            keys = ", ".join(sorted({alert.parameter for alert in accepted if alert.parameter}))
            add_entry(connection, Entry(Kind.CHANGE, "accepted", by, site.domain, text=keys, state=state))
    return accepted


def _check_data(connection: sa.Connection, site: Site, run: PastRun) -> None:
    domain = site.domain
    figures, baseline = Figures(connection, domain), load_baseline(connection, domain)
    hold_shifted(connection, figures, baseline)
    checked = next((each.id for each in past_runs(connection, domain, up_to=run.id - 1) if each.finished_at), 0)
    hold_levelled(connection, figures, checked)
    replace_alerts(connection, domain, [Trouble.SUSPECT], suspect_alerts(domain, figures))
    unfilled = list(fill_alerts(site, figures, baseline, Recataloguing(connection, site, run)))
    replace_alerts(connection, domain, [Trouble.FILL], unfilled)
    if figures.has_yielded():
        replace_alerts(connection, domain, [Trouble.EMPTY], [])
    elif run.status not in _FAILURES and not (run.is_partial or run.was_cut_short):
        replace_alerts(connection, domain, [Trouble.EMPTY], empty_alerts(site, figures, run))
    # Also after a crawl that could not fetch some listings, because their products go stale.
    if run.reached_the_end:
        shrunk = size_alerts(domain, figures, baseline, _previous_end(connection, run))
        replace_alerts(connection, domain, [Trouble.SHRANK], shrunk)
        baseline.ranges |= figures.ranges(run.id)
    save_baseline(connection, domain, baseline)


def _drop_refilled(connection: sa.Connection, site: Site) -> None:
    """Closes the alerts about values that have come back since the check. Those not yet sent are no news."""
    if not (before := [alert for alert in open_alerts(connection, site.domain) if alert.kind == Trouble.FILL]):
        return
    figures, baseline = Figures(connection, site.domain), load_baseline(connection, site.domain)
    unfilled = {alert.parameter: alert for alert in fill_alerts(site, figures, baseline)}
    mark_sent(connection, [alert for alert in before if alert.parameter not in unfilled])
    left = [unfilled[alert.parameter] for alert in before if alert.parameter in unfilled]
    replace_alerts(connection, site.domain, [Trouble.FILL], left)


def _previous_end(connection: sa.Connection, run: PastRun) -> datetime | None:
    earlier = past_runs(connection, run.domain, up_to=run.id - 1)
    return next((each.finished_at for each in earlier if each.reached_the_end), None)


def failure_alerts(run: PastRun) -> Iterator[Alert]:
    if run.status in _FAILURES:
        failure = run.failure or Message(run.status)
        first = next(iter(run.errors), None)
        if first and first.cause not in failure:
            failure = joined([failure, " (", first.cause, ")"], "")
        failed = message("alert.crawl_failed", "the crawl failed: {cause}", cause=failure)
        yield Alert(run.domain, run.status, failed, url=first.url if first else None)
