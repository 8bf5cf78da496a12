"""The heads of a table's columns, which label its cells."""

import re
from itertools import islice

from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Node, Page

LONGEST_LABEL = 25
_CELL_STEPS = 4


def head_of(transcript: Transcript, node: Node) -> Span | None:
    """The head over the cell that the node is, or is in."""
    cell = next((each for each in islice(node.lineage(), _CELL_STEPS) if each.tag == "td"), None)
    table = next((each for each in cell.lineage() if each.tag == "table"), None) if cell else None
    if not (cell and cell.parent and table):
        return None
    known = transcript.page.once(_known_heads)
    if table not in known:
        first = next((each for each in table.subtree() if each.tag == "tr"), table)
        spans = [transcript.span(each) for each in first.children]
        labels = all(span.size < LONGEST_LABEL and not re.search(r"\d", transcript.of(span)) for span in spans)
        # In a table of labels and values, the first row is one more of them.
        known[table] = spans if labels and len({each.tag for each in first.children}) == 1 else []
    return known[table][cell.index] if len(known[table]) == len(cell.parent.children) else None


def _known_heads(_: Page) -> dict[Node, list[Span]]:
    return {}
