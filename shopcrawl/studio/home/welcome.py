"""Whether a workspace is led through the first steps."""

from shopcrawl.monitoring.delivery.overview import overview_of
from shopcrawl.monitoring.delivery.progress import Progress
from shopcrawl.shop.delivery.plan import has_plan
from shopcrawl.store.database import Database
from shopcrawl.store.studio.guide import Mark, is_guided, marks_of, set_mark
from shopcrawl.store.watch.runs import crawled_domains
from shopcrawl.workspace import Workspace


def needs_guide(workspace: Workspace, database: Database, user: str) -> bool:
    """The guide begins where nothing has ever been crawled or delivered, and ends when a feed has an address."""
    if not marks_of(database) & {Mark.BEGUN, Mark.ENDED} and _is_new(workspace, database):
        set_mark(database, Mark.BEGUN, user)
    if is_guided(database) and has_address(workspace, database):
        set_mark(database, Mark.ENDED, user)
    return is_guided(database)


def has_address(workspace: Workspace, database: Database) -> bool:
    plan = Progress.load(workspace, database).plan
    return any(overview_of(database, plan, name).address for name in plan.deliveries)


def _is_new(workspace: Workspace, database: Database) -> bool:
    with database.reading() as connection:
        return not (crawled_domains(connection) or has_plan(workspace))
