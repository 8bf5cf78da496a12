"""Where the guide stands. It is worked out anew each time, so work done on any screen or in a terminal counts."""

from functools import cached_property
from typing import Annotated, Literal

from fastapi import Depends, Request

from shopcrawl.shop.proposals import Proposals
from shopcrawl.shop.review.question import Question
from shopcrawl.store.leases import live_leases
from shopcrawl.store.shop.waiting import standing
from shopcrawl.store.studio.guide import Mark, marks_of
from shopcrawl.store.studio.products import category_counts
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.studio.home.outlook import backlog_for, proposals_for
from shopcrawl.studio.home.welcome import has_address
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.sites.access import TheCrawler

Step = Literal["products", "sources", "catalog", "questions", "feed"]


class Way:
    def __init__(self, request: Request, workspace: FreshWorkspace, store: OpenStore, crawler: TheCrawler) -> None:
        self._request, self._workspace, self._store = request, workspace, store
        self._marks = marks_of(store.database)
        # First, so that a crawl that ends meanwhile makes the page look again.
        self.is_reading = crawler.is_busy or rereader_of(request).is_busy or bool(live_leases(store.database))
        """Whether pages are being downloaded or read again, so that values and questions are still to come."""
        with store.database.reading() as connection:
            self.counts = standing(connection)
            self.has_pages = bool(category_counts(connection, is_shops=False))

    @cached_property
    def done(self) -> dict[Step, bool]:
        is_read = self.has_pages and not self.is_reading
        has_catalog = Mark.CATALOG in self._marks or (is_read and self._needs_no_parameters())
        return {
            "products": bool(self.counts["products"]),
            # Whoever has gone on beside a long crawl is not sent back to it.
            "sources": self.has_pages and (is_read or has_catalog),
            "catalog": has_catalog,
            "questions": Mark.QUESTIONS in self._marks or (has_catalog and is_read and self.questions == []),
            "feed": has_address(self._workspace, self._store.database),
        }

    @property
    def current(self) -> Step:
        return next((step for step, is_done in self.done.items() if not is_done), "feed")

    @cached_property
    def questions(self) -> list[Question] | None:
        """None while they are being worked out, or still to come."""
        backlog = None if self.is_reading else backlog_for(self._request)
        return backlog.questions if backlog else None

    def _needs_no_parameters(self) -> bool:
        proposals = proposals_for(self._request, 0)
        return isinstance(proposals, Proposals) and not proposals.advised


TheWay = Annotated[Way, Depends(Way)]
