"""The texts that a page prints after the labels of codes and brands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.labels import label_end
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.products.identity.prints import remoteness
from shopcrawl.extraction.products.identity.witnesses import Witness
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.values import is_placeholder

SKU_LABELS = r"<<parameters.sku|sku_labels>>|<<code_stems*>>[a-z]*+\.? (?:[a-z]{2,3} )?<<product_stems*>>[a-z]*+"
GTIN_LABELS = "<<parameters.gtin|gtin_labels>>"
BRAND_LABELS = "<<parameters.brand|brand_labels>>"
MPN_LABELS = "<<variants.mpn>>"
_CODE = re.compile(r"[A-Za-z0-9][\w./+#-]{1,39}(?<![./#-])")
_GAP = re.compile(r"(?:\n:)? ?\n?#?")
_NEXT_FIELD = re.compile(r" ?[|•·;] ?|,? \w+:")
_MOST_LABELS = 30


@dataclass(frozen=True)
class Pair:
    label: str
    text: str
    start: int
    """Of the label."""
    node: Node
    """The element in which the text starts."""
    is_aside: bool

    def witness(self, page: Page, value: str, **features: float) -> Witness:
        if self.is_aside:
            return Witness(value, "aside_label", self.node, self.label)
        features["label_remote"] = remoteness(page, self.start)
        features["label_hidden"] = page.once(Subject).is_hidden(self.node)
        return Witness(value, "label", self.node, self.label, features)


def labelled(page: Page, labels: str) -> list[Pair]:
    """Nearest to the name first, and none from another product's tile. Get them with `page.once(labelled, labels)`."""
    subject, visible, pairs = page.once(Subject), page.visible, []
    found = islice(_labels(page, pattern(labels)), _MOST_LABELS)
    for label_start, end_of_words, start in sorted(found, key=lambda each: subject.distance(each[0])):
        node = visible.holder(start, start + 1)
        end = visible.line(start)[1]
        if start > node.start or visible.starts_run(start):
            end = min(end, node.end)
        if not page.once(Tiles).hold(node) and not _is_heading_row(page, label_start, end_of_words, start):
            text = _NEXT_FIELD.split(visible.between(start, min(end, start + 200)))[0]
            label = visible.between(label_start, end_of_words)
            pairs.append(Pair(label, text, label_start, node, subject.is_aside(node)))
    return pairs


def code_in(text: str) -> str | None:
    """The code that opens the text after a label. A short text in capitals is one code, spaces and all."""
    if len(text) <= 25 and text == text.upper() and re.fullmatch(r"\w[\w ./+-]+", text) and " - " not in text:
        code = text.rstrip(". ")
    else:
        code = found[0] if (found := _CODE.match(text)) else ""
    return code if (any(map(str.isdigit, code)) or code.isupper()) and not is_placeholder(code) else None


def _labels(page: Page, wanted: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
    """Where each label starts, where its words end, and where its value starts."""
    visible, done = page.visible, 0
    for start in page.once(_label_starts):
        if start < done or not (words := wanted.match(visible.folded, start)):
            continue
        done = words.end()
        after = label_end(visible, start, done + visible.text.startswith(".", done), of_code=True)
        if after and (gap := _GAP.match(visible.text, after)) and gap.end() < len(visible.text):
            yield start, done, gap.end()


def _label_starts(page: Page) -> list[int]:
    """Where a label of a code, barcode or brand may start. One search of the page serves them all."""
    starts = pattern(f"(?<![a-z])(?=[a-z])(?={SKU_LABELS}|{GTIN_LABELS}|{BRAND_LABELS}|{MPN_LABELS})")
    return [each.start() for each in starts.finditer(page.visible.folded, max(page.once(Subject).offset - 400, 0))]


def _is_heading_row(page: Page, start: int, end: int, value_start: int) -> bool:
    """Whether the line after a label is not its value, but the next column's heading, menu item or row."""
    visible = page.visible
    gap = visible.text[end:value_start]
    if "\n" not in gap:
        return False
    own, value = visible.holder(start, end), visible.holder(value_start, value_start + 1)
    pair = visible.holder(start, value_start + 1)
    in_dl = own.tag == "dt" or (own.parent is not None and own.parent.tag == "dt")
    if in_dl:
        return not any(each.tag == "dd" for each in islice(value.lineage(), 4))
    wide = pair.end - pair.start > 120 or visible.text.count("\n", pair.start, pair.end) > 2
    return (
        leads_away(own)
        or value.tag == "th"
        or (pair.tag in ("table", "tbody", "ul") and wide)
        or (wide and ":" not in gap)
    )
