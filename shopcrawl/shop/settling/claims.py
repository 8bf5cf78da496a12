"""Turns a text into a claim about a parameter, and a claim back into text."""

from decimal import Decimal

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.reports import plain_number
from shopcrawl.extraction.values import ValueType, type_name
from shopcrawl.shop.wording import worded
from shopcrawl.store.columns import storable_number, storable_text
from shopcrawl.store.conversion import spelled
from shopcrawl.store.shop.claims import Claim


def read_claim(
    parameter: Parameter, text: str, label: str | None = None, language: str | None = None, *, typed: bool = False
) -> tuple[Claim | None, Message | None]:
    """The likeliest reading if there is one, and the doubt about it if it is not sure."""
    found = parameter.read(Finding(text, 1, label=label), language, typed=typed)
    if not found or not (claim := claim_of(found)):
        wanted = type_name(parameter.type, parameter.unit)
        return None, message("settling.unreadable", "It cannot be read as {type}.", type=wanted)
    return claim, as_message(found.note) if found.note else None


def claim_of(found: Finding) -> Claim | None:
    """None where its numbers cannot be stored."""
    stored = [storable_number(number) for number in found.numbers]
    if None in stored or len(stored) > 3:
        return None
    first, second, third = [*(plain_number(number) for number in stored if number is not None), None, None, None][:3]
    return Claim(found.text, first, second, third, found.unit, found.value, label=found.label)


def typed_claim(parameter: Parameter, text: str) -> Claim:
    """What a person has typed, which must have one reading."""
    claim, doubt = read_claim(parameter, storable_text(" ".join(text.split())), typed=True)
    if doubt or not claim:
        raise InputError(_unclear(parameter, text, doubt))
    return claim


def _unclear(parameter: Parameter, text: str, doubt: Message | None) -> Message:
    about = {"text": text, "parameter": parameter.name, "doubt": doubt}
    if not parameter.choices:
        return message("review.unclear_value", "'{text}' is no clear value of {parameter}. {doubt}", **about)
    return message(
        "review.unclear_choice",
        "'{text}' is no clear value of {parameter}. {doubt} The choices are: {choices}.",
        choices=", ".join(name for name, _ in parameter.choices),
        **about,
    )


def spelling(claim: Claim, parameter: Parameter) -> str:
    """A text that reads back as the claim's converted value."""
    return spelled(claim.numbers, claim.unit, claim.value, parameter.type is ValueType.RANGE) or claim.text


def refitted(claim: Claim, parameter: Parameter) -> Claim | None:
    """Converts a claim that was read under another type, unit or choices; None if it is no sure value under these."""
    new, doubt = read_claim(parameter, spelling(claim, parameter), language="cs", typed=True)
    if doubt or not new:
        new, doubt = read_claim(parameter, claim.text, claim.label)
    return new._replace(text=claim.text, page_id=claim.page_id, label=claim.label) if new and not doubt else None


def decimals(claim: Claim) -> tuple[Decimal, ...]:
    return tuple(Decimal(str(number)) for number in claim.numbers)


def shown(claim: Claim, parameter: Parameter | None) -> str:
    """The converted value as a person reads it, or the text where there is none."""
    return worded(decimals(claim), claim.unit, claim.value, parameter) or claim.text
