"""Makes each delivery or holds it back, and raises or closes its alert."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from shopcrawl.base.errors import FileError, InputError, ShopcrawlError
from shopcrawl.base.messages import Message, as_message, joined, message
from shopcrawl.extraction.sites.feed import Feed
from shopcrawl.monitoring.delivery.alerts import DELIVERY, close_unnamed, set_alert
from shopcrawl.monitoring.health.webhook import send_alerts
from shopcrawl.shop.delivery.changes import changes_in
from shopcrawl.shop.delivery.draft import Draft
from shopcrawl.shop.delivery.files import draft_file, write_output
from shopcrawl.shop.delivery.own_feed import import_feed
from shopcrawl.shop.delivery.plan import FEED, PUSH, load_plan
from shopcrawl.shop.delivery.pushes import push
from shopcrawl.shop.formats.suppliers.unpacking import unpacked
from shopcrawl.store import Store
from shopcrawl.store.deliveries.editions import Edition, Part, edition_of, promote, read_part, save_edition
from shopcrawl.store.deliveries.rounds import own_turn
from shopcrawl.store.watch.alerts import Trouble
from shopcrawl.workspace import Workspace

Fetch = Callable[[Path, Feed], AbstractContextManager[Path]]
"""Gives a feed's file, from the workspace's root. Downloading is the work of a higher layer."""


@dataclass(frozen=True)
class Outcome:
    name: str
    state: str
    """imported, delivered, held, failed, skipped (for want of a good feed) or previewed."""
    note: Message | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    changes: bytes = b""
    """For `changes_in`."""

    @property
    def is_well(self) -> bool:
        return self.state not in ("held", "failed", "skipped")


class Courier(ExitStack):
    """Fetches the shop's feed at most once, and keeps it until it is closed."""

    def __init__(self, store: Store, workspace: Workspace, fetch: Fetch) -> None:
        super().__init__()
        self.store, self.workspace, self.plan = store, workspace, load_plan(workspace)
        self._fetch, self._database = fetch, store.database
        self._content: Path | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Everything but a preview is done in one."""
        with own_turn(self._database):
            close_unnamed(self._database, self.plan)
            yield
        send_alerts(self._database, DELIVERY)

    def take_feed(self) -> list[Outcome]:
        return [self._tried(FEED, self._import)] if self.plan.feed else []

    def deliver(self, names: Sequence[str] = (), after: Sequence[Outcome] = ()) -> list[Outcome]:
        """All, unless some are named. `after` is what `take_feed` gave: with a bad feed, the last good ones stay."""
        names = names or list(self.plan.deliveries)
        if not all(each.is_well for each in after):
            cause = message("delivery.skipped", "your own feed was not imported, so the last good delivery stays")
            return [*after, *(Outcome(name, "skipped", cause) for name in names)]
        return [*after, *(self._tried(name, self._deliver) for name in names)]

    def preview(self, name: str) -> Outcome:
        """What a delivery of the present values would change. Its note says why it would be held back."""
        draft = self._draft(name, is_trial=True)
        return Outcome(name, "previewed", draft.alarm, draft.facts, draft.contents[Part.CHANGES])

    def release(self, name: str, seen: str | None = None) -> list[Outcome]:
        """Lets through what was held back, and nothing else. `seen` is the edition that the person has looked at."""
        delivery = None if name == FEED else self.plan.delivery(name)
        with self._database.reading() as connection:
            held = edition_of(connection, name, held=True)
            changes, file = read_part(connection, held, Part.CHANGES), read_part(connection, held, Part.FILE)
        if held is None:
            raise InputError(message("delivery.not_held", "'{name}' is not held back", name=name))
        if seen not in (None, held.id):
            raise InputError(message("delivery.held_anew", "a later delivery is held back now; look at its changes"))
        if delivery and (delivery.format == PUSH or not file):
            return [self._tried(name, lambda _: self._deliver(name, allowed=changes))]
        write_output(self.workspace, delivery.output if delivery else None, file)
        with self._database.writing() as connection:
            promote(connection, held)
            set_alert(connection, name)
        if delivery is None:
            return self.deliver(after=self.take_feed())
        return [Outcome(name, "delivered", None, held.facts, changes)]

    def _import(self, _: str) -> Outcome:
        return self._kept(import_feed(self.store, self.workspace, self.plan, self._own_feed()), "imported")

    def _deliver(self, name: str, allowed: bytes = b"") -> Outcome:
        delivery, draft = self.plan.delivery(name), self._draft(name)
        if delivery.format != PUSH:
            if not draft.alarm:
                write_output(self.workspace, delivery.output, draft.contents[Part.FILE])
        elif not draft.alarm or _is_within(draft.contents[Part.CHANGES], allowed):
            draft = push(self.store, self.workspace, self.plan, name, dry_run=False)
            draft.alarm = None
        return self._kept(draft, "delivered")

    def _draft(self, name: str, *, is_trial: bool = False) -> Draft:
        if self.plan.delivery(name).format == PUSH:
            return push(self.store, self.workspace, self.plan, name, dry_run=True)
        return draft_file(self.store, self.workspace, self.plan, name, self._own_feed, is_trial=is_trial)

    def _kept(self, draft: Draft, state: str) -> Outcome:
        note = draft.alarm and message("delivery.held", "held back: {cause}", cause=draft.alarm)
        with self._database.writing() as connection:
            save_edition(connection, Edition(draft.name, bool(note), draft.facts), draft.contents)
            set_alert(connection, draft.name, Trouble.HELD, note)
        return Outcome(draft.name, "held" if note else state, note, draft.facts, draft.contents[Part.CHANGES])

    def _tried(self, name: str, work: Callable[[str], Outcome]) -> Outcome:
        """One delivery's fault stops no other."""
        try:
            return work(name)
        except (ShopcrawlError, OSError) as error:
            cause = as_message(error)
            if isinstance(error, FileError) and self._content and error.path == self._content:
                line = error.line and message("delivery.feed_line", "line {line} of the feed", line=error.line)
                cause = joined([line or None, error.cause], ": ")
            with self._database.writing() as connection:
                set_alert(connection, name, Trouble.FAILED, cause)
            return Outcome(name, "failed", cause)

    def _own_feed(self) -> Path:
        """A copy, so that what was checked is what is used, even if the shop writes its file again."""
        if self._content is None:
            copy = Path(self.enter_context(TemporaryDirectory(prefix="shopcrawl-own-feed-")), FEED)
            with self._fetch(self.workspace.root, self.plan.source) as fetched, unpacked(fetched) as plain:
                self._content = shutil.copyfile(plain, copy)
        return self._content


def _is_within(changes: bytes, allowed: bytes) -> bool:
    """Whether every cell that a push would overwrite is on the list that a person has released."""
    return {each for each in changes_in(changes) if each.old is not None} <= set(changes_in(allowed))
