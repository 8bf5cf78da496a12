"""Parameters added to the shop's own XML feed. Every byte outside them is copied as it was."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from shutil import copyfileobj

from shopcrawl.base.files.text import unreadable
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.editing import ItemEditor
from shopcrawl.shop.formats.exporting.output import Notes, replacing
from shopcrawl.shop.formats.exporting.shoptet import CONTAINERS, parameter_elements
from shopcrawl.shop.formats.exporting.shoptet_items import DIFFERING
from shopcrawl.shop.formats.exporting.slots import is_axis, shared
from shopcrawl.shop.formats.items import (
    FeedReader,
    Node,
    code_of,
    is_shoptet,
    name_of,
    parameters_of,
    values_of,
    variants_of,
)
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import SLOT, Attribute, Warn
from shopcrawl.shop.formats.texts import clean, name_key

Lookup = Callable[[str], Sequence[Attribute] | None]
"""By a product's code. An attribute with no values only says that the feed's own are a filter."""
MayReplace = Callable[[str, Attribute, Sequence[str]], bool]
"""Whether a product's attribute may replace the values that the feed has under its name."""

_ZBOZI = b"zbozi.cz/ns/offer"
_OPENING_BYTES = 1000
_CONFIDENTIAL = re.compile("PURCHASE|WHOLESALE|MARGIN|INTERNAL_NOTE|^SUPPLIER$|^PRICELISTS$")
_NOT_IMPORTED = message("export.not_imported", "in the feed but not imported, so left as it was")
_CHANGED_IN_SHOP = message("export.changed_in_shop", "not as last imported, so left; import the feed to review it")
_REPLACED = message("export.replaced", "replaced in the feed")


def add_to_feed(feed: Path, output: Path, attributes_of: Lookup, may_replace: MayReplace, warn: Warn) -> int:
    """Returns the number of the feed's products that `attributes_of` knows. The output may be the feed itself."""
    notes, count = Notes(), 0
    tags: set[str] = set()
    try:
        source = feed.open("rb")
    except OSError as error:
        raise unreadable(feed, error) from error
    with replacing(output) as file, source:
        reader = FeedReader(feed)
        for item in reader:
            known, attributes = _wanted(item, attributes_of, notes)
            count += known
            tags.update(child.tag for node in (item, *variants_of(item)) for child in node.children if child.content)
            if attributes:
                file.write(source.read(item.start - source.tell()))
                editor = ItemEditor(item, source.read(item.close - item.start), reader.encoding)
                _edit(editor, item, attributes, may_replace, notes)
                file.write(editor.result())
        copyfileobj(source, file)
    if confidential := sorted(filter(_CONFIDENTIAL.search, tags)):
        warn(
            message(
                "export.into_confidential",
                "the file keeps your feed's {names}; give it and its address only to your own shop,"
                " or take these out of the feed",
                names=", ".join(confidential),
            )
        )
    notes.report(warn)
    return count


def platform_of(feed: Path) -> str:
    """Whose feed it is, by its first item and its namespace."""
    try:
        with feed.open("rb") as file:
            is_zbozi = _ZBOZI in file.read(_OPENING_BYTES)
        first = next(iter(FeedReader(feed)), None)
    except OSError as error:
        raise unreadable(feed, error) from error
    return "shoptet" if first and is_shoptet(first) else "zbozi" if is_zbozi else "heureka"


def _wanted(item: Node, attributes_of: Lookup, notes: Notes) -> tuple[int, list[Attribute]]:
    """How many imported products an item holds, and the attributes to write into it."""
    found = []
    for node in variants_of(item) or [item]:
        code = code_of(node)
        found.append(attributes_of(code) if code else None)
        if found[-1] is None:
            notes.add(_NOT_IMPORTED, code or message("export.item_on_line", "the item on line {line}", line=node.line))
    known, variants = sum(each is not None for each in found), [list(each or ()) for each in found]
    if not is_shoptet(item):
        return known, variants[0]
    axes = {name_key(name_of(each) or "") for variant in variants_of(item) for each in parameters_of(variant)}
    variants = [[each for each in own if _is_parameter(each) and name_key(each.name) not in axes] for own in variants]
    if len(variants) == 1:
        return known, variants[0]
    common, differing = shared(variants)
    for name in differing:
        notes.add(DIFFERING, of_product(name, code_of(variants_of(item)[0])))
    return known, [attribute for attribute in common if attribute.name not in differing]


