"""Gathers a crawl's results into batches, and saves them on a thread of their own so that downloads go on."""

import asyncio
from collections.abc import Callable

from shopcrawl.crawl.run import Run
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.journal import Link

BATCH_PAGES = 50
_SHORTEST_WAIT, _LONGEST_WAIT, _GROWTH = 2.0, 10.0, 1.2
"""Seconds between batches. The first pages show soon; later, a slow site does not pay a transaction for each page."""


class Recorder:
    """`links` gives the links found since its last call. `give_up` is told of a batch that cannot be saved."""

    def __init__(self, run: Run, links: Callable[[], list[Link]], give_up: Callable[[Exception], None]) -> None:
        self.run, self.batch = run, Batch()
        self._links, self._give_up = links, give_up
        self._turn = asyncio.Lock()
        self._closed = asyncio.Event()
        self._failed = False
        self._timer = asyncio.create_task(self._flush_now_and_then())

    async def make_room(self) -> None:
        """Waits while a full batch stands behind the one being saved, which holds the downloads back."""
        if len(self.batch) >= BATCH_PAGES:
            await self._flush(BATCH_PAGES)

    async def close(self) -> None:
        self._closed.set()
        await self._timer
        await self._flush()

    async def _flush(self, least: int = 0) -> None:
        async with self._turn:
            if len(self.batch) < least:
                return
            batch, self.batch = self.batch, Batch()
            batch.queued = self._links()
            # The links of a lost batch are lost with it, so no later page may pass for done.
            if self._failed or not (len(batch) or batch.queued):
                return
            try:
                await asyncio.to_thread(self.run.save, batch)
            except Exception as error:
                self._failed = True
                self._give_up(error)

    async def _flush_now_and_then(self) -> None:
        seconds = _SHORTEST_WAIT
        while True:
            try:
                await asyncio.wait_for(self._closed.wait(), seconds)
                return
            except TimeoutError:
                await self._flush()
            seconds = min(_GROWTH * seconds, _LONGEST_WAIT)
