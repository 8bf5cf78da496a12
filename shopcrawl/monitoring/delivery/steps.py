"""Goes through the round: a step at a time for the schedule, or all at once for a person."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from shopcrawl.monitoring.delivery.alerts import DELIVERY, set_alert
from shopcrawl.monitoring.delivery.courier import Courier, Outcome
from shopcrawl.monitoring.delivery.progress import Progress, is_wanted, takes_part
from shopcrawl.monitoring.health.standing import Standing
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.monitoring.timetable import Schedules
from shopcrawl.shop.delivery.plan import FEED, INTO
from shopcrawl.store.deliveries.editions import edition_of
from shopcrawl.store.deliveries.rounds import Stage, change_round
from shopcrawl.store.watch.alerts import open_alerts


def take_step(courier: Courier, number: int) -> list[Outcome]:
    """Does nothing if another process has been quicker."""
    database = courier.store.database
    with courier.turn():
        now, progress = datetime.now(UTC), Progress.load(courier.workspace, database)
        state, stage = progress.round, progress.next_stage(now)
        if number != state.number or stage is None:
            return []
        is_new = stage == Stage.IMPORT and (progress.next_round_at or now) <= now
        begun = {"started_at": now, "tries": 1} if is_new else {"tries": state.tries + 1}
        with database.writing() as connection:
            change_round(connection, number=number + 1, stage=stage.value, moved_at=now, **begun)
        then: Stage | None
        if stage == Stage.IMPORT:
            # A bad feed stops no crawl, and is tried again before the deliveries.
            outcomes, then = courier.take_feed(), Stage.DELIVER
        else:
            outcomes = courier.deliver(after=courier.take_feed() if _needs_feed(courier) else ())
            may_pass = any(each.state in ("failed", "skipped") for each in outcomes)
            then = None if may_pass else Stage.DONE
        with database.writing() as connection:
            set_alert(connection, None)
            if then:
                change_round(connection, stage=then.value, moved_at=datetime.now(UTC), tries=0)
    return outcomes


def deliver_now(
    courier: Courier, names: Sequence[str] = (), crawls: Crawls | None = None, jobs: int = 1
) -> list[Outcome]:
    """Imports, crawls on this machine if it is given the means, and delivers."""
    for name in names:
        courier.plan.delivery(name)
    with courier.turn():
        imported = courier.take_feed()
        if crawls is None:
            return courier.deliver(names, imported)
    _crawl(courier, crawls, jobs)
    with courier.turn():
        return courier.deliver(names, imported)


def _needs_feed(courier: Courier) -> bool:
    with courier.store.database.reading() as connection:
        is_bad = any(each.parameter == FEED for each in open_alerts(connection, DELIVERY))
        is_missing = edition_of(connection, FEED) is None
    return is_bad or is_missing or any(each.format == INTO for each in courier.plan.deliveries.values())


def _crawl(courier: Courier, crawls: Crawls, jobs: int) -> None:
    now, workspace = datetime.now(UTC), courier.workspace
    entries = Schedules(workspace.root).current()
    standings = [Standing.load(workspace, courier.store.database, *each) for each in entries.items()]
    wanted = [each for each in standings if takes_part(courier.plan, each) and is_wanted(each, now, now)]
    with ThreadPoolExecutor(jobs) as threads:
        try:
            list(threads.map(lambda each: crawls.attempt(each.domain, each.record.next_number), wanted))
        finally:
            crawls.stopping.set()  # After Ctrl-C, they save their pages.
