"""Which of a text's quantities is the value, what it is in the parameter's unit, and whether that is certain."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import cache

from shopcrawl.locales import LANGUAGES, fold, words
from shopcrawl.values.amounts import Amount, Line
from shopcrawl.values.labels import label_divisors, label_units
from shopcrawl.values.model import Converted, ValueType
from shopcrawl.values.numerals import storable
from shopcrawl.values.quantities import Quantity, find_quantities, quantities_in
from shopcrawl.values.scaling import rescale
from shopcrawl.values.units import Unit, catalog_unit
from shopcrawl.values.vocabulary import LETTER, listed, pattern, stands_before

# Dimensions whose numbers are complete without a unit.
_COUNTED = ("count", "pages", "cycles", "frames")
_FORMS = {
    None: ("number", "range", "dimensions"),
    ValueType.NUMBER: ("number",),
    ValueType.RANGE: ("number", "range"),
    ValueType.DIMENSIONS: ("dimensions",),
}


def parse_quantity(text: str, unit: str, lang: str | None = "cs", label: str | None = None) -> tuple[Decimal, ...]:
    """A printed value in the unit: one number, two for a range, one for each side of dimensions, or none.

    Where the text can be read in several ways, this is the likeliest. An unknown unit raises a ValueError.
    """
    converted = read_measure(" ".join(text.split()), None, unit, lang, label)
    return converted.numbers if converted else ()


def read_measure(
    text: str, type: ValueType | None, unit: str | None, lang: str | None, label: str | None
) -> Converted | None:
    target = catalog_unit(unit) if unit else None
    line = Line(_with_digits(text, lang), lang)
    mentions = quantities_in(line)
    candidates = _in_unit(line, mentions, target, label or "") if target else _counts(line, mentions, label or "")
    fitting = [quantity for quantity in candidates if quantity.form in _FORMS[type]]
    if not fitting:
        return None
    best = min(fitting, key=lambda quantity: _distance(quantity, target))
    exact = _numbers(best, target)
    numbers = tuple(number for number in map(storable, exact) if number is not None)
    if len(numbers) < len(exact):
        return None
    rivals = [other for other in candidates if other.form != "dimensions" or best.form == "dimensions"]
    doubt = best.doubt or _unit_doubt(best, target) or _listing_doubt(line, best, mentions)
    if not doubt and not all(_same_amount(best, other, target) for other in rivals):
        doubt = "The text gives several different values."
    return Converted(numbers * 2 if type == ValueType.RANGE and best.form == "number" else numbers, unit, doubt=doubt)


def _with_digits(text: str, lang: str | None) -> str:
    """`two years` as `2 years`. Without a unit after it, such a word may mean anything: one size."""
    if re.search("[0-9]", text):
        return text
    for found in pattern(rf"{LETTER}+").finditer(fold(text)):
        if number := _number_words().get(found[0]):
            rest = text[found.end() :]
            spelled = Line(rest, lang).unit_after(0) or found[0] == fold(text)
            return text[: found.start()] + number + rest if spelled else text
    return text


@cache
def _number_words() -> dict[str, str]:
    return {
        fold(name): number
        for lang in LANGUAGES
        for number, names in words(lang, "values").get("numbers", {}).items()
        for name in names
    }


def _counts(line: Line, mentions: list[Quantity], label: str) -> list[Quantity]:
    """The candidates for a parameter without a unit."""
    named = [each for each in mentions if each.dimension in (*_COUNTED, "factor") or _is_resolution(each)]
    return named or [_unless_named(line, each, label) for each in mentions if each.dimension is None]


def _is_resolution(quantity: Quantity) -> bool:
    return quantity.form == "dimensions" and quantity.unit == "px"


def _in_unit(line: Line, mentions: list[Quantity], target: Unit, label: str) -> list[Quantity]:
    """The candidates of the target's dimension, each with its unit."""
    if target.dimension == "count":
        return [_with_unit(each, target) for each in _counts(line, mentions, label) if each.form != "dimensions"]
    printed = [_as_rate(each, target, label, line.lang) for each in mentions if each.dimension]
    if matching := [each for each in printed if each.dimension == target.dimension]:
        return matching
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
    if _word_before(line, bare, label) or _word_after(line, bare):
        return None
    if target.dimension in _COUNTED:
        return _with_unit(bare, target)
    clock = target.dimension == "time" and ":" in line.text[bare.start : bare.end]
    return _doubted(_reread(line, bare, catalog_unit("h") if clock else target), "No unit is printed.")


