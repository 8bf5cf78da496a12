"""The model-written pages in layouts/ imitate how Czech sites print events. The models were trained on them.

Each opens with a comment: its address, then "day | name | city" for each of its events.
"""

from pathlib import Path

import pytest

from scripts.training.event_figures import is_same_event
from scripts.training.event_lessons import TODAY, written_pages
from shopcrawl import Page, find_events
from shopcrawl.extraction.findings import TRUSTED

NAMES = {path.stem for path in Path(__file__).with_name("layouts").glob("*.html")}
CASES = {case["site"]: case for case in written_pages() if case["site"] in NAMES}


@pytest.fixture(scope="module")
def read():
    return {name: find_events(Page(case["html"], case["url"]), TODAY) for name, case in CASES.items()}


def label_of(event, name):
    return next((label for label in CASES[name]["events"] if is_same_event(event, label)), None)


def test_an_accepted_event_has_the_right_day_name_and_city(read):
    accepted = [(name, each) for name, events in read.items() for each in events if each.relevance >= TRUSTED]
    assert [
        (name, each.name) for name, each in accepted if (label_of(each, name) or {}).get("place") != each.city
    ] == []
    assert len(accepted) >= 100


def test_nearly_all_events_are_found_and_few_others(read):
    right = [bool(label_of(each, name)) for name, events in read.items() for each in events]
    assert sum(right) >= 0.95 * max(len(right), sum(len(case["events"]) for case in CASES.values()))


@pytest.mark.parametrize(
    "name",
    [
        *sorted(name for name in NAMES if name.startswith("name-first")),
        "dayheads",
        "sidebar-next",
        "museum-home",
        "arena",
        "race-page",
        "fixtures",
        "galileo-list",
        "single-nolabel",
    ],
)
def test_rows_are_cut_and_sorted_as_a_reader_sees_them(read, name):
    wanted = [(label["date"], label["names"][0]) for label in CASES[name]["events"]]
    assert sorted((str(each.start), each.name) for each in read[name]) == sorted(wanted)
