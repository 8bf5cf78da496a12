"""The open database, with its most common reads. Crawls write through `crawl.run.Run`."""

from collections.abc import Iterable, Iterator
from typing import Self

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.wanted import EVERYTHING, Wanted
from shopcrawl.store import definitions, models, queries
from shopcrawl.store.database import Database
from shopcrawl.store.events.queries import StoredEvent, stored_events
from shopcrawl.store.migrations import migrate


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
        """Copies the catalog into the database, and converts the values of parameters whose definition has changed."""
        with self.database.writing() as connection:
            definitions.sync_catalog(connection, catalog)

    def count_events(self, run_id: int) -> int:
        """How many events of the view the run has seen."""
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
        self,
        domain: str | None = None,
        parameter: str | None = None,
        status: str | None = None,
        url: str | None = None,
        *,
        items: bool = False,
    ) -> Iterator[queries.StoredValue]:
        """The values that pages show, or with `items` those of all items; by domain, address, item and parameter."""
        return queries.stored_values(
            self.database, items=items, domain=domain, parameter=parameter, status=status, url=url
        )

    def parameter_keys(self) -> set[str]:
        """The keys of all parameters, including those that have left the catalog."""
        with self.database.reading() as connection:
            return set(connection.scalars(sa.select(models.parameters.c.parameter)))

    def known_values(self, domain: str) -> Iterator[queries.KnownValue]:
        return queries.known_values(self.database, domain)

    def stored_pages(self, domain: str, urls: Iterable[str] | None = None) -> Iterator[queries.StoredPage]:
        """Pages with their latest snapshots, except addresses that now redirect. A gone one only if `urls` names it."""
        return queries.stored_pages(self.database, domain, urls)
