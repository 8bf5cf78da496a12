"""Undoes the acceptance of a site's change: what was normal before is normal again, and suspect values wait again."""

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.undoing.work import Work
from shopcrawl.store.learning.values import load_values
from shopcrawl.store.ledger.entries import Entry
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.models import runs
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.marks import touch_pages
from shopcrawl.store.value import write_values
from shopcrawl.store.watch.alerts import open_alerts
from shopcrawl.store.watch.runs import past_runs
from shopcrawl.store.watch.tables import alerts, baselines


def undo_change(work: Work, entry: Entry) -> None:
    """Its state has the `baseline` before, the closed `alerts`, the `released` values, and the run of an `outage`."""
    connection, domain, state = work.connection, entry.domain or "", entry.state
    work.refuse_if_later(entry, ledger.c.domain == domain)
    if state["outage"]:
        _reopen_outage(connection, domain, state["outage"])
    connection.execute(sa.update(baselines).where(baselines.c.domain == domain).values(state["baseline"]))
    raised = {(each.kind, each.parameter) for each in open_alerts(connection, domain)}
    closed = connection.execute(sa.select(alerts).where(alerts.c.id.in_(state["alerts"]))).all()
    ids = [each.id for each in closed if (each.kind, each.parameter) not in raised]
    connection.execute(sa.update(alerts).where(alerts.c.id.in_(ids)).values(closed_at=None))
    for some in chunks(state["released"]):
        stored = load_values(connection, [each[0] for each in some], list({each[1] for each in some}))
        held = []
        for page_id, key, suspicion, reason in some:
            # A later number was measured against the released one, so it is no surer.
            if (value := stored.get((page_id, key))) and not value.decision:
                value.suspicion = value.suspicion or Message.restore(suspicion, reason)
                held.append(value)
        write_values(connection, held)
        touch_pages(connection, [each.page_id for each in held])


def _reopen_outage(connection: sa.Connection, domain: str, run_id: int) -> None:
    run = next(each for each in past_runs(connection, domain) if each.is_crawl or each.id == run_id)
    if run.id != run_id:
        raise InputError(message("undo.outage_stored", "a crawl has stored the accepted change since"))
    summary = {key: each for key, each in run.summary.items() if key != "outage_accepted"}
    connection.execute(sa.update(runs).where(runs.c.id == run_id).values(summary=summary))
