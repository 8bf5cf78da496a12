"""A PDF that gives each model a section or a page of its own, with plain rows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.series import names as naming
from shopcrawl.extraction.products.series.chart import Chart
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.heads import listed, says

_FEWEST_ROWS, _SHORTEST_NAME = 3, 5
_LABELLED = re.compile(r"(.+?) ?[|:] (.+)")


class _Mark(NamedTuple):
    name: str
    node: Node
    label: str


def section_charts(page: Page) -> list[Chart]:
    for marks in _marks(page):
        names = [mark.name for mark in marks]
        if not (naming.may_be_names(names) and naming.are_family(names) and (starts := _starts(page, marks))):
            continue
        charts = []
        for mark, (start, end) in zip(marks, pairwise([*starts, len(page.visible.text)]), strict=True):
            rows = [row for row in page.once(find_rows) if start <= row.start < end]
            charts.append(Chart(mark.node, {mark.name: mark.node}, mark.label, {mark.name: rows}, range(start, end)))
        are_alike = all(len(chart.labels & charts[0].labels) >= _FEWEST_ROWS for chart in charts)
        if all(chart.size >= _FEWEST_ROWS for chart in charts) and (are_alike or marks[0].label):
            return charts
    return []


def _marks(page: Page) -> Iterator[list[_Mark]]:
    """Each way in which the sections may be named: by rows with one label, by "Model: X" headings, by bare codes."""
    ways: dict[tuple[bool, str], list[_Mark]] = defaultdict(list)
    for row in page.once(find_rows):
        if says(row.label, "models", "codes"):
            ways[False, fold(row.label)].append(
                _Mark(row.value, page.visible.holder(row.start, row.start + 1), row.label)
            )
    for heading in page.once(Outline).headings:
        parts = _LABELLED.fullmatch(heading.text)
        if parts and listed("models").search(fold(parts[1])):
            ways[False, ""].append(_Mark(parts[2], heading.node, parts[1]))
        elif heading.text.count(" ") < 5 and not heading.text[:1].isdigit():
            ways[True, fold(heading.text)[:2]].append(_Mark(heading.text, heading.node, ""))
    for way in sorted(ways):
        named: dict[str, _Mark] = {}
        for mark in (each for each in ways[way] if naming.is_code(each.name) and len(each.name) >= _SHORTEST_NAME):
            named.setdefault(mark.name, mark)
        yield list(named.values())


def _starts(page: Page, marks: list[_Mark]) -> list[int] | None:
    """Where each section starts. A name that stands amid rows tells that only if it has a page to itself."""
    rows = page.once(find_rows)
    boxes = [next((each for each in mark.node.lineage() if each.tag == "table"), mark.node) for mark in marks]
    sheets = [next((each for each in mark.node.lineage() if each.tag == "section"), mark.node) for mark in marks]
    if len(set(sheets)) == len(marks) and not any(sheets[0].start <= row.start < boxes[0].start for row in rows):
        return [box.start for box in boxes]
    if len(set(sheets)) == len(marks):
        return [sheet.start for sheet in sheets]
    if len(set(boxes)) == len(marks):
        return [box.start for box in boxes]
    return [mark.node.start for mark in marks] if marks[0].node.start == boxes[0].start else None
