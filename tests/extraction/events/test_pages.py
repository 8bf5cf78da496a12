import pytest

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import TRUSTED
from tests.extraction.events.labelled import PAGES, line, score


def core(text):
    """The days, the hour, the name and the city."""
    return [fold(part).strip() for part in text.split("|")[:3]]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_no_wrong_event_is_accepted(path):
    result = score(path)
    answers = list(map(core, result.missed))
    assert [line(each) for each in result.wrong if each.relevance >= TRUSTED and core(line(each)) not in answers] == []


def test_most_events_are_right_in_every_field():
    scores = list(map(score, PAGES))
    right, wrong = (sum(len(getattr(each, key)) for each in scores) for key in ("right", "wrong"))
    assert right >= 96
    assert wrong <= 18
    assert sum(event.relevance >= TRUSTED for each in scores for event in each.right) >= 30
