"""Parameters and categories as the texts of their forms' fields."""

from collections.abc import Collection
from urllib.parse import urlencode

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.merging import Fields
from shopcrawl.extraction.catalog import Catalog, Category, Parameter
from shopcrawl.extraction.catalog.editing import free_key
from shopcrawl.extraction.catalog.parameter import LISTABLE, MEASURED, MOST_DECIMALS, PLATFORMS, WRITABLE_TYPES
from shopcrawl.extraction.catalog.tree import MAX_KEY_LENGTH, is_key
from shopcrawl.extraction.values import ValueType, check_unit, dimension_of
from shopcrawl.studio.words import RefusalError

LONGEST_TEXT = 200
MOST_LINES = 1000
_FILTERS = {"": None, "yes": True, "no": False}
Choice = tuple[str, tuple[str, ...]]


def catalog_path(category: str | None) -> str:
    return f"/catalog?{urlencode({'category': category})}" if category else "/catalog"


def category_at(catalog: Catalog, key: str) -> Category:
    """The root has the empty key."""
    if category := catalog.categories.get(key or None):
        return category
    raise RefusalError("catalog.errors.no_category", key=key)


def fields_of(parameter: Parameter, category: Category) -> Fields:
    return {
        "name": parameter.name,
        "category": category.key or "",
        "type": parameter.type.value,
        "unit": parameter.unit or "",
        "synonyms": "\n".join(parameter.synonyms),
        "choices": "\n".join(map(_line, parameter.choices)),
        "multiple": "on" if parameter.multiple else "",
        "filter": next(text for text, value in _FILTERS.items() if value is parameter.filter),
        "printed_unit": parameter.printed_unit or "",
        "decimals": "" if parameter.decimals is None else str(parameter.decimals),
        **{f"name_{platform}": dict(parameter.names).get(platform, "") for platform in PLATFORMS},
    }


def parameter_of(fields: Fields, old: Parameter) -> Parameter:
    """The form hides the unit and the choices of a type that has none, so they are dropped."""
    if fields["type"] not in WRITABLE_TYPES:
        raise RefusalError("catalog.errors.type")
    type = ValueType(fields["type"])
    choices = _choices(fields["choices"], old) if type is ValueType.CHOICE else ()
    multiple = bool(fields["multiple"]) and type in LISTABLE
    if multiple and any("|" in choice for choice, _ in choices):
        raise RefusalError("catalog.errors.bar")
    unit = _unit(fields["unit"]) if type in MEASURED else None
    return Parameter(
        name=one_text(fields["name"]),
        type=type,
        unit=unit,
        synonyms=tuple(map(one_text, _lines(fields["synonyms"]))),
        choices=choices,
        multiple=multiple,
        filter=_FILTERS.get(fields["filter"]),
        printed_unit=_printed_unit(fields["printed_unit"], unit) if type in MEASURED else None,
        decimals=_decimals(fields["decimals"]) if type in MEASURED else None,
        names=tuple((platform, one_text(fields[f"name_{platform}"])) for platform in PLATFORMS),
    )


def one_text(text: str) -> str:
    plain = " ".join(text.split())
    if len(plain) > LONGEST_TEXT or not plain.isprintable():
        raise RefusalError("catalog.errors.text", most=LONGEST_TEXT)
    return plain


def new_key(typed: str, name: str, taken: Collection[str]) -> str:
    """The key as typed, or else a free one made from the name."""
    if not name:
        raise RefusalError("catalog.errors.name")
    if not is_key(key := typed.strip() or free_key(name, {each.lower() for each in taken})):
        raise RefusalError("catalog.errors.key", most=MAX_KEY_LENGTH)
    return key


def check_free(key: str, taken: Collection[str]) -> None:
    """Refuses a key that is taken in any letter case, since edits of the file ignore case."""
    if key.lower() in map(str.lower, taken):
        raise RefusalError("catalog.errors.key_taken", key=key)


def _unit(text: str) -> str | None:
    if not (unit := one_text(text)):
        return None
    try:
        check_unit(unit)
    except InputError:
        raise RefusalError("catalog.errors.unit", unit=unit) from None
    return unit


def _printed_unit(text: str, unit: str | None) -> str | None:
    if (printed := _unit(text)) and (not unit or dimension_of(printed) != dimension_of(unit)):
        raise RefusalError("catalog.errors.printed_unit", unit=printed)
    return printed


def _decimals(text: str) -> int | None:
    if text and text not in map(str, range(MOST_DECIMALS + 1)):
        raise RefusalError("catalog.errors.decimals", most=MOST_DECIMALS)
    return int(text) if text else None


def _lines(text: str) -> list[str]:
    if len(lines := text.splitlines()) > MOST_LINES:
        raise RefusalError("catalog.errors.lines", most=MOST_LINES)
    return lines


def _choices(text: str, old: Parameter) -> tuple[Choice, ...]:
    """A line that is as it was shown is not parsed, for a choice in the file may hold '=' or ';'."""
    shown = {_line(choice): choice for choice in old.choices}
    choices: dict[str, tuple[str, ...]] = {}
    for line in _lines(text):
        choice, spellings = shown.get(line) or _parsed(line)
        choices[choice] = tuple(dict.fromkeys((*choices.get(choice, ()), *spellings)))
    if not choices or "" in choices:
        raise RefusalError("catalog.errors.choices")
    return tuple(choices.items())


def _line(choice: Choice) -> str:
    """A choice as `name = spelling; spelling`, since colons and commas are common in values: 16:9, 1,5 l."""
    name, spellings = choice
    return f"{name} = {'; '.join(spellings)}" if spellings else name


def _parsed(line: str) -> Choice:
    name, _, spellings = line.partition("=")
    return one_text(name), tuple(filter(None, map(one_text, spellings.split(";"))))
