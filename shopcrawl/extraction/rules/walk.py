"""From a label to the text of its value."""

import re
from dataclasses import dataclass
from itertools import islice, takewhile

from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node, Page, VisibleText
from shopcrawl.extraction.page.cells import siblings
from shopcrawl.extraction.page.labels import Label
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.path import Path, deviation, trace
from shopcrawl.extraction.rules.spot import Spot

_NEXT_PAIR = re.compile(r"(?:[,;|•·*.]| [-–/]) [^\W\d][^,;|•·*:\n]{0,30}:(?= |$)")
_PAIR = re.compile(r"[^:\n]{1,60}:\s")


@dataclass(frozen=True)
class Reach:
    """The text that one walk arrives at."""

    start: int
    end: int
    path: Path
    cell: Node | None = None
    """None for a value on the label's own line."""


def walk(page: Page, label: Label, learned: Path | None) -> tuple[Spot, Reach] | None:
    """The value of one label. With no learned path, it is whatever follows the label."""
    visible = page.visible
    if learned and learned.is_column:
        reach = below(visible, label)
    elif not (reach := _exact(visible, label, learned) if learned else None):
        distance = learned.distance if learned else 1
        reach = (on_line(visible, label) if distance > 0 else None) or beside(visible, label, distance)
    if reach is None:
        return None
    spot = Spot(reach.start, reach.end, label=label.text, label_start=label.start)
    spot = spot.weighed(1 if label.exact else 0.97, notes.LABEL_UNIT_DIFFERS)
    if learned:
        detour = message("rule.other_path", "It is placed differently from the example.")
        spot = spot.weighed(1 - deviation(learned, reach.path), detour)
        spot = spot.weighed(0.8 if reach.path.distance != learned.distance else 1, notes.FEWER_CELLS)
    if reach.cell and not reach.path.is_column and _is_other_label(visible, label, reach.cell, learned):
        spot = spot.weighed(0.3, notes.LOOKS_LIKE_LABEL)
    return spot, reach


def on_line(visible: VisibleText, label: Label) -> Reach | None:
    """The rest of the label's line, up to the next label."""
    start, end = label.after, visible.line(label.start)[1]
    if start >= end:
        return None
    if pair := _NEXT_PAIR.search(visible.text, start, min(end, start + 2000)):
        end = pair.start()
    twins = (each for each in islice(siblings(visible, label.node, 1), 4) if _looks_like(each, label.node))
    end = min([end, *(twin.start for twin in twins if twin.start >= start and _ends_in_colon(visible, twin))])
    # A box that holds the label and a value ends the pair, where another pair follows on the line.
    box = visible.holder(label.start, start + 1)
    if box.start == label.start and box.end < end and _PAIR.match(visible.text, box.end, end):
        end = box.end
    end = start + len(visible.text[start:end].rstrip(" ,;|"))
    return Reach(start, end, trace(label.node, visible.holder(start, end), 1))


def beside(visible: VisibleText, label: Label, distance: int) -> Reach | None:
    """The cell `distance` siblings away, on the lowest level where the label's element has siblings."""
    direction = 1 if distance > 0 else -1
    for node in label.node.lineage():
        if direction > 0 and node.end > label.after:
            return _next_line(visible, label, node)
        if direction < 0 and node.start < visible.line(label.start)[0]:
            return None
        cells = list(islice(siblings(visible, node, direction), abs(distance)))
        cells = [cell for cell in cells if cell.is_empty or not label.start <= cell.start < label.after]
        if cells and not _is_decoration(node, cells[-1]):
            return _reach(visible, label, cells[-1], direction * len(cells))
    return None


def below(visible: VisibleText, label: Label) -> Reach | None:
    """The cell under the label, in a table whose first row holds the labels."""
    line_start = visible.line(label.start)[0]
    own = list(takewhile(lambda node: line_start <= node.start and node.end <= label.after, label.node.lineage()))
    row = own[-1].parent if own else None
    if row is None or len(row.children) < 2:
        return None
    under = next(siblings(visible, row, 1), None)
    if under is None and row.parent and (body := next(siblings(visible, row.parent, 1), None)):
        under = next(iter(body.children), None)
    if under is None or len(under.children) != len(row.children):
        return None
    cell = under.children[own[-1].index]
    return Reach(cell.start, cell.end, trace(label.node, cell, 1, column=cell), cell)


