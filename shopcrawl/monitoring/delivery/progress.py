"""Where the round stands: it imports, then has the sources crawled, then delivers. Nothing here writes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import as_message, message
from shopcrawl.monitoring.delivery.alerts import DELIVERY
from shopcrawl.monitoring.health.standing import GRACE, Standing
from shopcrawl.monitoring.health.status import DomainStatus
from shopcrawl.monitoring.record import AT_ONCE, RETRIES, START_UP
from shopcrawl.shop.delivery.plan import FEED, PLAN_FILE, Plan, has_plan, load_plan
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.editions import edition_names, edition_of
from shopcrawl.store.deliveries.rounds import Round, Stage, load_round
from shopcrawl.store.watch.alerts import Alert, Trouble, open_alerts
from shopcrawl.workspace import Workspace


@dataclass(frozen=True)
class Progress:
    plan: Plan
    """An empty one if the file has a fault."""
    fault: InputError | None
    round: Round
    written_at: datetime | None
    stopped: tuple[str, ...] = ()
    """The deliveries that were made before the file was emptied or deleted."""

    @classmethod
    def load(cls, workspace: Workspace, database: Database | None) -> Self:
        state, made = Round(), tuple[str, ...]()
        if database:
            with database.reading() as connection:
                state, made = load_round(connection), tuple(each for each in edition_names(connection) if each != FEED)
        if not has_plan(workspace):
            return cls(Plan(), None, Round(), None, made)
        written_at = datetime.fromtimestamp((workspace.root / PLAN_FILE).stat().st_mtime, UTC)
        try:
            plan = load_plan(workspace)
        except InputError as fault:
            return cls(Plan(), fault, state, written_at)
        return cls(plan, None, state, written_at, () if plan.deliveries else made)

    @property
    def next_round_at(self) -> datetime | None:
        schedule, started_at = self.plan.schedule, self.round.started_at
        if schedule is None:
            return None
        return schedule.after(started_at) if started_at else AT_ONCE

    def next_stage(self, now: datetime) -> Stage | None:
        """The step that is due, crawls apart. One that failed or died is tried again as a crawl is."""
        state, starts_at = self.round, self.next_round_at
        if starts_at is None:
            return None
        if state.stage != Stage.DONE and not state.tries:
            return Stage(state.stage)
        if starts_at <= now:
            return Stage.IMPORT
        if state.stage != Stage.DONE and state.moved_at and state.tries <= len(RETRIES):
            return Stage(state.stage) if state.moved_at + RETRIES[state.tries - 1] <= now else None
        return None

    def is_importing(self, now: datetime) -> bool:
        """Crawls wait for the import, which tells them the shop's new products."""
        if self.round.is_taken:
            return self.round.stage == Stage.IMPORT
        return self.next_stage(now) == Stage.IMPORT

    def crawls(self, standings: Iterable[Standing], now: datetime) -> tuple[list[Standing], bool]:
        """The sources that the round has yet to crawl, and whether the deliveries must wait for any."""
        since = self.round.moved_at
        if self.next_stage(now) != Stage.DELIVER or self.round.tries or not since or now - since > GRACE:
            return [], False
        own = [each for each in standings if takes_part(self.plan, each)]
        wanted = [each for each in own if is_wanted(each, since, now)]
        return wanted, bool(wanted) or any(_is_under_way(each, now) for each in own)

    def alerts(self, now: datetime) -> list[Alert]:
        """Those that only the file and the clock can tell."""
        if self.fault:
            return [Alert(DELIVERY, Trouble.FILE, as_message(self.fault))]
        if self.stopped:
            cause = message(
                "delivery.stopped",
                "{file} names no delivery, so these have stopped: {names}; put them back, or end each with"
                " 'shopcrawl deliveries NAME --remove'",
                file=PLAN_FILE.as_posix(),
                names=", ".join(self.stopped),
            )
            return [Alert(DELIVERY, Trouble.FILE, cause)]
        state = self.round
        if not self.plan.schedule:
            return []
        if state.stage == Stage.DELIVER and not state.tries and state.moved_at:
            due = state.moved_at + GRACE
        else:
            due = (self.next_round_at if state.started_at else self.written_at) or now
        if now - due <= GRACE:
            return []
        late = message(
            "delivery.overdue", "the delivery due on {due} UTC has not been made", due=f"{due:%Y-%m-%d %H:%M}"
        )
        return [Alert(DELIVERY, Trouble.OVERDUE, late)]


def takes_part(plan: Plan, standing: Standing) -> bool:
    return not isinstance(standing.entry, InputError) and (plan.crawl is None or standing.domain in plan.crawl)


def is_wanted(standing: Standing, since: datetime, now: datetime) -> bool:
    """Whether a round whose import ended at `since` is to crawl a source. One with a schedule of its own keeps it."""
    record, last = standing.record, standing.record.last
    if standing.is_running or any(each and each.started_at >= since for each in (record.attempt, last)):
        return False
    if standing.due_at:
        return standing.due_at <= now
    is_blocked = last and last.status == "blocked" and now - last.started_at < RETRIES[-1]
    return record.unwelcome_until <= now and not is_blocked


def _is_under_way(standing: Standing, now: datetime) -> bool:
    attempt = standing.record.attempt
    return standing.is_running or bool(attempt and not attempt.ended_at and now - attempt.started_at < START_UP)


def delivery_status(workspace: Workspace, database: Database | None) -> DomainStatus | None:
    """The deliveries as a line among the sites, with the feed's products and its last import. None if unused."""
    now, progress, feed = datetime.now(UTC), Progress.load(workspace, database), None
    if not has_plan(workspace) and not progress.stopped:
        return None
    alerts, plan, state = progress.alerts(now), progress.plan, progress.round
    made: list[datetime] = []
    if database:
        with database.reading() as connection:
            stored = [each for each in open_alerts(connection, DELIVERY) if each.kind in (Trouble.HELD, Trouble.FAILED)]
            feed = edition_of(connection, FEED)
            made = [each.made_at for name in plan.names if (each := edition_of(connection, name))]
        alerts += [each for each in stored if each.parameter in (None, *plan.names)]
    is_running = state.is_taken or bool(plan.schedule and state.stage != Stage.DONE and not state.tries)
    word = "unwell" if alerts else "running" if is_running else "ok" if made else "new"
    due_at = progress.next_round_at and max(progress.next_round_at, now)
    return DomainStatus(DELIVERY, word, feed.facts["products"] if feed else 0, min(made, default=None), due_at, alerts)
