"""Makes an item of each model: its own rows, then those outside the tables that hold for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.series import names as naming
from shopcrawl.extraction.products.series.chart import Chart
from shopcrawl.extraction.products.series.choice import own_charts
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.specs.heads import listed, says
from shopcrawl.extraction.values import find_prices, valid_gtin

_OF_SEVERAL = message("series.names_models", "The value names models, so it may hold only in part for this one.")
_OF_WHICH = message("series.several", "The document has several series, and this row may not be about this one.")
_PRINTED = 0.95
_LONGEST_KEY = 120


@dataclass
class _Model:
    name: str
    start: int
    corner: str
    rows: list[Row] = field(default_factory=list)


def find_models(page: Page) -> list[Item]:
    """Two or more, or none where the page has no series. Get them with `page.once(find_models)`."""
    charts = own_charts(page)
    models = _models(page, charts)
    names = [model.name for model in models.values()]
    # The first of several sections may well be the document's heading.
    shown = naming.named_in(page.name, names) if names and charts[0].reach is None else None
    outside = list(_outside_rows(page, charts, names, shown)) if names else []
    counts = Counter(value for model in models.values() for value in {row.value for row in model.rows})
    return [
        Item(
            key[:_LONGEST_KEY],
            _findings(page, model, [row for row in model.rows if counts[row.value] == 1], model.name == shown),
            tuple(dict.fromkeys([*model.rows, *(row for row, owners in outside if model.name in owners)])),
            None if page.name in names else page.name or None,
            shown=model.name == shown,
            is_model=True,
        )
        for key, model in models.items()
    ]


def _models(page: Page, charts: list[Chart]) -> dict[str, _Model]:
    models: dict[str, _Model] = {}
    for chart in charts:
        above = () if chart.reach else page.once(Outline).above(chart.table.start)
        headings = [each.text for each in above if each.level > 1]
        for name, rows in chart.rows.items():
            model = models.setdefault(naming.key_of(name), _Model(name, chart.cells[name].start, chart.corner))
            model.rows += (replace(row, sections=(*row.sections, *headings)) for row in rows)
    return models


def _outside_rows(
    page: Page, charts: list[Chart], names: list[str], shown: str | None
) -> Iterator[tuple[Row, set[str]]]:
    """The page's other rows, each with the models that it holds for."""
    stated = {spelling_of(label).key for chart in charts for label in chart.labels}
    codes, everyone = [name for name in names if naming.is_code(name)], {shown} if shown else set(names)
    are_unlike = not shown and len(charts) > 1 and not naming.are_family(names)
    for row in page.once(find_rows):
        if any(chart.holds(row) for chart in charts):
            continue
        if owners := naming.mentioned(f"{row.label} {row.section or ''}", codes):
            yield row, set(owners)
        elif spelling_of(row.label).key in stated or (not shown and _is_code_row(row)):
            continue  # It sums up what the table says of each model, or names only one of them.
        elif owners := naming.mentioned(row.value, codes):
            yield replace(row, doubt=_OF_SEVERAL), set(owners)
        else:
            yield (replace(row, doubt=_OF_WHICH) if are_unlike else row), everyone


def _is_code_row(row: Row) -> bool:
    return says(row.label, "codes", "parameters.gtin", "parameters.sku")


def _findings(page: Page, model: _Model, unique: list[Row], is_shown: bool) -> Values:
    """The built-in parameters. A code is taken only from a row whose value no other model has."""
    is_code = naming.is_code(model.name)
    own = Finding(model.name, _PRINTED, "page", label=model.corner or None, pdf_page=page.pdf_page(model.start))
    if is_code and model.name[0].isdigit() and f"{model.corner}-" in page.name and naming.is_code(model.corner):
        own = replace(own, text=f"{model.corner}-{model.name}")  # The corner holds what the names begin with.
    name = page.name if is_shown else own.text if is_code else _full_name(page, model)
    found = {"name": [replace(own, text=name)]}
    if is_code or (says(model.corner, "codes") and not valid_gtin(model.name)):
        found["mpn"] = [own]
    for row in reversed(unique):
        if says(row.label, "parameters.gtin") and (gtin := valid_gtin(row.value)):
            found["gtin"] = [replace(row.finding(page, _PRINTED), value=gtin)]
        elif says(row.label, "codes") and naming.has_digit(row.value) and "\n" not in row.value:
            found["mpn" if page.is_pdf or "mpn" not in found else "sku"] = [row.finding(page, _PRINTED)]
    return found if is_shown else found | _price(page, model.rows)


def _full_name(page: Page, model: _Model) -> str:
    """A name such as "400" or "Pro" says nothing without its series."""
    if naming.is_related(model.name, page.name):
        return model.name
    is_series = naming.is_related(model.corner, page.name) and not says(model.corner, "models", "codes")
    return f"{model.corner if is_series else page.name} {model.name}".strip()


def _price(page: Page, rows: list[Row]) -> Values:
    """A maker's table may give a list price or one without VAT, so it waits for review."""
    for row in (row for row in rows if listed("parameters.price").search(fold(row.label))):
        prices = [price for price in find_prices(row.value, page.language) if price.currency]
        if len(prices) == 1:
            finding = replace(row.finding(page, _PRINTED), numbers=(prices[0].amount,), unit=prices[0].currency)
            return {"price": [finding.at_most(DOUBTFUL, notes.PRICE_UNMARKED)]}
    return {}
