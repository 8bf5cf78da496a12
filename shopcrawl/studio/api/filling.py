"""What the widget asks for: a page's values in the units of a form's fields. No other program should call it."""

import re
from typing import Annotated, TypeVar

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import Field

from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import catalog_unit, plain, whole_unit
from shopcrawl.shop.categories import Categories
from shopcrawl.store.studio.widget_units import first_unit
from shopcrawl.studio.access import FreshWorkspace, OpenStore
from shopcrawl.studio.api.extract import Extraction, Finding, Language, read_address
from shopcrawl.studio.api.models import Question, Text
from shopcrawl.studio.words import Words

F = TypeVar("F", bound=Finding)
router = APIRouter(include_in_schema=False)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,30})[)\]]")


class FormField(Question):
    unit: Text | None = None
    caption: Annotated[str, Field(max_length=200)] = ""
    """Its label, which may end in a unit: `Hmotnost (kg)`."""


class ShopForm(Question):
    url: Text
    categories: list[Text] = Field([], max_length=2)
    """What the form calls the product's category: a control's value, then its option's text."""
    fields: dict[Text, FormField] = Field(max_length=1000)


class Filling(Extraction):
    unknown_category: str | None
    former_units: dict[str, str]
    """For a field that names no unit, the one that the catalog used to give it values in. Only a person can tell
    whether the form has changed too, so the value is offered in both."""


@router.post("/api/widget/fill", response_model=Filling)
def fill(form: ShopForm, workspace: FreshWorkspace, store: OpenStore, language: Language) -> Filling | JSONResponse:
    t, catalog = Words(language or "en"), workspace.catalog
    category = next(filter(None, map(Categories(catalog).named, form.categories)), None)
    page = read_address(workspace, form.url, category, t)
    if isinstance(page, JSONResponse):
        return page
    former = {}
    for key in form.fields.keys() & page.parameters.keys():
        if not (unit := page.parameters[key].unit):
            continue
        named = form.fields[key].unit or _unit_in(form.fields[key].caption, unit)
        held = named or first_unit(store.database, catalog, page.category, key)
        if not (best := page.values.get(key)):
            continue
        if named:
            others = [_converted(each, named, t) for each in best.alternatives]
            page.values[key] = _converted(best, named, t).model_copy(update={"alternatives": others})
        elif whole_unit(plain(held), None) != catalog_unit(unit):
            former[key] = t.unit(held)
            best.alternatives[:0] = [_converted(best, held, t)] if _measure_alike(held, unit) else []
    unknown = form.categories[-1] if form.categories and not category else None
    return Filling(**dict(page), unknown_category=unknown, former_units=former)


def _unit_in(caption: str, like: str) -> str | None:
    found = {text.strip() for text in _BRACKETED.findall(caption) if _measure_alike(text, like)}
    return found.pop() if len(found) == 1 else None


def _measure_alike(text: str, unit: str) -> bool:
    read = whole_unit(plain(text).strip(), None)
    return read is not None and read.dimension == catalog_unit(unit).dimension


def _converted(finding: F, unit: str, t: Words) -> F:
    """As it is where the unit measures something else. The widget then finds that it does not fit."""
    if not finding.numbers or not finding.unit or not _measure_alike(unit, finding.unit):
        return finding
    numbers = [rescale(each, catalog_unit(finding.unit), catalog_unit(unit)) for each in finding.numbers]
    return finding.model_copy(update={"numbers": numbers, "unit": unit, "unit_name": t.unit(unit, numbers[-1])})
