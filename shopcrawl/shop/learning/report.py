"""What has been learned, as people and programs are shown it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from shopcrawl.base.messages import Message, joined, message, reason_of
from shopcrawl.extraction.lessons import Lesson, apply_lessons
from shopcrawl.extraction.lessons.reading import plain
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.store import Store
from shopcrawl.store.learning import tables
from shopcrawl.store.learning.lessons import StoredLesson, in_force, load_lessons, with_pins
from shopcrawl.store.learning.values import learned_counts
from shopcrawl.workspace import Workspace

_TAKEN = {
    "only": message("lesson.only", "the part that fits the parameter"),
    "first": message("lesson.first", "the first value"),
    "second": message("lesson.second", "the second value"),
    "last": message("lesson.last", "the last value"),
    "highest": message("lesson.highest", "the highest value"),
    "lowest": message("lesson.lowest", "the lowest value"),
    "nothing": message("lesson.nothing", "nothing: the label means something else"),
}


@dataclass(frozen=True)
class Learned:
    id: str
    domain: str
    category: str | None
    parameter: str
    label: str
    state: str
    note: Message
    """How the row is read."""
    lesson: dict[str, Any]
    """As it would stand in the site file."""
    evidence: dict[str, Any] | None
    values: int
    """How many stored values it gives, or holds back."""
    decided_by: str | None

    def plain(self) -> dict[str, Any]:
        return vars(self) | {"reason": reason_of(self.note)}


def list_learned(store: Store, domain: str | None = None) -> list[Learned]:
    with store.database.reading() as connection:
        stored = load_lessons(connection, *([tables.lessons.c.domain == domain] if domain else []))
        counts = learned_counts(connection, domain) if stored else {}
    return [_learned(each, counts.get((each.domain, each.parameter, plain(each.lesson.label)), 0)) for each in stored]


def add_learned(workspace: Workspace, site: Site, reading: Reading) -> Reading:
    """Gives a reading that is only shown the values that it would get on being stored."""
    if not workspace.has_database:
        return _with_lessons(site, [], reading)
    with Store(workspace.database_url) as store:
        return learned_for(store, site)(reading)


def learned_for(store: Store, site: Site) -> Callable[[Reading], Reading]:
    """`add_learned` for many readings, with one query."""
    with store.database.reading() as connection:
        return partial(_with_lessons, site, load_lessons(connection, tables.lessons.c.domain == site.domain))


def _with_lessons(site: Site, stored: list[StoredLesson], reading: Reading) -> Reading:
    category = site.catalog.categories.get(reading.category, site.catalog.categories[None])
    lessons = in_force(with_pins(stored, site.domain, site.file.labels))
    apply_lessons(reading, lessons, category.parameters, category.lineage)
    return reading


def _learned(stored: StoredLesson, values: int) -> Learned:
    lesson, evidence = stored.lesson, stored.evidence
    if evidence:
        figures = {name: round(evidence[name], 1) for name in ("compared", "agreed", "by_chance", "bits")}
        evidence = figures | {"sources": list(evidence["sources"])}
    note = joined(_described(lesson), "; ")
    about = stored.id, stored.domain, lesson.category, stored.parameter, lesson.label, stored.state
    return Learned(*about, note, lesson.to_mapping(), evidence, values, stored.decided_by)


def _described(lesson: Lesson) -> Iterator[Message]:
    if lesson.count:
        yield message("lesson.count", "how many '{word}' are listed", word=lesson.count)
    elif lesson.names:
        yield message("lesson.names", "yes where it names '{word}'", word=lesson.names)
    else:
        yield _TAKEN.get(lesson.take, message("lesson.whole", "the whole value"))
    spellings = ", ".join(f"{printed} = {value}" for printed, value in lesson.spellings)
    details = (
        (lesson.marked, message("lesson.marked", "marked with '{word}'", word=lesson.marked)),
        (lesson.section, message("lesson.section", "only under '{section}'", section=lesson.section)),
        (lesson.unit, message("lesson.unit", "a bare number is in {unit}", unit=lesson.unit)),
        (lesson.otherwise_no, message("lesson.otherwise_no", "otherwise no")),
        (lesson.no_beside, message("lesson.no_beside", "no where a page has only '{label}'", label=lesson.no_beside)),
        (lesson.despite, message("lesson.despite", "also where its form would be in doubt")),
        (spellings, message("lesson.spellings", "spellings: {spellings}", spellings=spellings)),
        (lesson.unknown, message("lesson.unknown", "{texts} means unknown", texts=", ".join(lesson.unknown))),
        (lesson.not_in, message("lesson.not_in", "not in {categories}", categories=", ".join(lesson.not_in))),
        (lesson.fallback, message("lesson.fallback", "only where no better label gives a value")),
    )
    yield from (text for is_set, text in details if is_set)
