"""Claims read from texts, and spelled out again."""

from decimal import Decimal

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.reports import plain_number
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.wording import worded
from shopcrawl.store.columns import storable_number, storable_text
from shopcrawl.store.conversion import spelled
from shopcrawl.store.shop.settled import Claim


def read_claim(
    parameter: Parameter, text: str, label: str | None = None, language: str | None = None
) -> tuple[Claim | None, str | None]:
    """The likeliest reading, and why it is not sure."""
    found = parameter.read(Finding(text, 1, label=label), language)
    stored = [storable_number(number) for number in found.numbers] if found else []
    if not found or None in stored or len(stored) > 3:
        wanted = f"{parameter.type} in {parameter.unit}" if parameter.unit else parameter.type
        return None, f"It cannot be read as {wanted}."
    first, second, third = [*(plain_number(number) for number in stored if number is not None), None, None, None][:3]
    return Claim(text, first, second, third, found.unit, found.value, None, label), found.note


def typed_claim(parameter: Parameter, text: str) -> Claim:
    """What a person has typed, which must have one reading."""
    claim, doubt = read_claim(parameter, storable_text(" ".join(text.split())))
    if doubt or not claim:
        choices = f" The choices are: {', '.join(name for name, _ in parameter.choices)}." if parameter.choices else ""
        raise InputError(f"'{text}' is no clear value of {parameter.name}. {doubt}{choices}")
    return claim


def spelling(claim: Claim, parameter: Parameter) -> str:
    return spelled(claim[1:4], claim.unit, claim.value, parameter.type is ValueType.RANGE) or claim.text


def refitted(claim: Claim, parameter: Parameter) -> Claim | None:
    """A claim from under another definition of its parameter; None where it no longer is a sure value."""
    new, doubt = read_claim(parameter, spelling(claim, parameter), language="cs")
    if doubt or not new:
        new, doubt = read_claim(parameter, claim.text, claim.label)
    return new._replace(text=claim.text, page_id=claim.page_id, label=claim.label) if new and not doubt else None


def decimals(claim: Claim) -> tuple[Decimal, ...]:
    return tuple(Decimal(str(number)) for number in claim.numbers)


def shown(claim: Claim, parameter: Parameter | None) -> str:
    """For a person, in the parameter's unit."""
    return worded(decimals(claim), claim.unit, claim.value, parameter) or claim.text
