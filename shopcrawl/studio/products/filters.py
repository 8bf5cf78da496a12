"""The form that filters by a category's parameters, and the search that it stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import ORDERED
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.scope import Scope
from shopcrawl.shop.search import parse_search
from shopcrawl.store.shop.fill import Gap
from shopcrawl.store.shop.search import Condition, Search
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.words import RefusalError

_SIGNS = {"min": ">=", "max": "<=", "is": "="}
_FOUND_BY_TEXT = ("name", "sku", "gtin", "mpn", "description", "image")
_STOCK = ("InStock", "OutOfStock", "PreOrder", "BackOrder")
_LONGEST = 200


@dataclass
class Filter:
    key: str
    name: str
    unit: str | None
    typed: dict[str, str]
    """By the field's prefix: `min` and `max`, or `is`."""
    choices: dict[str, str]
    error: str | None = None

    @property
    def conditions(self) -> list[str]:
        return [f"{self.key}{_SIGNS[prefix]}{text}" for prefix, text in self.typed.items() if text]


def filters_of(say: Wording, category: str | None, is_shops: bool, asked: Mapping[str, str]) -> list[Filter]:
    """The category's own parameters first, then those that it inherits."""
    catalog = say.catalog
    keys = dict.fromkeys(key for each in catalog.categories[category].lineage for key in _built_in_last(say, each))
    left_out = (*_FOUND_BY_TEXT, *(NEVER_SETTLED if is_shops else ()))
    return [_filter(say, category, key, asked) for key in keys if key not in left_out]


def search_of(say: Wording, category: str | None, filters: list[Filter], lacks: str = "") -> Search:
    """A filter that cannot be read gets its `error`. `lacks` is a parameter that the products are to be without."""
    conditions: list[Condition] = []
    for each in filters:
        try:
            conditions += parse_search(say.catalog, category, each.conditions).conditions
        except InputError:
            example = f"1,5 {say.t.unit(each.unit, 1.5)}".strip()
            each.error = (
                say.t("products.no_number", example=example) if "min" in each.typed else say.t("products.no_value")
            )
    if lacks and lacks not in say.catalog.parameters(category):
        raise RefusalError("home.no_parameter")
    gap = Gap(category, lacks) if lacks else None
    return replace(parse_search(say.catalog, category, ()), conditions=conditions, gap=gap)


def scope_of(say: Wording, has_own: bool, asked: Mapping[str, str]) -> Scope:
    """The products that the list shows for these fields of its address."""
    category, of_pages = asked.get("category") or None, bool(asked.get("of"))
    if category not in say.catalog.categories:
        raise RefusalError("products.no_category", category=category)
    filters = filters_of(say, category, has_own and not of_pages, asked)
    search = search_of(say, category, filters, asked.get("lacks", ""))
    if any(each.error for each in filters):
        raise RefusalError("products.refused")
    return Scope(search, asked.get("q", ""), of_pages)


def _built_in_last(say: Wording, category: str | None) -> list[str]:
    return sorted(say.catalog.categories[category].own, key=("availability", "brand").__contains__)


def _filter(say: Wording, category: str | None, key: str, asked: Mapping[str, str]) -> Filter:
    parameter = say.catalog.parameters(category)[key]
    prefixes = ("min", "max") if parameter.type in ORDERED else ("is",)
    typed = {prefix: asked.get(f"{prefix}.{key}", "").strip()[:_LONGEST] for prefix in prefixes}
    return Filter(key, say.name(key, category), parameter.unit, typed, _choices(say, parameter))


def _choices(say: Wording, parameter: Parameter) -> dict[str, str]:
    if parameter.type is ValueType.BOOLEAN:
        return {"yes": say.t("products.yes"), "no": say.t("products.no")}
    if parameter.type is ValueType.AVAILABILITY:
        return {each: say.term("availability", each) for each in _STOCK}
    return {choice: choice for choice, _ in parameter.choices}