def across(visible: VisibleText, label: Label, levels: int, distance: int) -> Reach | None:
    """The cell `distance` siblings away from the label's ancestor that is `levels - 1` levels up."""
    node = next(islice(label.node.lineage(), levels - 1, None), None)
    cells = list(islice(siblings(visible, node, 1 if distance > 0 else -1), abs(distance))) if node else []
    return _reach(visible, label, cells[-1], distance) if len(cells) == abs(distance) else None


def _exact(visible: VisibleText, label: Label, learned: Path) -> Reach | None:
    """Follows the learned path if the page has all its tags, even where the label's cell holds more than the label."""
    tags = tuple(node.tag for node in islice(label.node.lineage(), len(learned.up) + 1))
    if tags != (*learned.up, learned.top) or on_line(visible, label):
        return None
    reach = across(visible, label, len(learned.up), learned.distance)
    nearer = beside(visible, label, learned.distance)
    if not reach or reach.path.down[:1] != learned.down[:1]:
        return None
    # In nested divs the tags say little: a cell that is nearer and as much like the value wins.
    return None if nearer and nearer.path.down[:1] == learned.down[:1] and nearer.start < nearer.end else reach


def _reach(visible: VisibleText, label: Label, cell: Node, distance: int) -> Reach:
    more = takewhile(lambda node: node.tag == "dd", siblings(visible, cell, 1)) if cell.tag == "dd" else ()
    end = max([cell.end, *(node.end for node in more if not node.is_empty)])
    start = cell.start + len(re.match(r"(?::\s?)?", visible.text[cell.start : cell.start + 2])[0])  # type: ignore[index]
    value = cell if cell.is_empty else max(cell, visible.holder(cell.start, cell.end), key=lambda node: node.depth)
    return Reach(start, end, trace(label.node, value, distance), cell)


def _next_line(visible: VisibleText, label: Label, box: Node) -> Reach:
    """The value is loose text in the box that holds the label: `<p><b>Label</b><br>value</p>`."""
    start, end = visible.line(label.after + 1)
    value = visible.holder(start, end)
    if value.depth > box.depth:
        cell = next(node for node in value.lineage() if node.parent is box)
        return _reach(visible, label, cell, 1)
    is_pair = _PAIR.match(visible.text, start, end) or visible.text[end - 1] == ":"
    return Reach(start, start if is_pair else end, trace(label.node, value, 1))


def _is_decoration(node: Node, sibling: Node) -> bool:
    """An empty element inside the label's own cell, such as an icon."""
    return sibling.is_empty and node.parent is not None and node.parent.tag in ("th", "td", "dt", "label")


def _looks_like(node: Node, other: Node) -> bool:
    return node.tag == other.tag and node.get("class") == other.get("class")


def _ends_in_colon(visible: VisibleText, node: Node) -> bool:
    return ":" in visible.text[node.end - 1 : node.end + 1]


def _is_other_label(visible: VisibleText, label: Label, cell: Node, learned: Path | None) -> bool:
    """Where a value is missing, the walk arrives at the next label or the next row."""
    expected = learned.down[0] if learned and learned.down else "td"
    if cell.tag in ("dt", "th") and expected not in ("dt", "th"):
        return True
    if _is_row(visible, cell) or visible.text[cell.end - 1 : cell.end] == ":":
        return True
    own = next((node for node in label.node.lineage() if node.parent is cell.parent), label.node)
    if not _looks_like(cell, own) or cell.tag in ("td", "th"):
        return False
    if ":" in visible.text[label.end : label.after] and _PAIR.match(visible.text, cell.start, cell.end):
        return True
    if cell.tag in ("li", "tr"):
        return expected != cell.tag
    return bool(cell.get("class")) and not _alike_throughout(cell)


def _alike_throughout(cell: Node) -> bool:
    """Whether the cell's neighbours all look like it, as in a grid that styles labels and values the same."""
    around = cell.parent.children[max(cell.index - 3, 0) : cell.index + 4] if cell.parent else []
    return all(_looks_like(cell, each) for each in around)


def _is_row(visible: VisibleText, cell: Node) -> bool:
    """A pair of cells with another such pair after it: the label was a section's heading."""
    following = next(siblings(visible, cell, 1), None)
    pairs = [[child.tag for child in each.children if child.is_block] for each in (cell, following) if each]
    return len(pairs) == 2 and len(pairs[0]) == 2 and pairs[0] == pairs[1] and "br" not in pairs[0]
