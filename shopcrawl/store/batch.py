"""What a run stores in one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import sqlalchemy as sa

from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.wanted import EVERYTHING, Wanted
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.revisits import Unchanged, mark_missing, see_again
from shopcrawl.store.definitions import Definitions
from shopcrawl.store.events.saving import save_events
from shopcrawl.store.learning.values import teach_readings
from shopcrawl.store.observations import save_values
from shopcrawl.store.pages import Visit, save_pages
from shopcrawl.store.profiles import save_signs
from shopcrawl.store.shop.aliases import save_redirects
from shopcrawl.store.snapshots import Snapshots

_MISSING_AT_ONCE = 500


@dataclass(frozen=True)
class Saved:
    kept_values: list[tuple[str, Status]]
    """The parameter and status of each value on the unchanged pages."""
    gone_products: int


@dataclass
class Batch:
    readings: list[Reading] = field(default_factory=list)
    unchanged: list[Unchanged] = field(default_factory=list)
    missing: dict[str, bool] = field(default_factory=dict)
    """Stored addresses that give no page, and whether each has gone."""
    queued: list[Link] = field(default_factory=list)
    """All links found since the last batch, so that no page is done with before its links are kept."""
    tried: dict[str, bool] = field(default_factory=dict)
    """Addresses that gave nothing to store, and whether each is done with or is to be tried again."""

    def __len__(self) -> int:
        return len(self.readings) + len(self.unchanged) + len(self.missing) + len(self.tried)

    def done(self) -> dict[str, bool]:
        urls = [url for each in self.readings for url in (each.url, *each.redirected_from)]
        return dict.fromkeys((*urls, *(each.url for each in self.unchanged)), True) | self.tried

    def singly(self) -> Iterator["Batch"]:
        """Splits the batch: first all but the readings, then each reading alone."""
        yield Batch([], self.unchanged, self.missing, self.queued, self.tried)
        yield from (Batch([reading]) for reading in self.readings)

    def write(self, connection: sa.Connection, run_id: int, snapshots: Snapshots, wanted: Wanted) -> Saved:
        gone_products, missing = 0, iter(self.missing.items())
        while chunk := dict(islice(missing, _MISSING_AT_ONCE)):
            visits, products = mark_missing(connection, chunk)
            _save_visits(connection, run_id, visits, {}, EVERYTHING)
            gone_products += products
        if self.readings:
            teach_readings(connection, self.readings)
            snapshot_ids = snapshots.store(connection)
            visits = save_pages(connection, run_id, self.readings, snapshot_ids)
            save_redirects(connection, visits)
            save_signs(connection, run_id, visits)
            _save_visits(connection, run_id, visits, snapshot_ids, wanted)
        return Saved(_kept_values(connection, run_id, self.unchanged), gone_products)


def _kept_values(connection: sa.Connection, run_id: int, unchanged: list[Unchanged]) -> list[tuple[str, Status]]:
    """Marks the pages as seen. Returns their values, except those of parameters that their category has lost."""
    kept = {
        category: see_again(connection, run_id, [each for each in unchanged if each.category == category])
        for category in {each.category for each in unchanged}
    }
    if not kept:
        return []
    catalog = Definitions(connection, {key for found in kept.values() for key, _ in found})
    return [each for category, found in kept.items() for each in found if not catalog.is_retired(category, each[0])]


def _save_visits(
    connection: sa.Connection, run_id: int, visits: list[Visit], snapshot_ids: dict[str, int], wanted: Wanted
) -> None:
    save_values(connection, run_id, visits, snapshot_ids)
    save_events(connection, run_id, visits, wanted)
