"""pydantic's validation errors as coded messages. They go by the error's type, and keep close to its English."""

from collections.abc import Mapping
from typing import Any

from shopcrawl.base.files.schema import Location
from shopcrawl.base.messages import Message, as_message, message, plural

Fault = Mapping[str, Any]
"""One of `ValidationError.errors()`."""


def location_of(fault: Fault) -> Location:
    """A validator that raises an `EntryError` names a key within what it checks."""
    return [*fault["loc"], *getattr(fault.get("ctx", {}).get("error"), "location", ())]


def cause_of(fault: Fault) -> Message:
    context = fault.get("ctx", {})
    if isinstance(error := context.get("error"), Exception):
        return as_message(error)
    match fault["type"]:
        case "missing":
            return message("invalid.missing", "this key is required")
        case "model_type":
            return message("invalid.section", "expected keys with values")
        case "literal_error" | "enum":
            return message("invalid.choice", "should be {expected}", expected=_choices(context["expected"]))
    return _out_of_bounds(fault["type"], context) or _wrong_type(
        fault["type"], fault["msg"].replace("Input should", "should")
    )


def _out_of_bounds(kind: str, context: Mapping[str, Any]) -> Message | None:
    match kind:
        case "greater_than_equal":
            return message(
                "invalid.too_small", "should be greater than or equal to {least}", least=_bound(context["ge"])
            )
        case "less_than_equal":
            return message("invalid.too_great", "should be less than or equal to {most}", most=_bound(context["le"]))
        case "too_short":
            return plural(
                "invalid.too_few",
                "{type} should have at least {n} item after validation, not {count}",
                "{type} should have at least {n} items after validation, not {count}",
                n=context["min_length"],
                type=context["field_type"],
                count=context["actual_length"],
            )
        case "string_too_short":
            return plural(
                "invalid.too_short",
                "String should have at least {n} character",
                "String should have at least {n} characters",
                n=context["min_length"],
            )
        case "string_too_long":
            return plural(
                "invalid.too_long",
                "String should have at most {n} character",
                "String should have at most {n} characters",
                n=context["max_length"],
            )
    return None


def _wrong_type(kind: str, english: str) -> Message:
    """pydantic has several English texts for each of these, and Czech has one."""
    match kind:
        case "string_type" | "string_unicode":
            return message("invalid.text", "{english}", english=english)
        case "string_pattern_mismatch":
            return message("invalid.characters", "{english}", english=english)
        case "int_type" | "int_parsing" | "int_parsing_size" | "int_from_float":
            return message("invalid.integer", "{english}", english=english)
        case "float_type" | "float_parsing" | "finite_number":
            return message("invalid.number", "{english}", english=english)
        case "bool_type" | "bool_parsing":
            return message("invalid.boolean", "{english}", english=english)
        case "list_type" | "tuple_type":
            return message("invalid.list", "{english}", english=english)
        case "dict_type" | "model_attributes_type":
            return message("invalid.mapping", "{english}", english=english)
        case "extra_forbidden":
            return message("invalid.extra_key", "{english}", english=english)
    return message("invalid.other", "{english}", english=english)


def _bound(number: float) -> float:
    """pydantic gives a float field's bound of 0 as 0.0."""
    return int(number) if number == int(number) else number


def _choices(expected: str) -> str:
    """pydantic gives them only as one text: `'a', 'b' or 'c'`."""
    others, _, last = expected.rpartition(" or ")
    return message("invalid.either", "{others} or {last}", others=others, last=last) if others else last
