"""Reads a stored text again after its parameter's type, unit or choices have changed."""

from dataclasses import replace

from shopcrawl.catalog import Parameter
from shopcrawl.reading import TRUSTED, Finding
from shopcrawl.store.value import Value


def refit(value: Value, parameter: Parameter) -> None:
    """Converts the value, or leaves its number and unit as they are and notes why."""
    found = as_printed = parameter.read(_printed(value), value.language)
    if is_bare(value, parameter):
        found = parameter.read(replace(_printed(value), label=f"({value.read_unit})"), value.language)
    if found is None or as_printed is None:
        wanted = f"{parameter.type} in {parameter.unit}" if parameter.unit else parameter.type
        value.misfit = f"The catalog has changed, and the text cannot be read as {wanted}."
        return
    value.take_meaning(found)
    # An untrusted value of the same type had this doubt already, and a person may have settled it.
    if as_printed.note and (value.relevance >= TRUSTED or value.read_type != parameter.type):
        value.misfit = as_printed.note
    if value.read_unit is None and parameter.unit:
        value.read_unit = parameter.unit


def is_bare(value: Value, parameter: Parameter) -> bool:
    """Whether the text prints no unit, so that `parameter` would give it another one than it was read in."""
    if not value.read_unit or not parameter.unit or value.read_unit == parameter.unit:
        return False
    then = parameter.model_copy(update={"unit": value.read_unit}).read(_printed(value), value.language)
    now = parameter.read(_printed(value), value.language)
    return then is not None and now is not None and then.numbers == now.numbers


def _printed(value: Value) -> Finding:
    return Finding(value.text, value.relevance, label=value.label)
