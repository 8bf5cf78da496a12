"""The mentions that may be a parameter's value, each with the unit that the text, the label or the parameter gives."""

from dataclasses import replace

from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.amounts import Line
from shopcrawl.extraction.values.context import word_after, word_before
from shopcrawl.extraction.values.labels import label_divisors, label_units
from shopcrawl.extraction.values.quantities import Quantity, find_quantities
from shopcrawl.extraction.values.units import Unit, catalog_unit

# Dimensions whose numbers are complete without a unit.
_COUNTED = ("count", "pages", "cycles", "frames")


def candidates_for(line: Line, mentions: list[Quantity], target: Unit | None, label: str) -> list[Quantity]:
    return _in_unit(line, mentions, target, label) if target else _counts(line, mentions, label)


def _counts(line: Line, mentions: list[Quantity], label: str) -> list[Quantity]:
    """The candidates for a parameter without a unit."""
    named = [each for each in mentions if each.dimension in (*_COUNTED, "factor") or _is_resolution(each)]
    return named or [_unless_named(line, each, label) for each in mentions if each.dimension is None]


def _is_resolution(quantity: Quantity) -> bool:
    return quantity.form == "dimensions" and quantity.unit == "px"


def _in_unit(line: Line, mentions: list[Quantity], target: Unit, label: str) -> list[Quantity]:
    if target.dimension == "count":
        return [_with_unit(each, target) for each in _counts(line, mentions, label) if each.form != "dimensions"]
    printed = [_as_rate(each, target, label, line.lang) for each in mentions if each.dimension]
    if matching := [each for each in printed if each.dimension == target.dimension]:
        return matching
    if target.dimension == "temperature" and (degrees := [each for each in printed if each.dimension == "angle"]):
        return [_doubted(_with_unit(each, target), doubts.NO_UNIT) for each in degrees]
    bare = [each for each in mentions if each.dimension is None]
    if given := label_units(label, line.lang):
        labelled = [
            _as_rate(_reread(line, _unless_worded(line, each, label), unit), target, label, line.lang)
            for unit in given
            for each in bare
        ]
        return [each for each in labelled if each.dimension == target.dimension]
    return [assumed for each in bare if (assumed := _assumed(line, each, target, label))]


def _assumed(line: Line, bare: Quantity, target: Unit, label: str) -> Quantity | None:
    """A number for which neither the text nor the label gives a unit."""
    if target.dimension == "pixels" and (bare.amounts[-1].multiplier > 1 or bare.form == "dimensions"):
        return None if bare.form == "dimensions" and target.times > 1 else _with_unit(bare, catalog_unit("px"))
    if word_before(line, bare, label) or word_after(line, bare):
        return None
    if target.dimension in _COUNTED:
        return _with_unit(bare, target)
    clock = target.dimension == "time" and ":" in line.text[bare.start : bare.end]
    return _doubted(_reread(line, bare, catalog_unit("h") if clock else target), doubts.NO_UNIT)


def _reread(line: Line, bare: Quantity, unit: Unit) -> Quantity:
    """Reads a bare number again as if the unit followed it, since the unit decides what 1:30, 1/2 and 2x8 mean."""
    printed = line.printed[bare.start : bare.end]
    again = find_quantities(f"{printed} {unit.name}", line.lang)
    if len(again) != 1 or again[0].dimension != unit.dimension or bare.doubt == doubts.NUMBER_OF_WORD:
        return _with_unit(bare, unit)
    return replace(again[0], start=bare.start, end=bare.end)


def _as_rate(quantity: Quantity, target: Unit, label: str, lang: str | None) -> Quantity:
    """Under the label `Yearly energy use`, kWh and kWh/year are the same."""
    unit = quantity.amounts[-1].unit
    if unit is None or unit.dimension == target.dimension or len({each.unit for each in quantity.amounts}) > 1:
        return quantity
    for divisor in label_divisors(label, lang):
        if unit.parts and unit.parts[1] == divisor:
            return _with_unit(quantity, unit.parts[0])
        if unit.per(divisor).dimension == target.dimension:
            return _with_unit(quantity, unit.per(divisor))
    return quantity


def _with_unit(quantity: Quantity, unit: Unit) -> Quantity:
    return replace(quantity, amounts=tuple(replace(amount, unit=unit) for amount in quantity.amounts))


def _doubted(quantity: Quantity, doubt: Message) -> Quantity:
    return replace(quantity, amounts=tuple(replace(amount, doubt=doubt) for amount in quantity.amounts))


def _unless_named(line: Line, bare: Quantity, label: str) -> Quantity:
    return (
        _doubted(bare, doubts.NUMBER_OF_WORD) if bare.form != "dimensions" and word_before(line, bare, label) else bare
    )


def _unless_worded(line: Line, bare: Quantity, label: str) -> Quantity:
    return _doubted(bare, doubts.NUMBER_OF_WORD) if word_after(line, bare) else _unless_named(line, bare, label)
