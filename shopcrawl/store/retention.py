"""Which stored page bodies are still needed. docs/database.md states the same rules for users."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from shopcrawl.extraction.findings import TRUSTED, Status
from shopcrawl.store.models import history, pages, snapshots, values
from shopcrawl.store.shop.tables import decisions, matches
from shopcrawl.store.value import Presence

PREVIOUS_PAGE_KEPT = timedelta(days=30)

SHOWN_BY_LATEST_PAGE = (
    (values.c.presence == Presence.PRESENT.value)
    & values.c.decision.is_(None)
    & sa.exists().where(pages.c.id == values.c.page_id, pages.c.seen_at <= values.c.seen_at).correlate(values)
)
"""Values that need no older snapshot. Crawls move them to the latest one, but early releases did not."""


def is_needed() -> sa.ColumnElement[bool]:
    """A condition on the table of snapshots. The cheapest and most common reasons come first."""
    return sa.or_(
        sa.exists().where(pages.c.snapshot_id == snapshots.c.id),
        sa.exists().where(values.c.snapshot_id == snapshots.c.id, ~SHOWN_BY_LATEST_PAGE),
        sa.exists().where(
            history.c.snapshot_id == snapshots.c.id,
            history.c.decision.is_not(None) | _is_latest_change() | _is_last_trusted() | _informed_a_decision(),
        ),
    )


def _is_latest_change() -> sa.ColumnElement[bool]:
    """The history row was replaced recently, and no value of its page has changed since."""
    later = sa.exists().where(values.c.page_id == history.c.page_id, values.c.found_at > history.c.replaced_at)
    return (history.c.replaced_at > datetime.now(UTC) - PREVIOUS_PAGE_KEPT) & ~later.correlate(history)


def _is_last_trusted() -> sa.ColumnElement[bool]:
    """The history row is the last trusted version of a value that is now in review, as after a redesign."""
    later = history.alias()
    in_review = sa.exists().where(_same_value(values), values.c.status == Status.REVIEW.value)
    trusted_later = sa.exists().where(_same_value(later), later.c.id > history.c.id, _was_trusted(later))
    return _was_trusted(history) & in_review.correlate(history) & ~trusted_later.correlate(history)


def _informed_a_decision() -> sa.ColumnElement[bool]:
    """While the history row was current, a person decided on that parameter of the shop's matched product."""
    decided = sa.exists().where(
        matches.c.page_id == history.c.page_id,
        decisions.c.product_id == matches.c.product_id,
        decisions.c.parameter == history.c.parameter,
        decisions.c.decided_at.between(history.c.found_at, history.c.replaced_at),
    )
    return decided.correlate(history)


def _same_value(table: sa.FromClause) -> sa.ColumnElement[bool]:
    return (table.c.page_id == history.c.page_id) & (table.c.parameter == history.c.parameter)


def _was_trusted(table: sa.FromClause) -> sa.ColumnElement[bool]:
    return (table.c.relevance >= TRUSTED) & table.c.suspicion.is_(None)
