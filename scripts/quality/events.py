"""Events: calendars of sites set aside, with models that are fitted here without them, and questions about pages."""

from collections.abc import Iterator
from pathlib import Path

from scripts.quality.tables import Row, Table, extent
from scripts.training.corpus import is_set_aside
from scripts.training.event_figures import calendar_counts, question_counts
from scripts.training.events import read_pages, unmet_models
from scripts.training.tally import Tally


def measure_calendars(root: Path) -> Iterator[Row]:
    pages = [(case, page) for case, page in read_pages(root / "calendars") if is_set_aside(case["site"])]
    count = calendar_counts(pages, dict.fromkeys((case["site"] for case, _ in pages), unmet_models(root)))
    cases = extent("Calendars", [case for case, _ in pages])
    events = Tally(count["wanted"], count["given"], count["right"], count["trusted"], count["trusted_right"])
    yield Row(Table.SITES, "Events, by day and name", cases, events)
    towns = Tally(count["placed"], count["placed"], count["city"])
    yield Row(Table.SITES, "The towns of the events found", cases, towns, has_trust=False)


def measure_questions(root: Path) -> Iterator[Row]:
    pages = read_pages(root / "events")
    count = question_counts(pages, {case["site"]: {} for case, _ in pages})
    tally = Tally(count["asked"], count["found"] + count["traps"] - count["refused"], count["found"])
    task, cases = "An event on a given day in a given city", f"Events: {count['asked'] + count['traps']} questions"
    yield Row(Table.DEVELOPMENT, task, cases, tally, "Markup alone finds 1%", has_trust=False)
