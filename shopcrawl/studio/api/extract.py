"""What one page yields now. Nothing is stored."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.extraction.findings import Kind, Status, status_of
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.crawling import knowing_products
from shopcrawl.studio.access import FreshWorkspace
from shopcrawl.studio.api.models import Answer, Converted, Event, Failure, Question, Text
from shopcrawl.studio.fetching import Fetcher, FetchError, RefusedError

router = APIRouter()


class Source(Question):
    url: Text
    """A page's address. A private one is fetched only if a site file starts there."""
    category: Text | None = None
    """The product's category, by key or name; else that of your imported product. The site file may narrow it."""


class Finding(Converted):
    relevance: float
    status: Status
    """`accepted` from a relevance of 0.9, `review` from 0.5, else `suggested`. Use only the first unseen."""
    method: str
    note: str | None
    """Why the relevance is not higher."""


class BestFinding(Finding):
    alternatives: list[Finding] = []  # noqa: RUF012
    """Likeliest first."""


class Parameter(Answer):
    name: str
    type: ValueType
    unit: str | None
    has_rule: bool
    """Whether the site has a rule for it in this category. Many values are found without one."""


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
    """By parameter."""
    events: list[Event]


@router.post("/api/extract", response_model=Extraction)
def extract(source: Source, workspace: FreshWorkspace) -> Extraction | JSONResponse:
    """Fetches a page, and gives its values in the catalog's units with their alternatives. Nothing is stored."""
    category = Categories(workspace.catalog).named(source.category)
    if source.category and not category:
        hint = did_you_mean(source.category, filter(None, workspace.catalog.categories))
        raise InputError(f"the catalog has no category '{source.category}'{hint}")
    try:
        page = Fetcher(workspace).page(typed_url(source.url))
    except FetchError as error:
        failure = Failure(detail=str(error), reason=error.reason)
        return JSONResponse(failure.model_dump(), 400 if isinstance(error, RefusedError) else 502)
    site = knowing_products(workspace, workspace.site_of(page.url))
    return _extraction(site, read_page(site, page, matched=category))


def _extraction(site: Site, reading: Reading) -> Extraction:
    ruled = site.rules_for(reading.category)
    parameters = {
        key: Parameter(name=each.name, type=each.type, unit=each.unit, has_rule=key in ruled)
        for key, each in site.catalog.parameters(reading.category).items()
    }
    values = {
        key: vars(best) | {"status": best.status, "alternatives": others}
        for key, (best, *others) in reading.values.items()
    }
    events = [vars(each) | {"status": status_of(each.relevance).value, "note": each.note} for each in reading.events]
    return Extraction.model_validate(vars(reading) | {"parameters": parameters, "values": values, "events": events})
