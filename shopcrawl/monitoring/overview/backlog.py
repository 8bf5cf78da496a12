"""What waits for a person. In a large shop it takes seconds to count."""

from dataclasses import dataclass, field

from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.review.question import Question
from shopcrawl.shop.review.questions import open_questions
from shopcrawl.store import Store
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.shop.fill import missed_count
from shopcrawl.store.shop.questions import sort_stored_values
from shopcrawl.store.shop.waiting import Scope
from shopcrawl.store.watch.alerts import Trouble, all_open_alerts
from shopcrawl.workspace import Workspace


@dataclass(frozen=True)
class Backlog:
    questions: list[Question] = field(default_factory=list)
    missed: dict[int | None, int] = field(default_factory=dict)
    """By the id of a `fill` alert, how many products' pages have stopped giving its parameter."""


def backlog_of(store: Store, workspace: Workspace) -> Backlog:
    """First settles whatever has changed."""
    refresh(store, workspace)
    sort_stored_values(store.database)
    with snapshot(store.database) as connection:
        alerts = [each for each in all_open_alerts(connection) if each.kind == Trouble.FILL]
        missed = {each.id: missed_count(connection, each.domain, each.parameter or "") for each in alerts}
        return Backlog(open_questions(connection, workspace.catalog, Scope()), missed)
