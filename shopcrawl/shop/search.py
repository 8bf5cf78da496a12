"""Searches as people type them: a category, and conditions such as `weight<0,5 kg`."""

import re
from collections import defaultdict
from collections.abc import Iterable

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.catalog.parameter import ORDERED
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.settling.claims import decimals, typed_claim
from shopcrawl.store.shop.search import Bound, Condition, Search
from shopcrawl.teaching.answers import parameter_key

_CONDITION = re.compile(r"\s*([^<>=!≤≥]+?)\s*(<=|>=|!=|<>|==|[<>=≤≥])\s*([^<>=\s].*)", re.DOTALL)
_SIGNS = {"<>": "!=", "==": "=", "≤": "<=", "≥": ">="}
_BARE = re.compile(r"[-+−]?[0-9.,\s]+")


def parse_search(catalog: Catalog, category: str | None, conditions: Iterable[str]) -> Search:
    key = Categories(catalog).named(category)
    if category and not key:
        hint = did_you_mean(category, filter(None, catalog.categories))
        raise InputError(
            message(
                "search.no_category", "the catalog has no category '{category}'{hint}", category=category, hint=hint
            )
        )
    subtree = [each.key for each in catalog.categories.values() if key in each.lineage]
    return Search(subtree if key else None, [_condition(catalog, key, text) for text in conditions])


def _condition(catalog: Catalog, category: str | None, text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        raise InputError(
            message(
                "search.no_condition",
                "'{text}' is no condition; write one such as \"weight<0,5 kg\", with <, <=, >, >=, = or !=",
                text=text,
            )
        )
    key, sign, typed = parameter_key(found[1], catalog), _SIGNS.get(found[2], found[2]), found[3].strip()
    groups = defaultdict(list)
    for where, parameter in catalog.definitions(key, category).items():
        groups[parameter].append(where)
    if not groups:
        raise InputError(
            message(
                "search.no_parameter",
                "the category '{category}' has no parameter '{parameter}'",
                category=category,
                parameter=key,
            )
        )
    if len({each.unit for each in groups}) > 1 and _BARE.fullmatch(typed):
        raise InputError(
            message(
                "search.needs_unit",
                "{parameter} has several units in these categories, so give one after {number}",
                parameter=key,
                number=typed,
            )
        )
    bounds = [_bound(each, sign, typed, where if len(groups) > 1 else None) for each, where in groups.items()]
    return Condition(key, sign, bounds)


def _bound(parameter: Parameter, sign: str, typed: str, categories: list[str | None] | None) -> Bound:
    if parameter.type not in ORDERED:
        if sign not in ("=", "!="):
            raise InputError(
                message(
                    "search.no_number",
                    "{parameter} is no number, so it can only be compared with = or !=",
                    parameter=parameter.name,
                )
            )
        return Bound(categories, value=typed_claim(parameter, typed).value, is_list=parameter.multiple)
    has_several = parameter.type in (ValueType.RANGE, ValueType.DIMENSIONS)
    if has_several and (sign == "!=" or (sign == "=" and parameter.type is ValueType.DIMENSIONS)):
        raise InputError(
            message(
                "search.several_numbers",
                "{parameter} has several numbers; compare them all with <, <=, > or >=",
                parameter=parameter.name,
            )
        )
    is_bare = _BARE.fullmatch(typed)
    if has_several or is_bare:
        parameter = parameter.model_copy(update={"type": ValueType.NUMBER})
    claim = typed_claim(parameter, f"{typed} {parameter.unit or ''}" if is_bare else typed)
    return Bound(categories, decimals(claim)[0], claim.unit, has_several=has_several)
