"""Records the start and end of a run, and reads the messages in its summary."""

from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import files, runs
from shopcrawl.store.snapshots import digest


def start_run(
    connection: sa.Connection, domain: str, site_file: str, catalog_file: str, summary: Mapping[str, Any] | None = None
) -> int:
    """Takes the two files' texts, and returns the run's id."""
    upsert(
        connection, files, ["digest"], [{"digest": digest(text), "text": text} for text in {site_file, catalog_file}]
    )
    used = {"site_file": digest(site_file), "catalog_file": digest(catalog_file), "version": version("shopcrawl")}
    statement = sa.insert(runs).values(**used, domain=domain, status="running", started_at=datetime.now(UTC))
    if summary:
        statement = statement.values(summary=dict(summary))
    key: Any = connection.execute(statement).inserted_primary_key
    return int(key.id)


def finish_run(connection: sa.Connection, run_id: int, status: str, summary: Mapping[str, Any]) -> None:
    statement = sa.update(runs).where(runs.c.id == run_id)
    connection.execute(statement.values(status=status, summary=dict(summary), finished_at=datetime.now(UTC)))


def summaries_since(database: Database, domain: str, since: datetime) -> list[dict[str, Any]]:
    query = sa.select(runs.c.summary).where(runs.c.domain == domain, runs.c.finished_at >= since)
    with database.reading() as connection:
        return [summary for summary in connection.scalars(query) if summary]


def failure_in(summary: Mapping[str, Any]) -> Message | None:
    """Why the run failed. The summaries of early releases have no codes."""
    return Message.restore(summary["failure"], summary.get("failure_reason")) if summary.get("failure") else None


def cause_in(error: Mapping[str, Any]) -> Message:
    """The cause of one of a summary's `errors`."""
    return Message.restore(error["cause"], error.get("reason"))


def skips_in(summary: Mapping[str, Any]) -> dict[Message, int]:
    """How many addresses the run left out, by cause."""
    reasons = summary.get("skipped_reasons", {})
    return {Message.restore(cause, reasons.get(cause)): count for cause, count in summary.get("skipped", {}).items()}