def _is_parameter(attribute: Attribute) -> bool:
    return not is_axis(attribute) and attribute.options.get(SLOT) not in ("weight", "warranty")


def _edit(editor: ItemEditor, item: Node, attributes: list[Attribute], may_replace: MayReplace, notes: Notes) -> None:
    present: dict[str, list[Node]] = {}
    for parameter in parameters_of(item):
        present.setdefault(name_key(name_of(parameter) or ""), []).append(parameter)
    wanted: dict[str, tuple[Attribute, list[str]]] = {}
    for attribute in attributes:
        wanted.setdefault(name_key(attribute.name), (attribute, []))[1].extend(
            filter(None, map(clean, attribute.values))
        )
    new = []
    for name, (attribute, values) in wanted.items():
        nodes = present.get(name, [])
        old = list(dict.fromkeys(value for parameter in nodes for value in values_of(parameter)))
        if values and set(old) != set(values):
            if old and not _may_change(item, attribute, old, may_replace, notes):
                continue
            for tag in dict.fromkeys(node.tag for node in nodes):
                _update(editor, [node for node in nodes if node.tag == tag], values)
            new += [] if nodes else [attribute]
        # The text property stays beside the filter, since nothing is removed from a feed.
        if attribute.filter and {node.tag for node in nodes} == {"TEXT_PROPERTY"} and (values or old):
            new.append(replace(attribute, name=name_of(nodes[0]) or "", values=tuple(values or old), options={}))
    if new:
        (_add_shoptet if is_shoptet(item) else _add_params)(editor, item, new)


def _may_change(item: Node, attribute: Attribute, old: list[str], may_replace: MayReplace, notes: Notes) -> bool:
    code = code_of((variants_of(item) or [item])[0])
    what = of_product(attribute.name, code)
    if not may_replace(code or "", attribute, old):
        notes.add(_CHANGED_IN_SHOP, what)
        return False
    notes.add(_REPLACED, message("export.was", "{what} (was {old})", what=what, old=" | ".join(old)[:40]))
    return True


def _update(editor: ItemEditor, parameters: list[Node], values: list[str]) -> None:
    """The first element of that name is kept, with its spelling of the name and its other children."""
    first, *others = parameters
    for other in others:
        editor.remove(other)
    slots, unit = first.all("VAL", "VALUE"), first.text("UNIT")
    if not slots:
        name = name_of(first) or ""
        tags = ("PARAM_NAME", "VAL") if first.tag == "PARAM" else ("NAME", "VALUE")
        editor.replace(first, [editor.element(first.tag, [(tags[0], name), (tags[1], value)]) for value in values])
        return
    if unit and all(value.endswith(f" {unit}") for value in values):
        values = [value.removesuffix(f" {unit}") for value in values]
    else:
        for node in first.all("UNIT"):
            editor.remove(node)
    for slot in slots[1:]:
        editor.remove(slot)
    if first.tag == "INFORMATION_PARAMETER":
        editor.replace(slots[0], [editor.with_text(slots[0], value) for value in values])
    else:
        editor.repeat(first, slots[0], values)


def _add_params(editor: ItemEditor, item: Node, attributes: list[Attribute]) -> None:
    lines = [
        editor.element("PARAM", [("PARAM_NAME", attribute.name), ("VAL", value)])
        for attribute in attributes
        for value in attribute.values
    ]
    editor.append(next(iter(item.all("PARAMS")), item), lines, after="PARAM")


def _add_shoptet(editor: ItemEditor, item: Node, attributes: list[Attribute]) -> None:
    members = [member for attribute in attributes for member in parameter_elements(attribute)]
    for tag, container in CONTAINERS.items():
        if not (lines := [editor.element(*member) for member in members if member[0] == tag]):
            continue
        if existing := item.all(container):
            editor.append(existing[0], lines)
        else:
            editor.append(item, [editor.container(container, lines)])
