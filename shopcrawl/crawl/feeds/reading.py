"""The run that reads a feed: it checks the whole file, stores the entries, and withdraws those that have gone."""

import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.failures import unforeseen
from shopcrawl.crawl.feeds.inventory import Inventory
from shopcrawl.crawl.guard import outage_advice
from shopcrawl.crawl.run import Run
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Freshness
from shopcrawl.extraction.sites.entries import EntryPage, read_entry
from shopcrawl.extraction.sites.feed import Feed, entry_key, entry_url
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.shop.formats.importing import format_of
from shopcrawl.shop.formats.suppliers import Faults, entries_in, opened
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.entries import StoredEntry, stored_entries
from shopcrawl.store.crawls.known import stored_addresses
from shopcrawl.store.crawls.outages import Outage, accepted_outage
from shopcrawl.store.crawls.revisits import Unchanged
from shopcrawl.store.snapshots import digest
from shopcrawl.store.watch.runs import past_runs

_BATCH_ENTRIES = 250
_FEWEST_LOST = 3
_TAIL_BYTES = 2000
_UNREADABLE = message("supplier.bad_rows", "rows or items that cannot be read")


@dataclass
class FeedSummary(Summary):
    faults: Faults = field(default_factory=Faults)
    ending: dict[str, Any] | None = None
    """How a CSV ends. The format marks no end, so the next run tells a cut by this."""

    @property
    def warnings(self) -> list[Message]:
        return self.faults.notes

    def plain(self) -> dict[str, Any]:
        return super().plain() | {"feed_ending": self.ending}


def check_confirmed(domain: str, feed: Feed) -> None:
    if not feed.confirmed:
        raise InputError(
            message(
                "supplier.unconfirmed",
                "the columns are only proposed; confirm them in the studio, or check them in rules/{domain}.yaml "
                "and delete the line 'confirmed: false'",
                domain=domain,
            )
        )


class FeedReading:
    """`read` blocks. Once `stopping` is set, it returns after the batch in hand and withdraws nothing."""

    def __init__(self, run: Run, summary: FeedSummary, feed: Feed, stopping: threading.Event) -> None:
        self._run, self._summary, self._feed, self._stopping = run, summary, feed, stopping
        self._site, self._database, self._basis = summary.site, run.store.database, Basis(summary.site)

    def read(self, path: Path) -> bool:
        """Returns whether it came to the end."""
        with tempfile.TemporaryFile() as spool:
            inventory = Inventory(spool, self._summary.faults, self._site.file.language)
            try:
                ending = self._take_stock(path, inventory)
            except InputError as error:
                raise InputError(not_read(error)) from error
            if self._stopping.is_set():
                return False
            present = [url for url, _, is_present in stored_addresses(self._database, self._site.domain) if is_present]
            gone = [entry_url(self._site.domain, name) for name in inventory.lacking(map(entry_key, present))]
            if doubt := self._doubt(inventory, ending, len(gone), len(present)):
                self._summary.outage = Outage.WHOLE, doubt
                return True
            self._basis.known = KnownProducts.load(self._run.store, self._site)
            for batch in self._batches(inventory):
                if self._stopping.is_set():
                    return False
                self._run.save(batch)
        self._run.save(Batch(missing=dict.fromkeys(gone, True)))
        self._summary.complete, self._summary.ending = True, ending
        return True

    def _take_stock(self, path: Path, inventory: Inventory) -> dict[str, Any] | None:
        """Fills the inventory. Returns how the file ends, if it is a CSV."""
        faults = inventory.faults
        with opened(path) as plain:
            for key, entry in entries_in(plain, self._feed, faults):
                if self._stopping.is_set():
                    return None
                inventory.add(key, entry)
            ending = _last_line(plain) | {"keys": list(inventory.last)}
            is_csv = format_of(plain) == "csv"
        if faults.skipped:
            self._summary.skipped[_UNREADABLE] = faults.skipped
        if not inventory:
            raise InputError(message("supplier.no_entries", "it has no entry that can be read"))
        return ending if is_csv else None

    def _doubt(self, inventory: Inventory, ending: dict[str, Any] | None, gone: int, present: int) -> Message | None:
        """Why a feed that reads well may still be only a part of itself."""
        with self._database.reading() as connection:
            if accepted_outage(connection, self._site.domain, partial=False):
                return None
            before = _last_ending(connection, self._site.domain)
        advice = outage_advice(self._site.domain)
        if ending and before and _seems_cut(inventory, ending, before):
            return message("supplier.cut_off", "the file seems to be cut off at its end; {advice}", advice=advice)
        if gone >= _FEWEST_LOST and 2 * gone > present:
            return message(
                "supplier.shrunk",
                "the feed lacks {gone} of its {present} known entries; {advice}",
                gone=gone,
                present=present,
                advice=advice,
            )
        return None

    def _batches(self, inventory: Inventory) -> Iterator[Batch]:
        domain, language = self._site.domain, self._site.file.language
        pages = (EntryPage(html, entry_url(domain, key), language) for key, html in inventory.pages())
        while some := list(islice(pages, _BATCH_ENTRIES)):
            batch, known = Batch(), stored_entries(self._database, [page.url for page in some])
            for page in some:
                try:
                    self._add(batch, page, known.get(page.url))
                except Exception as error:  # One bad entry ends no run.
                    self._summary.lose(page.url, unforeseen(error))
            yield batch

    def _add(self, batch: Batch, page: EntryPage, known: StoredEntry | None) -> None:
        matched = self._basis.matched_category(page)
        freshness = Freshness(checked_at=datetime.now(UTC), basis=self._basis.of_page(matched))
        if known and known.snapshot == digest(page.html):
            freshness = replace(freshness, changed_at=known.changed_at)
            if known.basis == freshness.basis:
                batch.unchanged.append(Unchanged(known.id, page.url, Kind.PRODUCT, known.category, freshness))
                return
        batch.readings.append(replace(read_entry(self._site, page, matched), freshness=freshness))


def not_read(cause: object) -> Message:
    return message("supplier.not_read", "the feed was not read, and nothing was withdrawn: {cause}", cause=cause)


def _last_ending(connection: sa.Connection, domain: str) -> dict[str, Any] | None:
    whole = next((run for run in past_runs(connection, domain) if run.reached_the_end), None)
    return whole.summary.get("feed_ending") if whole else None


def _last_line(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        tail = file.read().replace(b"\0", b"")  # UTF-16 pads a line break with a zero.
    line = tail.rstrip().rpartition(b"\n")[2]
    return {"line": digest(line.decode("latin-1")), "line_break": tail.endswith((b"\n", b"\r"))}


def _seems_cut(inventory: Inventory, now: dict[str, Any], before: dict[str, Any]) -> bool:
    """Its last line is another and has lost the line break, or all of its former last entries have gone."""
    lost_break = before["line_break"] and not now["line_break"] and now["line"] != before["line"]
    return bool(lost_break or not any(map(inventory.mentions, before["keys"])))
