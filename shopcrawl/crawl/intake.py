"""Decides for each page that a crawl has read whether it is stored now, or held back by the guard."""

import asyncio

from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.comparison import Change, keeps_values, name_of, page_change, product_change
from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.fetch import Fetch
from shopcrawl.crawl.guard import Guard
from shopcrawl.crawl.losses import Loss
from shopcrawl.crawl.recorder import Recorder
from shopcrawl.crawl.stakes import Stake
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.store.crawls.known import KnownPage
from shopcrawl.store.crawls.revisits import Unchanged
from shopcrawl.store.crawls.yields import printed_values
from shopcrawl.store.snapshots import digest


class Intake:
    def __init__(self, site: Site, basis: Basis, guard: Guard, coverage: Coverage, recorder: Recorder) -> None:
        self._site, self._basis, self._guard, self._coverage, self._recorder = site, basis, guard, coverage, recorder
        self.poorer: Reading | None = None
        """A product with fewer values waits for another product's page: it may be the teaser on an error page."""

    def unchanged(self, fetch: Fetch, page: Unchanged) -> None:
        self._sound(fetch, page.url, self._guard.stakes.of(page.url))
        if not fetch.is_control:
            self._recorder.batch.unchanged.append(page)

    async def read(self, fetch: Fetch, reading: Reading) -> bool:
        """Whether this is the crawl's last word on the page, which `-o` then writes."""
        changes = [await self._change(stored, reading) for stored in fetch.stored.values()]
        change = max(changes, default=Change.NONE)
        stake = max(map(self._guard.stakes.of, fetch.stored), default=Stake.NOTHING)
        # A new address gives the outage's page too.
        is_alike = not fetch.stored and self._guard.holds_pages and self._guard.resembles_a_loss(name_of(reading))
        if change >= Change.REPLACED or is_alike:
            self._hold(fetch, reading, stake, change)
            return fetch.first_look is not None
        reading.page.release()
        self._sound(fetch, reading.url, stake)
        if fetch.is_control:
            return False
        if change is Change.POORER:
            self._store_poorer()
            self.poorer = reading
        else:
            self._recorder.batch.readings.append(reading)
        return True

    def read_pdf(self, reading: Reading) -> bool:
        """A PDF is never held back: an outage does not put another sound PDF in its place."""
        reading.page.release()
        self._recorder.batch.readings.append(reading)
        return True

    def _sound(self, fetch: Fetch, url: str, stake: Stake) -> None:
        self._guard.sound(fetch, url, stake)
        if stake is Stake.PRODUCT and not (fetch.vouched or fetch.is_control):
            self._store_poorer()

    def _store_poorer(self) -> None:
        if self.poorer:
            self._recorder.batch.readings.append(self.poorer)
            self.poorer = None

    def _hold(self, fetch: Fetch, reading: Reading, stake: Stake, change: Change) -> None:
        is_blank, is_whole_product = not reading.redirected_from, change is Change.REPLACED
        loss = Loss(fetch.link, stake, is_blank, name=name_of(reading), is_whole_product=is_whole_product)
        reading.page.release()
        if not fetch.is_control:
            loss.spooled = self._guard.spool.put(reading)
            if is_blank or stake is not Stake.PRODUCT:
                self._coverage.lose()
        self._guard.lost(fetch, loss)

    async def _change(self, stored: KnownPage, reading: Reading) -> Change:
        if not self._guard.is_on or (stored.url == reading.url and stored.html == reading.page.html):
            return Change.NONE
        if reading.kind is Kind.PRODUCT:
            if stored.identity == digest(reading.identity or ""):
                return Change.NONE
            run = self._recorder.run
            printed = await asyncio.to_thread(run.patiently, printed_values, run.store.database, stored.id)
            if keeps_values(printed, reading):
                return Change.NONE
        if stored.kind is Kind.PRODUCT:
            return product_change(self._site, stored, reading, self._basis.known.category(stored.url))
        return page_change(self._site, stored, reading, had_events=self._guard.stakes.of(stored.url) is Stake.EVENTS)
