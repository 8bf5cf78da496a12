"""Things from JSON-LD blocks."""

import re
from typing import Any

from lxml import etree

from shopcrawl.extraction.page.markup.broken_json import read_json
from shopcrawl.extraction.page.markup.things import Thing, each, short_name, things_in

_DEEPEST = 40
# Half of a pair, left by a template that cut a text short. No database takes one.
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json_ld(scripts: list[etree._Element]) -> list[Thing]:
    """Every typed thing, outer ones first."""
    found: list[Thing] = []
    for script in scripts:
        if "ld+json" in (script.get("type") or "").lower():
            _plain(read_json(script.text or ""), found, 0)
    return [thing for thing in _resolved(found) if thing["@type"]]


def _plain(value: Any, found: list[Thing], depth: int) -> Any:
    if depth > _DEEPEST:
        return None
    if isinstance(value, list):
        return [one for item in value for one in each(_plain(item, found, depth + 1))]
    if not isinstance(value, dict):
        return _SURROGATE.sub("", value) if isinstance(value, str) else value
    if wrapper := next((key for key in ("@value", "@list", "@set") if key in value), None):
        return _plain(value[wrapper], found, depth + 1)
    names = each(value.get("@type") or value.get("type"))
    thing: Thing = {"@type": [short_name(name) for name in names if isinstance(name, str)]}
    found.append(thing)
    for key, item in value.items():
        if key not in ("@type", "@context") and (plain := _plain(item, found, depth + 1)) is not None:
            name = short_name(key)
            thing[name[:1].lower() + name[1:]] = plain
    return thing


def _resolved(found: list[Thing]) -> list[Thing]:
    """Joins the parts of a thing that share an @id, and puts it in place of the references to it."""
    named: dict[str, Thing] = {}
    joined: dict[int, Thing] = {}
    for thing in sorted(found, key=lambda thing: not thing["@type"]):
        if isinstance(name := thing.get("@id"), str) and name.strip("#"):
            first = named.setdefault(name, thing)
            if first is not thing and _agree(first, thing):
                first.update({key: value for key, value in thing.items() if key not in first})
                joined[id(thing)] = first
    for thing in found if joined else ():
        for key, value in thing.items():
            if things_in(value):
                values = [joined.get(id(one), one) for one in each(value)]
                thing[key] = values if isinstance(value, list) else values[0]
    return [thing for thing in found if id(thing) not in joined]


def _agree(first: Thing, part: Thing) -> bool:
    """Whether two objects with one @id are one thing. Templates also use the page's address as several ids."""
    shared = (key for key in ("name", "sku", "price", "startDate") if key in first and key in part)
    return part["@type"] in ([], first["@type"]) and all(first[key] == part[key] for key in shared)
