"""When two claims are one value: equal after conversion, within the rounding of their printed digits."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from math import isclose

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values import ValueType, dimension_of, find_quantities, members_of
from shopcrawl.extraction.values.labels import label_units
from shopcrawl.extraction.values.ratios import same_ratio
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import Unit, catalog_unit
from shopcrawl.store.shop.claims import Claim

_MOST_ROUNDING = 0.05
"""The largest share by which rounding may move a number: 1,4 kg rounds to 1 kg, but they are not one weight."""
_NOISE = 1e-9
_SPACING = re.compile(r"(?<![0-9])[\s\-–,;.]+|[\s\-–,;.]+(?![0-9])")
_MINUS = re.compile(r"(?<![^\s(])[-–](?=[0-9])")


def agree(one: Claim, other: Claim, parameter: Parameter) -> bool:
    if parameter.type is ValueType.RATIO and one.value and other.value:
        return same_ratio(one.value, other.value)
    if parameter.multiple and one.value and other.value:
        return _members(one, parameter) == _members(other, parameter)
    if one.number is None or other.number is None or one.value or other.value:
        return _wording(one, parameter) == _wording(other, parameter)
    if one.meaning == other.meaning:
        return True
    if one.unit != other.unit or len(one.numbers) != len(other.numbers):
        return False
    # A percentage says nothing about temperatures, whose zero is arbitrary.
    is_relative = not one.unit or dimension_of(one.unit) != "temperature"
    # Shops list a product's sides in any order.
    for first, second in zip(sorted(one.numbers), sorted(other.numbers), strict=True):
        margin = max(_rounding(one, first), _rounding(other, second))
        if is_relative:
            margin = min(margin, _MOST_ROUNDING * max(abs(first), abs(second)))
        if abs(first - second) > margin + _NOISE:
            return False
    return True


def camps(claims: Sequence[Claim], parameter: Parameter) -> list[list[Claim]]:
    """Groups whose members all agree with each other, the largest first. In each, the most precise claim leads."""
    if all(claim.text == claims[0].text and claim.meaning == claims[0].meaning for claim in claims):
        return [list(claims)] if claims else []
    groups: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda each: sum(_rounding(each, number) for number in each.numbers)):
        group = next((each for each in groups if all(agree(claim, other, parameter) for other in each)), None)
        if group is None:
            groups.append([claim])
        else:
            group.append(claim)
    return sorted(groups, key=len, reverse=True)


def are_one_code(groups: list[list[Claim]]) -> bool:
    """Whether makers' codes differ only by an ending, such as a region's. Nobody could say which one the shop has."""
    codes = sorted(("".join(filter(str.isalnum, group[0].text.casefold())) for group in groups), key=len)
    return all(code.startswith(codes[0]) for code in codes)


def _members(claim: Claim, parameter: Parameter) -> set[str]:
    return {_wording(Claim(each), parameter) for each in members_of(claim.value)}


def _wording(claim: Claim, parameter: Parameter) -> str:
    text = claim.value or claim.text
    if parameter.type is ValueType.GTIN:
        return text.lstrip("0")
    return text if parameter.choices else _SPACING.sub("", _MINUS.sub("−", fold(text))).replace(",", ".")


def _rounding(claim: Claim, number: float) -> float:
    """How far rounding to its last printed digit may have moved a number; 0 where the text does not show it."""
    steps = _half_steps(claim.text, claim.label or "", claim.unit)
    return min((step for printed, step in steps if isclose(printed, number, rel_tol=1e-7, abs_tol=_NOISE)), default=0)


@lru_cache(maxsize=50_000)
def _half_steps(text: str, label: str, unit: str | None) -> tuple[tuple[float, float], ...]:
    """Each number in a text, with how far rounding may have moved it; both in `unit`. `1,2 kg` is (1200, 50) in g."""
    target, steps = catalog_unit(unit) if unit else None, []
    # The two ways to read 1.250; the stored number tells which was taken.
    for language in ("cs", "en") if re.search("[0-9][.,][0-9]{3}", text) else ("cs",):
        for amount in (amount for each in find_quantities(text, language) for amount in each.amounts):
            source = amount.unit or next(iter(label_units(label, language)), target)
            half = Decimal(5).scaleb(int(amount.number.as_tuple().exponent) - 1)
            number = _converted(amount.number, source, target)
            steps.append((number, abs(_converted(amount.number + half, source, target) - number)))
    return tuple(steps)


def _converted(number: Decimal, source: Unit | None, target: Unit | None) -> float:
    return float(
        rescale(number, source, target) if source and target and source.dimension == target.dimension else number
    )
