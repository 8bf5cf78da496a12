"""Records the start and end of a run."""

from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa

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


def note_run(connection: sa.Connection, run_id: int, summary: Mapping[str, Any]) -> None:
    """What is known of a run that is under way."""
    running = sa.update(runs).where(runs.c.id == run_id, runs.c.finished_at.is_(None))
    connection.execute(running.values(summary=dict(summary)))


def finish_run(connection: sa.Connection, run_id: int, status: str, summary: Mapping[str, Any]) -> None:
    statement = sa.update(runs).where(runs.c.id == run_id)
    connection.execute(statement.values(status=status, summary=dict(summary), finished_at=datetime.now(UTC)))


def summaries_since(database: Database, domain: str, since: datetime) -> list[dict[str, Any]]:
    query = sa.select(runs.c.summary).where(runs.c.domain == domain, runs.c.finished_at >= since)
    with database.reading() as connection:
        return [summary for summary in connection.scalars(query) if summary]
