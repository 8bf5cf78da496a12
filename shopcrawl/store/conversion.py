"""Reads a stored text again after its parameter's type, unit or choices have changed."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED, UNSPELLED, Finding, Status
from shopcrawl.extraction.values import ValueType, type_name
from shopcrawl.extraction.values.doubts import is_unknown_choice
from shopcrawl.store.value import NO_PARAMETER, Value

CORRECTED = "corrected"
"""The `read_type` of a value whose meaning a person has given, so that it does not follow from its text."""


def spelled(numbers: Iterable[Decimal | float | None], unit: str | None, value: str | None, is_range: bool) -> str:
    """Writes a converted value out in Czech, so that reading the text again gives the same value."""
    digits = [f"{Decimal(str(number)):f}".replace(".", ",") for number in numbers if number is not None]
    if value is not None or not digits:
        return value or ""
    between = (" až " if any(each.startswith("-") for each in digits) else "–") if is_range else " × "
    return f"{between.join(dict.fromkeys(digits) if is_range else digits)} {unit or ''}".strip()


def refit(value: Value, parameter: Parameter) -> None:
    """Converts the value, or leaves its number and unit as they are and notes why."""
    found = as_printed = parameter.read(_printed(value), value.language)
    if value.read_type == CORRECTED:
        numbers = (value.number, value.number2, value.number3)
        text = spelled(numbers, value.unit, value.value, parameter.type is ValueType.RANGE)
        found = as_printed = parameter.read(Finding(text, 1), "cs", typed=True)
    elif is_bare(value, parameter):
        found = parameter.read(replace(_printed(value), label=f"({value.read_unit})"), value.language)
    if found is None and parameter.choices and value.value is None and is_unknown_choice(value.note):
        value.misfit = None
        return
    if found is None or as_printed is None:
        value.misfit = message(
            "catalog.misfit",
            "The catalog has changed, and the text cannot be read as {type}.",
            type=type_name(parameter.type, parameter.unit),
        )
        return
    value.take_meaning(found)
    if is_unknown_choice(value.note) and value.relevance == UNSPELLED:
        # Only the spelling had kept it from being accepted.
        value.relevance, value.note = UNSPELLED if as_printed.note else TRUSTED, as_printed.note
    elif is_unknown_choice(value.note):
        value.note = as_printed.note
    # An untrusted value of the same type had this doubt already, and a person may have settled it.
    if as_printed.note and (value.relevance >= TRUSTED or value.read_type != parameter.type):
        value.misfit = as_printed.note
    if value.read_unit is None and parameter.unit:
        value.read_unit = parameter.unit


def reread_bare(value: Value, parameter: Parameter) -> None:
    """For a unit that was a mistake: a number that was printed with none is in the new unit, and is not converted."""
    if value.read_type != CORRECTED and is_bare(value, parameter):
        value.read_unit = parameter.unit
        refit(value, parameter)


def shelve(value: Value) -> None:
    """For a value whose parameter has left the catalog, so that nobody is asked about it."""
    if value.status is Status.REVIEW:
        value.misfit = NO_PARAMETER


def is_bare(value: Value, parameter: Parameter) -> bool:
    """Whether the text prints no unit, so that `parameter` would give it another one than it was read in."""
    if not value.read_unit or not parameter.unit or value.read_unit == parameter.unit:
        return False
    then = parameter.model_copy(update={"unit": value.read_unit}).read(_printed(value), value.language)
    now = parameter.read(_printed(value), value.language)
    return then is not None and now is not None and then.numbers == now.numbers


def _printed(value: Value) -> Finding:
    return Finding(value.text, value.relevance, label=value.label)
