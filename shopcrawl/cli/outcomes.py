"""What `learn` reports."""

from collections.abc import Sequence
from typing import Any

from shopcrawl.base.terminal import show_json, show_table
from shopcrawl.cli.display import converted
from shopcrawl.extraction.findings import ABSENT, Finding
from shopcrawl.extraction.reports import plain_finding
from shopcrawl.teaching.course import Denial, Outcome


def show_outcomes(outcomes: Sequence[Outcome | Denial], as_json: bool) -> None:
    if as_json:
        show_json([_plain(each) for each in outcomes])
    elif outcomes:
        heads = ("parameter", "printed", "converted", "status", "rule", "how it finds the value")
        show_table(heads, [_row(each) for each in outcomes])


def _plain(outcome: Outcome | Denial) -> dict[str, Any]:
    if isinstance(outcome, Denial):
        about = {"url": outcome.url, "parameter": outcome.parameter, "change": ABSENT, "rule": None}
        refused = {"refused": [each.text for each in outcome.refused], "alike": _likenesses(outcome)}
        return about | plain_finding(Finding("", 0, ABSENT)) | refused
    lesson, found = outcome.lesson, outcome.finding
    about = {"url": lesson.page.url, "parameter": lesson.parameter, "change": outcome.change, "rule": found.rule}
    return about | plain_finding(found)


def _row(outcome: Outcome | Denial) -> tuple[str | None, ...]:
    if isinstance(outcome, Denial):
        alike = " or ".join(map(_in_words, _likenesses(outcome)))
        printed = ", ".join(each.text for each in outcome.refused)
        reach = f"not on this page, nor by {alike}" if alike else "not on this page"
        return outcome.parameter, printed, "", "refused" if printed else "", ABSENT, reach
    found = outcome.finding
    status = found.status if found.status == "accepted" else f"{found.status}: {found.note}"
    value = converted(found.numbers, found.unit, found.value)
    return outcome.lesson.parameter, found.text, value, status, outcome.change, found.rule


def _likenesses(denial: Denial) -> list[dict[str, Any]]:
    return [each.likeness for each in denial.absences if each.likeness]


def _in_words(likeness: dict[str, Any]) -> str:
    return "; ".join(f"{key}: {', '.join(each) if key == 'words' else each}" for key, each in likeness.items())
