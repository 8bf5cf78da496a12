"""Which tables are the page's own series, and not accessories or a comparison with other products."""

from collections.abc import Iterator

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.names import name_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.price import find_price
from shopcrawl.extraction.products.series import names as naming
from shopcrawl.extraction.products.series.across import Header, charts_across
from shopcrawl.extraction.products.series.chart import Chart
from shopcrawl.extraction.products.series.down import Top, chart_down
from shopcrawl.extraction.products.series.sections import section_charts
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.heads import listed, says
from shopcrawl.extraction.products.specs.slots import grids_of

MOST_MODELS = 5_000
_MANY_LABELS = 8
"""A PDF's second table with so many parameters is a series of its own."""


def own_charts(page: Page) -> list[Chart]:
    """The fullest chart, with those that say more of its models or list further ones."""
    charts = [chart for chart in _charts(page) if len(chart.rows) > 1 and not _is_of_others(page, chart)]
    fitting = (chart for chart in charts if len(chart.labels) > 1 and _is_the_pages(page, chart))
    main = max(fitting, key=lambda chart: (_is_related(page, chart), chart.size), default=None)
    if main is None:
        return section_charts(page) if page.is_pdf else []
    keys, labels = set(map(naming.key_of, main.names)), main.labels
    own = [
        chart
        for chart in charts
        if not keys.isdisjoint(map(naming.key_of, chart.names))
        or len(labels & chart.labels) >= 0.7 * len(labels)
        or (page.is_pdf and len(chart.labels) >= _MANY_LABELS and all(map(naming.is_code, chart.names)))
    ]
    return own if len({name for chart in own for name in chart.names}) <= MOST_MODELS else []


def _charts(page: Page) -> Iterator[Chart]:
    header: Header | None = None
    top: Top | None = None
    for table, grid in page.once(grids_of).items():
        if len(grid) < 2 or max(map(len, grid)) < 3:
            continue
        if across := charts_across(page, table, grid, header):
            yield from (chart for chart, _ in across)
            header = across[-1][1]
        elif down := chart_down(page, table, grid, top):
            chart, top = down
            yield chart


def _heading(page: Page, chart: Chart) -> str:
    """The table's caption and the nearest heading above it, folded."""
    offset = min(cell.start for cell in chart.cells.values())
    headings = [each for each in page.once(Outline).above(offset) if each.level > 1]
    inside = [each for each in headings if each.node.start >= chart.table.start]
    return fold(" ".join(each.text for each in headings[: len(inside) + 1]))


def _is_of_others(page: Page, chart: Chart) -> bool:
    foreign = listed("extras", "others") if page.is_pdf else listed("extras", "others", "specs.foreign_headings")
    found = foreign.search(f"{_heading(page, chart)} {fold(chart.corner)}")
    return bool(found and found[0] not in fold(page.name)) or page.once(Outline).is_aside(chart.table)


def _is_related(page: Page, chart: Chart) -> bool:
    return 2 * sum(naming.is_related(name, page.name) for name in chart.names) > len(chart.names)


def _is_the_pages(page: Page, chart: Chart) -> bool:
    if not page.is_pdf:
        return _is_series_of_web_page(page, chart)
    return _is_related(page, chart) or not naming.model_numbers(page.name) or _outweighs_rows(page, chart)


def _outweighs_rows(page: Page, chart: Chart) -> bool:
    """One product's datasheet may have a small table of other things, such as its packagings."""
    outside = [row for row in page.once(find_rows) if not chart.holds(row)]
    return 2 * len(chart.labels) >= len(outside)


def _is_series_of_web_page(page: Page, chart: Chart) -> bool:
    heading = _heading(page, chart)
    compares = listed("comparisons").search(f"{heading} {fold(page.name)}")
    is_family = naming.are_family(chart.names)
    if naming.named_in(page.name, chart.names):
        return is_family and not compares and bool(listed("series").search(heading)) and not _has_links(chart)
    if listed("series").search(fold(page.name)):
        return _is_related(page, chart) or (not compares and (is_family or says(chart.corner, "models", "codes")))
    numbers = naming.model_numbers(page.name)
    if numbers and not all(numbers & name_of(name).numbers for name in chart.names):
        return len(naming.mentioned(page.name, chart.names)) > 1 and is_family and not compares
    has_price = any(each.relevance >= ANSWERED for each in page.once(find_price))
    if compares or _has_links(chart):
        return not has_price and is_family and _is_related(page, chart)
    is_labelled = says(chart.corner, "models", "codes")
    if all(naming.is_related(name, page.name) for name in chart.names):
        return is_labelled or all(map(naming.is_code, chart.names))
    return is_labelled and is_family and not has_price


def _has_links(chart: Chart) -> bool:
    """Whether the names lead to pages of their own."""
    return any(leads_away(node) for cell in chart.cells.values() for node in cell.subtree())
