"""Where an element stands in its site's template."""

import re
from itertools import islice

from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page.text import Node

_LEVELS = 3
_MOST_CLASSES = 2
_NUMBERED = re.compile(r"\S*[0-9]\S*")


def place_of(node: Node) -> str:
    """The tags and first classes down to a node, as `div.buy>p.price>b`. Classes with numbers change between pages."""
    steps = [each.tag + _lasting(each.get("class")) for each in islice(node.lineage(), _LEVELS)]
    return ">".join(reversed(steps))


@remembered
def _lasting(classes: str) -> str:
    return "".join(f".{name}" for name in _NUMBERED.sub("", classes).split()[:_MOST_CLASSES])
