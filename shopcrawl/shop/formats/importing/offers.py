"""The parts of a Heureka or Zboží.cz offer that shopcrawl has no use for, but gives back."""

import re

from shopcrawl.shop.formats.comparers import COMMON_TAGS, DELIVERY_PARTS, HEUREKA, PLAIN_NAME, ZBOZI, Comparer, Element
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.texts import clean

# No other element is kept: it could hold a purchase price, which an export would publish.
_KEPT = COMMON_TAGS | HEUREKA.tags | ZBOZI.tags
# The first of each is written from the product itself.
_WRITTEN = ("PRODUCTNAME", "DESCRIPTION", "URL", "IMGURL", "MANUFACTURER", "CATEGORYTEXT", "EAN", "PRODUCTNO")
_is_plain = re.compile(PLAIN_NAME).fullmatch


def offer_fields(item: Node, comparer: Comparer) -> dict[str, str]:
    """Each field replaces the stored one even if it is an empty list, so that a gift ends when the feed drops it."""
    written = set(_WRITTEN) - ({"MANUFACTURER"} if item.text("BRAND") else set())
    rest = []
    for child in item.children:
        if child.tag not in _KEPT or not (child.attributes or child.has_text):
            continue
        if child.tag in written and child.has_text:
            written.remove(child.tag)
        else:
            rest.append(_element(child))
    ways = [{tag: text for tag in DELIVERY_PARTS if (text := way.text(tag))} for way in item.all("DELIVERY")]
    return comparer.deliveries.field(ways) | comparer.rest.field(rest)


def _element(node: Node) -> Element:
    """It takes the attributes out of the node, so those that stay there are reported as not imported."""
    names = [name for name in node.attributes if _is_plain(name) and name != "xmlns"]
    attributes = {name: clean(node.attributes.pop(name)) for name in names}
    children = [_element(child) for child in node.children if _is_plain(child.tag)]
    text = "" if children and not node.has_own_text else clean(node.content)
    return Element(tag=node.tag, text=text, attributes=attributes, children=[] if text else children)
