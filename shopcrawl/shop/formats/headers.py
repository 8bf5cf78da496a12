"""What a column's header says, whatever its language, letter case and punctuation."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.shop.formats.product import DELIVERY_DATE, MEASURES, PARENT

IDENTITY = ("code", "name", "gtin", "brand", "mpn", "category")
FIELDS = ("price", "currency", "availability", "url", "description", "image")
_PARTS = ("name", "values", "visible", "global", "default", "variation")
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Header:
    role: str
    """One of IDENTITY or FIELDS, DELIVERY_DATE, PARENT, `urls`, `private`, `attribute`, or `part`."""
    name: str
    """An attribute's name, or which part."""
    weak: bool = False
    """It has its role only where no clearer header does, as `ID` beside `SKU`."""
    number: str = ""
    """The 1 of `Attribute 1 name`."""
    prefix: str = ""
    """The `variant` of `variant:Size`."""


@lru_cache(maxsize=4096)
def read_header(text: str) -> Header:
    if len(text) > _LONGEST:
        return Header("attribute", text)
    prefix, _, rest = text.partition(":")
    if rest.strip() and key(prefix) in keys("axis"):
        return Header("attribute", rest.strip(), prefix="variant")
    if rest.strip() and (key(prefix) in keys("attribute") or key(prefix) == "filteringproperty"):
        return Header("attribute", rest.strip(), prefix=key(prefix))
    if known := _roles().get(key(text)):
        return Header(known[0], text, known[1])
    numberless = _roles().get(key(text).rstrip("0123456789"))
    if numberless and numberless[0] in ("urls", "image"):
        return Header("urls" if numberless[0] == "urls" else "private", text, numberless[1])
    return _part(text) or Header("attribute", text)


def header_of(attribute: str) -> str:
    """The header under which an attribute is read back as one."""
    plain = read_header(attribute) == Header("attribute", attribute) and not marks_platform(attribute)
    return attribute if plain else f"parameter: {attribute}"


def marks_platform(text: str) -> bool:
    return key(text) == "paircode" or key(text) in keys("woocommerce")


def measure_of(text: str) -> tuple[str, str] | None:
    """`weight` and `kg` for `Weight (kg)`."""
    found = re.fullmatch(r"([^()]+)\(([A-Za-z]{1,3})\)", text)
    return found and next(((slot, found[2].lower()) for slot in MEASURES if key(found[1]) in keys(slot)), None)


def key(text: str) -> str:
    """Equal for headers that differ only in letter case, diacritics, spaces and punctuation."""
    return re.sub(r"[\W_]", "", fold(text))


@cache
def keys(words: str) -> frozenset[str]:
    """The keys of one list in the languages' feeds.toml."""
    return frozenset(map(key, folded_words("feeds", words)))


@cache
def _roles() -> dict[str, tuple[str, bool]]:
    roles = (*IDENTITY, *FIELDS, PARENT, "urls", "private")
    found = {word: (role, weak) for role in roles for weak in (True, False) for word in keys("weak_" * weak + role)}
    return found | dict.fromkeys(keys("delivery_date"), (DELIVERY_DATE, False))


def _part(text: str) -> Header | None:
    words = re.findall(r"[0-9]+|[^\W\d_]+", fold(text))
    numbers = [word for word in words if word.isdigit()]
    rest = [word for word in words if not word.isdigit() and word not in keys("attribute")]
    if len(numbers) > 1:
        return None
    number, named = "".join(numbers), len(numbers) + len(rest) < len(words)
    if named and not rest:
        return Header("part", "name", number=number)
    part = next((part for part in _PARTS if "".join(rest) in keys(f"attribute_{part}")), None)
    return Header("part", part, number=number) if part and (named or part == "values") else None
