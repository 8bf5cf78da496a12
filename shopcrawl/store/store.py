"""What the crawler and the commands ask of the database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Self

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.wanted import EVERYTHING, Wanted
from shopcrawl.store import mirror, models, queries
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.runs import finish_run, start_run
from shopcrawl.store.database import Database
from shopcrawl.store.events.queries import StoredEvent, stored_events
from shopcrawl.store.migrations import migrate
from shopcrawl.store.snapshots import Snapshots, digest
from shopcrawl.store.value import Value, write_values


class Store:
    """Connects and migrates. Any thread may use it; every method raises `StoreError` when the database fails."""

    def __init__(self, url: str) -> None:
        self.database = Database(url)
        try:
            migrate(self.database)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def sync_catalog(self, catalog: Catalog) -> None:
        """Mirrors the catalog, and converts the values of parameters whose definition has changed."""
        with self.database.writing() as connection:
            mirror.sync_catalog(connection, catalog)

    def start_run(self, domain: str, site_file: str, catalog_file: str) -> int:
        """Takes the two files' texts, and returns the run's id."""
        with self.database.writing() as connection:
            return start_run(connection, domain, site_file, catalog_file)

    def finish_run(self, run_id: int, status: str, summary: Mapping[str, Any]) -> None:
        with self.database.writing() as connection:
            finish_run(connection, run_id, status, summary)

    def save(self, run_id: int, readings: Sequence[Reading], wanted: Wanted = EVERYTHING) -> None:
        """Stores all of the readings or none. One that was fetched before its page was last seen changes nothing.

        `wanted` is the filter that their events went through; stored events outside it are left alone.
        """
        snapshots = Snapshots(reading.page.html for reading in readings)
        with self.database.writing() as connection:
            Batch(list(readings)).write(connection, run_id, snapshots, wanted)

    def count_events(self, run_id: int) -> int:
        """Those in the view that the run has seen."""
        view, runs = models.event_view, models.runs
        seen = view.join(runs, (view.c.domain == runs.c.domain) & (view.c.seen_at >= runs.c.started_at))
        with self.database.reading() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(seen).where(runs.c.id == run_id)) or 0

    def events(
        self, domain: str | None = None, wanted: Wanted = EVERYTHING, status: str | None = None
    ) -> Iterator[StoredEvent]:
        """By day and hour. Rejected ones come only when `status` asks for them."""
        return stored_events(self.database, domain, wanted, status)

    def values(
        self, domain: str | None = None, parameter: str | None = None, status: str | None = None, url: str | None = None
    ) -> Iterator[queries.StoredValue]:
        """The view's rows, by domain, address and parameter."""
        return queries.stored_values(self.database, domain=domain, parameter=parameter, status=status, url=url)

    def parameter_keys(self) -> set[str]:
        """Also those that have left the catalog."""
        with self.database.reading() as connection:
            return set(connection.scalars(sa.select(models.parameters.c.parameter)))

    def known_values(self, domain: str) -> Iterator[queries.KnownValue]:
        return queries.known_values(self.database, domain)

    def stored_pages(self, domain: str, urls: Iterable[str] | None = None) -> Iterator[queries.StoredPage]:
        """Pages with their latest snapshots, except addresses that now redirect. A gone one only if `urls` names it."""
        return queries.stored_pages(self.database, domain, urls)

    def decide(self, url: str, parameter: str, status: str) -> None:
        if status not in (Status.CONFIRMED, Status.REJECTED):
            raise InputError(f"a decision is 'confirmed' or 'rejected', not '{status}'")
        query = sa.select(models.values).join(models.pages)
        query = query.where(models.pages.c.digest == digest(url), models.values.c.parameter == parameter)
        with self.database.writing() as connection:
            row = connection.execute(query).mappings().first()
            if row is None:
                raise InputError(f"no value of '{parameter}' is stored for {url}")
            value = Value.from_row(row)
            value.decide(Status(status), datetime.now(UTC))
            write_values(connection, [value])
