"""What saved rules have done to the site's stored pages."""

import threading
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from shopcrawl.store import Store
from shopcrawl.studio.rereading import Job, Rereader
from shopcrawl.studio.teach.stored import Held, Place, held_values, page_names

Change = Literal["got", "changed", "lost", "waiting"]
EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    page_id: int
    before: str
    after: str


@dataclass
class Tally:
    pages: set[int] = field(default_factory=set)
    examples: list[Example] = field(default_factory=list)


@dataclass
class Outcome:
    """Filled in by a thread of its own; read it once `ended` is set."""

    tallies: dict[str, dict[Change, Tally]]
    """By parameter."""
    valued: dict[str, int] = field(default_factory=dict)
    """How many pages have each parameter afterwards."""
    pages: dict[int, tuple[str, str]] = field(default_factory=dict)
    """The address and the name of each example's page."""
    succeeded: bool = False
    ended: threading.Event = field(default_factory=threading.Event)


def apply_rules(store: Store, rereader: Rereader, domain: str, keys: Collection[str]) -> Outcome:
    """Returns at once."""
    outcome = Outcome({key: {} for key in keys})
    threading.Thread(target=_follow, args=(store, rereader.start, domain, outcome), daemon=True).start()
    return outcome


def _follow(store: Store, start: Callable[[str], Job], domain: str, outcome: Outcome) -> None:
    try:
        before = {key: held_values(store, domain, key) for key in outcome.tallies}
        job = start(domain)
        job.ended.wait()
        for key, old in before.items():
            new = held_values(store, domain, key)
            outcome.tallies[key] = tallied(old, new)
            outcome.valued[key] = len({place.page_id for place, held in new.items() if held.text})
        tallies = (tally for each in outcome.tallies.values() for tally in each.values())
        outcome.pages = page_names(store, {example.page_id for tally in tallies for example in tally.examples})
        outcome.succeeded = job.succeeded
    finally:
        outcome.ended.set()


def tallied(before: dict[Place, Held], after: dict[Place, Held]) -> dict[Change, Tally]:
    """A page counts once, however many variants it has."""
    tallies: dict[Change, Tally] = {change: Tally() for change in ("got", "changed", "lost", "waiting")}
    for place in sorted(before.keys() | after.keys()):
        old, new = before.get(place, Held()), after.get(place, Held())
        for tally in (tallies[change] for change in _changes(old, new)):
            if place.page_id not in tally.pages and len(tally.examples) < EXAMPLES:
                tally.examples.append(Example(place.page_id, old.text, new.text))
            tally.pages.add(place.page_id)
    return tallies


def _changes(old: Held, new: Held) -> Iterator[Change]:
    if old.meaning != new.meaning:
        yield "changed" if old.text and new.text else "got" if new.text else "lost"
    if new.waits:
        yield "waiting"
