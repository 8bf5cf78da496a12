"""The data in a page's scripts and attributes, as JSON values. Numbers with a decimal point are Decimals."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.variants.scripts import (
    DECODER,
    as_json,
    first_value,
    nuxt_call,
    nuxt_payload,
    quoted_data,
)

MOST_CHARS = 5 * 2**20
MOST_OBJECTS = 100_000
_DEEPEST_IN_NUXT = 100
_MOST_FAILURES = 300
_MOST_REWRITES = 3
_MOST_ATTRIBUTES = 100
_LONGEST_LITERAL = 2**19
_PRICE_KEY = re.compile(r"""rice\w{0,20}\\{0,3}["']?\s?:""")
_VARIANTS_KEY = re.compile(r"""(?:ariant|ariation|ombination|[sS]ku|[sS]ize|imple|ptionPrice)s\\{0,3}["']?\s?[:=]""")
_START = re.compile(r"""\{\s*"|\[\s*\{\s*\"""")
_LITERAL = re.compile(r"""(__|[pP]roduct|[vV]ariants|[sS]tate|[dD]ata)["'\]]{0,2}\s*=\s*(?=(?:\[\s*)?\{\s*[\w'])""")
_PRODUCT_NAME = re.compile("product|variants", re.IGNORECASE)
_ASSIGNED = re.compile(r"(?<!\w)(\w++)\W{0,2}?\s*[=:]\s*\Z")
_ATTRIBUTE = re.compile(r"""data-(?:page|props|[a-z_-]{0,30}(?:product|variant)[a-z_-]{0,30})(?==["']\s*[\[{])""")
# What stands under such a key is about other products, or other ways to buy this one.
OTHERS = re.compile(
    r"\A(?=\w{1,60}\Z)\w*?(?:related|recomm|similar|upsell|cross_?sell|bundle|accessor|cart(?!r|on)|basket|seller|tier"
    r"|recent|viewed|alternativ|addon|gift|menu|navigation|(?<!p)review|breadcrumb)",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    key: str
    """The key that it stands under; for a list's members, the list's."""
    value: Any
    holder: dict[str, Any]
    """The nearest object around it."""


class Embedded:
    """Get it with `page.once(Embedded)`."""

    def __init__(self, page: Page) -> None:
        self.entries: list[Entry] = []
        """Every object and list of objects, outer ones first."""
        self.may_hide_variants = False
        """Whether a text that speaks of variants was not read to its end, because of a limit."""
        left = MOST_CHARS
        for text in dict.fromkeys(_texts(page)):
            fits = len(text) <= left and len(self.entries) < MOST_OBJECTS
            if fits:
                left -= len(text)
                values = ((name, value) for name, value in _read(text) if not OTHERS.search(name))
                found = (entry for name, value in values for entry in _walk(name, value))
                self.entries += islice(found, MOST_OBJECTS - len(self.entries))
            if (not fits or len(self.entries) == MOST_OBJECTS) and _VARIANTS_KEY.search(text):
                self.may_hide_variants = True


def entries(page: Page) -> list[Entry]:
    return page.once(Embedded).entries


def text_in(value: Any) -> str:
    """A text or a number as a text that a database takes. Empty for anything else."""
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        return ""
    return " ".join(str(value)[:2_000].replace("\0", "").encode(errors="ignore").decode().split())


def objects_in(value: Any) -> list[dict[str, Any]]:
    """The objects in a list, or among an object's values."""
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for each in members if isinstance(each, dict)]


def object_at(value: Any, *keys: str) -> dict[str, Any]:
    """The object under these keys; empty where the data has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def first_json(text: str) -> Any:
    return next((value for _, value in _json_in(text)), None)


def _json_in(text: str) -> Iterator[tuple[str, Any]]:
    """The JSON objects and lists of objects anywhere in a text, each with the name of its variable, if it has one."""
    position = failures = wasted = rewrites = 0
    indent = len(text) - len(text.lstrip())
    while failures < _MOST_FAILURES and wasted < 4 * len(text) and (start := _START.search(text, position)):
        assigned = _ASSIGNED.search(text, max(start.start() - 50, 0), start.start())
        name = assigned[1] if assigned else ""
        try:
            value, position = DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            position, failures, wasted = start.start() + 1, failures + 1, wasted + error.pos - start.start()
            # Templates write what JavaScript takes and JSON does not, such as a comma after the last member.
            if rewrites < _MOST_REWRITES and (_PRODUCT_NAME.search(name) or start.start() == indent):
                rewrites += 1
                yield name, first_value(as_json(text[start.start() : start.start() + _LONGEST_LITERAL]))
        except (ValueError, ArithmeticError, RecursionError):
            return
        else:
            yield name, value


def _texts(page: Page) -> Iterator[str]:
    """The scripts and attributes that speak of a price. Most do not, and cost one search."""
    scripts = [each.text or "" for each in page.references["script"] if "ld+json" not in (each.get("type") or "")]
    # Next.js cuts its data anywhere and sends it in several scripts.
    streamed = [text for text in scripts if text.startswith("self.__next_f.push(")]
    whole = [text for text in scripts if not text.startswith("self.__next_f.push(")]
    yield from filter(_PRICE_KEY.search, [*whole, "".join(streamed)])
    for name in sorted(set(_ATTRIBUTE.findall(page.html)) - {"data-product_variations"})[:10]:
        holders = islice(page.root.iterfind(f".//*[@{name}]"), _MOST_ATTRIBUTES)
        yield from filter(_PRICE_KEY.search, (f"{name.replace('-', '_')}={each.get(name)}" for each in holders))


def _read(text: str) -> Iterator[tuple[str, Any]]:
    if payload := nuxt_payload(text, _DEEPEST_IN_NUXT):
        yield "", payload
        return
    yield from _json_in(nuxt_call(text) or text)
    yield from _json_in(quoted_data(text))
    if len(text) <= _LONGEST_LITERAL and (literal := _LITERAL.search(text)):
        yield from _json_in(f"{literal[1]}={as_json(text[literal.end() :])}")


def _walk(name: str, root: Any) -> Iterator[Entry]:
    stack: list[tuple[str, Any, dict[str, Any]]] = [(name, root, {})]
    seen: set[int] = set()  # Nuxt's data may hold one object in many places.
    while stack:
        key, value, holder = stack.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, dict):
            yield Entry(key, value, holder)
            inner = [(name, each) for name, each in value.items() if isinstance(each, dict | list) and each]
            stack += [(name, each, value) for name, each in reversed(inner) if not OTHERS.search(name)]
        elif isinstance(value, list):
            if value and isinstance(value[0], dict):
                yield Entry(key, value, holder)
            stack += [(key, each, holder) for each in reversed(value) if isinstance(each, dict | list)]