def _reread(line: Line, bare: Quantity, unit: Unit) -> Quantity:
    """As if the unit followed it, since the unit decides what 1:30, 1/2 and 2x8 mean."""
    printed = line.text[bare.start : bare.end]
    again = find_quantities(f"{printed} {unit.name}", line.lang)
    if len(again) != 1 or again[0].dimension != unit.dimension or bare.doubt == _WORDED:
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


def _doubted(quantity: Quantity, doubt: str) -> Quantity:
    return replace(quantity, amounts=tuple(replace(amount, doubt=doubt) for amount in quantity.amounts))


_WORDED = "The number may belong to the word beside it."


def _unless_named(line: Line, bare: Quantity, label: str) -> Quantity:
    return _doubted(bare, _WORDED) if bare.form != "dimensions" and _word_before(line, bare, label) else bare


def _unless_worded(line: Line, bare: Quantity, label: str) -> Quantity:
    return _doubted(bare, _WORDED) if _word_after(line, bare) else _unless_named(line, bare, label)


def _word_before(line: Line, quantity: Quantity, label: str) -> bool:
    """As in `Bluetooth 5`, but not `about 5`."""
    word = stands_before(rf"({LETTER}{{2,}}) ", line.folded, quantity.start)
    return word is not None and word[1] not in listed("qualifiers") and word[1] not in fold(label)


def _word_after(line: Line, quantity: Quantity) -> bool:
    return line.match(rf"[ -]?(?!<<qualifiers>>)(?:{LETTER}|[$€£])", quantity.end) is not None


def _distance(quantity: Quantity, target: Unit | None) -> tuple[bool, bool]:
    """The printed unit that needs the least conversion is the least rounded."""
    unit = quantity.amounts[-1].unit
    return (unit != target, unit.base != target.base) if unit and target else (False, False)


def _numbers(quantity: Quantity, target: Unit | None) -> list[Decimal]:
    numbers = [_number(amount, target) for amount in quantity.amounts]
    return sorted(numbers) if quantity.form == "range" else numbers


def _number(amount: Amount, target: Unit | None) -> Decimal:
    return rescale(amount.number, amount.unit, target) if amount.unit and target else amount.number


def _same_amount(one: Quantity, other: Quantity, target: Unit | None) -> bool:
    """True also for one amount rounded in two units."""
    first, second = _numbers(one, target), _numbers(other, target)
    if len(first) != len(second):
        return False
    unit, other_unit = one.amounts[-1].unit, other.amounts[-1].unit
    margin = Decimal(0)
    if unit and other_unit and unit != other_unit:
        # 2 GB is printed as 2048 MB.
        margin = Decimal("0.05" if unit.base != other_unit.base else "0.025" if unit.dimension == "data" else "0.01")
    # Near zero a share of a temperature is no margin.
    degree = Decimal("0.6") if margin and one.dimension == "temperature" else 0
    return all(abs(a - b) <= max(margin * max(abs(a), abs(b)), degree) for a, b in zip(first, second, strict=True))


def _unit_doubt(quantity: Quantity, target: Unit | None) -> str | None:
    unit = quantity.amounts[-1].unit
    if unit is None or target is None:
        return None
    if unit.dimension == "data" and unit.name.endswith("bit") != target.name.endswith("bit"):
        return "One unit is in bits and the other in bytes; shops often mix them up."
    if unit.dimension == "energy use" and unit.parts and target.parts and unit.parts[1] != target.parts[1]:
        return "The energy use is given for another period."
    return None


def _listing_doubt(line: Line, best: Quantity, mentions: list[Quantity]) -> str | None:
    """`8 or 16 GB` prints the unit once for two values, and `10 W x 2` may mean one or both."""
    for other in mentions:
        if other.dimension not in (None, "factor") or other.start == best.start:
            continue
        if other.end <= best.start and not other.dimension and not _word_before(line, other, ""):
            joiner = line.match(r" ?(?:[,;/+|&]|<<or>>|<<and>>) ?", other.end)
            if joiner and joiner.end() == best.start:
                return "The text lists several values."
        times = line.match(r" ?[x*] ?", best.end)
        if times and times.end() == other.start:
            return "The value may be that of one piece or of all."
    return None
