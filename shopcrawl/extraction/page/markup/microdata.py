"""Things from microdata and RDFa Lite attributes."""

from __future__ import annotations

from typing import Any, Protocol

from lxml import etree

from shopcrawl.extraction.page.markup.things import Marked, Thing, short_name
from shopcrawl.extraction.page.text import VisibleText

# One pass over attributes is several times faster than a test on every element.
_MICRODATA = etree.XPath("descendant-or-self::*/@*[starts-with(name(), 'item')]")
_RDFA_TYPES = etree.XPath("descendant-or-self::*/@typeof")
_RDFA = etree.XPath("descendant-or-self::*/@*[name() = 'typeof' or name() = 'property']")
_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "img": "src", "source": "src", "time": "datetime"}
_LONGEST_TEXT = 20_000


class Parsed(Protocol):
    """What markup is read from. It is a `Page`, which in turn needs the markup to find its headline."""

    html: str

    @property
    def root(self) -> etree._Element: ...
    @property
    def references(self) -> dict[str, list[etree._Element]]: ...
    @property
    def visible(self) -> VisibleText: ...


class Microdata:
    def __init__(self, page: Parsed) -> None:
        self._page = page
        self._owners: dict[etree._Element, Thing] = {}
        self.things: list[Thing] = []
        self.loose: Thing = {"@type": []}
        if "itemprop" in page.html or "itemProp" in page.html:
            self._read(_MICRODATA(page.root), "itemtype", "itemprop")
        if "typeof=" in page.html and _RDFA_TYPES(page.root):
            self._owners = {}
            self._read(_RDFA(page.root), "typeof", "property")

    def _read(self, attributes: Any, type_attribute: str, property_attribute: str) -> None:
        referrers: list[Thing] = []
        for element in dict.fromkeys(attribute.getparent() for attribute in attributes):
            owner = self._owner(element.getparent())
            types = element.get(type_attribute)
            thing: Thing | None = None
            if types is not None or element.get("itemscope") is not None:
                thing = {"@type": [short_name(name) for name in (types or "").split()], "@element": element}
                self._owners[element] = thing
                self.things.append(thing)
                if element.get("itemref"):
                    referrers.append(thing)
            for name in map(short_name, (element.get(property_attribute) or "").split()):
                if name[:1].isalpha():
                    _add(owner, name[0].lower() + name[1:], thing or self._text(element, name))
        if referrers:
            self._lend(referrers)

    def _lend(self, referrers: list[Thing]) -> None:
        """Gives things the properties that stand outside every thing, in the elements that their itemref names."""
        by_id = {name: thing for thing in referrers for name in thing["@element"].get("itemref").split()}
        for name, values in self.loose.items():
            for value in values if isinstance(values, list) else [values]:
                element = value["@element"] if isinstance(value, dict) else value.element
                ids = (each.get("id") for each in (element, *element.iterancestors()))
                if borrower := next((by_id[each] for each in ids if each in by_id), None):
                    _add(borrower, name, value)

    def _owner(self, element: etree._Element | None) -> Thing:
        passed = []
        while element is not None and element not in self._owners:
            passed.append(element)
            element = element.getparent()
        owner = self.loose if element is None else self._owners[element]
        self._owners.update(dict.fromkeys(passed, owner))
        return owner

    def _text(self, element: etree._Element, name: str) -> Marked:
        text = element.get("content")
        # A link marked as a name means its words, whatever the standard says.
        if not text and not (element.tag == "a" and name in ("name", "brand", "manufacturer")):
            text = element.get(_VALUE_ATTRIBUTES.get(element.tag, "value")) or element.get("href")
        if not text and element.tag != "meta" and (node := self._page.visible.node_of(element)):
            text = self._page.visible.text[node.start : min(node.end, node.start + _LONGEST_TEXT)]
        marked = Marked(text or "")
        marked.element = element
        return marked


def _add(thing: Thing, name: str, value: Any) -> None:
    if name not in thing:
        thing[name] = value
    elif isinstance(thing[name], list):
        thing[name].append(value)
    else:
        thing[name] = [thing[name], value]
