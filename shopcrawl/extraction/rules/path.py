"""The path through the tree from a label to its value, and how far one such path is from another.

`b < th < tr +1 > td > a` reads: from the label's b up through th to the common ancestor tr, one sibling on, down
through td to a. Text that stands directly in the ancestor is the step `text`. A value in the label's column of a later
row has the step `td[=]`. A label inside a sentence has the path `text +1` or `text -1`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node

TEXT = "text"
SAME_COLUMN = "[=]"
_NAME = r"[\w:.-]+"
_NOTATION = re.compile(rf"((?:{_NAME} < )*)({_NAME}) ([+-][1-9]\d*)((?: > {_NAME}(?:\[=\])?)*)")

_WRAPPERS = frozenset({"span", "b", "strong", "i", "em", "font", "small", "u", "div", "p", "label", "a", "bdi", TEXT})
_STRUCTURE = frozenset({"tr", "li", "ul", "ol", "table", "tbody", "thead", "dl", "nav", "option", "button"})
_CELLS = frozenset({"td", "th", "dt", "dd"})
WRAPPER_COST, RENAME_COST, OTHER_COST, STRUCTURE_COST = 0.01, 0.02, 0.06, 0.25


@dataclass(frozen=True)
class Path:
    up: tuple[str, ...]
    top: str
    distance: int
    down: tuple[str, ...]

    def __str__(self) -> str:
        return " > ".join([f"{' < '.join([*self.up, self.top])} {self.distance:+}", *self.down])

    @property
    def is_prose(self) -> bool:
        return self.top == TEXT

    @property
    def is_column(self) -> bool:
        return any(step.endswith(SAME_COLUMN) for step in self.down)


def parse_path(notation: str) -> Path:
    match = _NOTATION.fullmatch(" ".join(re.sub("([<>])", r" \1 ", notation.lower()).split()))
    if not match:
        raise ValueError(message("rule.bad_path", "'{text}' is not a path such as 'th < tr +1 > td'", text=notation))
    up, top, distance, down = match.groups()
    return Path(tuple(up.split()[::2]), top, int(distance), tuple(down.split()[1::2]))


def common_ancestor(one: Node, other: Node) -> Node:
    while one is not other:
        one, other = (one.parent or one, other) if one.depth >= other.depth else (one, other.parent or other)
    return one


def trace(label: Node, value: Node, distance: int, *, column: Node | None = None) -> Path:
    top = common_ancestor(label, value)
    up = [node.tag for node in _below(top, label)]
    down = [node.tag + SAME_COLUMN * (node is column) for node in reversed(_below(top, value))]
    return Path(tuple(up or [TEXT]), top.tag, distance, tuple(down or [TEXT]))


@lru_cache(maxsize=4096)
def deviation(learned: Path, found: Path) -> float:
    """What the found path costs in relevance: nothing for an exact walk."""
    # Markup inside the value's cell varies from product to product, so it weighs less than the way to the cell.
    inside = min(_edit_cost(learned.down[1:], found.down[1:]), 2 * WRAPPER_COST)
    way = _edit_cost(learned.up, found.up) + _swap_cost(learned.top, found.top)
    # Redesigns add wrappers; a walk that is much shorter has more likely stopped at something else.
    way += OTHER_COST * max(len(learned.up) - len(found.up) - 2, 0)
    return way + _edit_cost(learned.down[:1], found.down[:1]) + inside


def _below(top: Node, node: Node) -> list[Node]:
    return [each for each, _ in zip(node.lineage(), range(node.depth - top.depth), strict=False)]


def _edit_cost(learned: tuple[str, ...], found: tuple[str, ...]) -> float:
    costs = [0.0]
    for tag in found:
        costs.append(costs[-1] + _level_cost(tag))
    for wanted in learned:
        previous, costs = costs, [costs[0] + _level_cost(wanted)]
        for number, tag in enumerate(found):
            dropped, added = previous[number + 1] + _level_cost(wanted), costs[-1] + _level_cost(tag)
            costs.append(min(previous[number] + _swap_cost(wanted, tag), dropped, added))
    return costs[-1]


def _level_cost(tag: str) -> float:
    """The cost of a level that only one of the paths has."""
    if tag in _WRAPPERS:
        return WRAPPER_COST
    return STRUCTURE_COST if tag in _STRUCTURE else OTHER_COST


def _swap_cost(one: str, other: str) -> float:
    pair = {one.removesuffix(SAME_COLUMN), other.removesuffix(SAME_COLUMN)}
    if len(pair) == 1:
        return 0.0
    return RENAME_COST if "div" in pair or pair <= _WRAPPERS | _CELLS else OTHER_COST
