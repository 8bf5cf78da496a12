"""What one page yields now. Nothing is stored."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import reason_of
from shopcrawl.extraction.events import Event as PageEvent
from shopcrawl.extraction.findings import Finding as PageFinding
from shopcrawl.extraction.findings import Kind, Status, status_of
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import unknown_category
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.crawling import knowing_products
from shopcrawl.shop.learning.report import add_learned
from shopcrawl.studio.access import FreshWorkspace
from shopcrawl.studio.api.models import Answer, Converted, Event, Failure, Noted, Question, Text
from shopcrawl.studio.fetching import Fetcher, FetchError, RefusedError
from shopcrawl.studio.words import Words
from shopcrawl.workspace import Workspace

router = APIRouter()
Language = Annotated[
    Literal["en", "cs"] | None, Query(description="Of each `note` and `unit_name`, and of a failure's `detail`.")
]


class Source(Question):
    url: Text
    """The address of a page or a PDF. A private one is fetched only if a site file starts there."""
    category: Text | None = None
    """The product's category, by key or name; else that of your imported product. The site file may narrow it."""


class Finding(Converted, Noted):
    relevance: float
    status: Status
    """`accepted` from a relevance of 0.9, `review` from 0.5, else `suggested`. Use only the first unseen."""
    method: str
    pdf_page: int | None
    """The number of the page that prints it, in a PDF."""
    unit_name: str | None = None
    """The unit as people write it after the number. Only with `language`."""


class BestFinding(Finding):
    alternatives: list[Finding] = []  # noqa: RUF012
    """Likeliest first."""


class Parameter(Answer):
    name: str
    type: ValueType
    unit: str | None
    has_rule: bool
    """Whether the site has a rule for it in this category. Many values are found without one."""


class ExtractedItem(Answer):
    key: str
    """Tells it from its siblings, and stays the same while the page has it."""
    parent: str | None
    """The name of the product or series."""
    options: list[tuple[str, str]]
    """What sets a variant apart, as printed: `[["Barva", "černá"]]`."""
    shown: bool
    """Whether the page shows this one when it is opened."""
    values: dict[str, BestFinding]
    """All of its values, also those that it shares with its siblings."""


class Extraction(Answer):
    url: str
    """Where the redirects ended."""
    domain: str
    kind: Kind
    """Only a product page has values."""
    category: str | None
    parameters: dict[str, Parameter]
    """All those of the category, found or not."""
    values: dict[str, BestFinding]
    """By parameter. With `items`, those of the one shown, or else what all share."""
    items: list[ExtractedItem]
    """The variants, or the models of a series. Empty for a page with one product."""
    events: list[Event]


@router.post("/api/extract", response_model=Extraction, response_model_exclude_unset=True)
def extract(source: Source, workspace: FreshWorkspace, language: Language = None) -> Extraction | JSONResponse:
    """Fetches a page, and gives its values in the catalog's units with their alternatives. Nothing is stored."""
    category = Categories(workspace.catalog).named(source.category)
    if source.category and not category:
        raise InputError(unknown_category(source.category, workspace.catalog))
    return read_address(workspace, source.url, category, Words(language) if language else None)


def read_address(workspace: Workspace, url: str, category: str | None, t: Words | None) -> Extraction | JSONResponse:
    try:
        page = Fetcher(workspace).page(typed_url(url))
    except FetchError as error:
        failure = Failure(detail=t.explain(error) if t else str(error), reason=error.reason)
        status = 429 if error.reason == "busy" else 400 if isinstance(error, RefusedError) else 502
        return JSONResponse(failure.model_dump(), status)
    site = knowing_products(workspace, workspace.site_reading(page.url))
    return _extraction(site, add_learned(workspace, site, read_page(site, page, matched=category)), t)


def _extraction(site: Site, reading: Reading, t: Words | None) -> Extraction:
    ruled = site.rules_for(reading.category)
    parameters = {
        key: Parameter(name=each.name, type=each.type, unit=each.unit, has_rule=key in ruled)
        for key, each in site.catalog.parameters(reading.category).items()
    }
    found = {
        "values": _values(reading.values, t),
        "items": [vars(item) | {"values": _values(item.values, t)} for item in reading.items],
        "events": [_worded(each, t) for each in reading.events],
    }
    return Extraction.model_validate(vars(reading) | {"parameters": parameters} | found)


def _values(values: dict[str, list[PageFinding]], t: Words | None) -> dict[str, object]:
    return {
        key: _finding(best, t) | {"alternatives": [_finding(each, t) for each in others]}
        for key, (best, *others) in values.items()
    }


def _finding(found: PageFinding, t: Words | None) -> dict[str, object]:
    last = found.numbers[-1] if found.numbers else None
    return _worded(found, t) | ({"unit_name": t.unit(found.unit, last) or None} if t else {})


def _worded(found: PageFinding | PageEvent, t: Words | None) -> dict[str, object]:
    note = {"note": t.note(found.note) if t and found.note else found.note, "reason": reason_of(found.note)}
    return vars(found) | note | {"status": status_of(found.relevance).value}
