"""Where a page prints a value, and what labels it there."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page, VisibleText
from shopcrawl.extraction.page.cells import header_of, siblings
from shopcrawl.extraction.page.labels import Label, bare_label, find_labels
from shopcrawl.extraction.products.amounts import printed_amounts
from shopcrawl.extraction.rules.example import example_of
from shopcrawl.extraction.values import find_prices, parse_amount

Span = tuple[int, int]
_LONGEST_LABEL = 70
MOST_OCCURRENCES = 200
_INLINE_LABEL = re.compile(r"(?:^|[,;|•·*] | [-–/] |\. )([^,;|•·*:]*[^\W\d][^,;|•·*:]*):(?=\s|$|\D)")


def occurrences(visible: VisibleText, value: str) -> list[Span]:
    """Where the page prints a value, however spaced. Case and diacritics are ignored only if that finds none."""
    letters = "".join(value.split())
    for haystack, needle in ((visible.text, letters), (visible.folded, fold(letters))):
        found = re.finditer(r"\s?".join(map(re.escape, needle)), haystack)
        whole = (
            match.span() for match in found if _is_edge(visible, match.start()) and _is_edge(visible, match.end(), True)
        )
        if spans := list(islice(whole, MOST_OCCURRENCES)):
            return spans
    return []


def all_labels(page: Page, text: str) -> list[Label]:
    """Get them with `page.once`."""
    return list(find_labels(page, text))


def printed_price(page: Page, typed: str) -> str:
    """People type 4990 for `4 990,- Kč`, and a rule must be taught all of it."""
    whole = [each.amount for each in find_prices(typed, page.language) if each.end - each.start == len(typed.strip())]
    amount = whole[0] if whole else parse_amount(typed, page.language)
    same = (price for price in page.once(printed_amounts) if price.amount == amount and price.sign)
    texts = [page.visible.between(price.start, price.end) for price in same]
    exact = (text for text in texts if text.replace(" ", "") == "".join(typed.split()))
    return next(exact, texts[0] if texts else typed)


def _is_edge(visible: VisibleText, offset: int, closing: bool = False) -> bool:
    """Whether an offset is outside any word or number: 2 kg is not in 1,2 kg. A unit may touch its number."""
    before, after = visible.text[max(offset - 2, 0) : offset], visible.text[offset : offset + 2]
    if re.search(r"\d[.,]?\|\d|\d\|[.,]\d", f"{before}|{after}"):
        return False
    joined = before[-1:].isalnum() and after[:1].isalnum()
    return not joined or visible.starts_run(offset) or (closing and before[-1].isdigit())


def nearest_texts(visible: VisibleText, value: str, count: int = 3) -> list[str]:
    """The texts on the page that are most like a value that it lacks."""
    size, texts = len(value.split()), set()
    for line in visible.text.split("\n"):
        words = line.split()
        texts |= {" ".join(words[start : start + more]) for more in (size, size + 1) for start in range(len(words))}
    matcher = SequenceMatcher(b=fold(value), autojunk=False)
    scores = {}
    for text in sorted(texts):
        matcher.set_seq1(fold(text))
        if matcher.real_quick_ratio() >= 0.5 and matcher.quick_ratio() >= 0.5:
            scores[text] = matcher.ratio()
    return [text for text in sorted(scores, key=lambda text: -scores[text])[:count] if scores[text] >= 0.4]


def label_guesses(page: Page, span: Span) -> Iterator[tuple[str, bool]]:
    """Texts that may label a value, nearest first, each with whether its markup says that it is a label."""
    visible = page.visible
    line_start = visible.line(span[0])[0]
    lead = visible.text[max(line_start, span[0] - 300) : span[0]]
    if inline := _INLINE_LABEL.findall(lead + " "):
        yield from _usable(inline[-1], True)
    for node in islice(visible.holder(*span).lineage(), 8):
        if cells := [cell for cell in islice(siblings(visible, node, -1), 12) if not cell.is_empty]:
            if node.tag != "td" and header_of(page, node):
                yield from _usable(visible.of(cells[-1]), True)
            yield from _beside(visible, node, cells)
        elif (after := next(siblings(visible, node, 1), None)) and not after.is_empty:
            yield from _usable(visible.of(after), after.tag in ("dt", "th"))
        yield from _above(visible, node)
        if cells or node.end - node.start > 20 * (span[1] - span[0]) + 200:
            break
    if line_start and line_start == span[0]:
        previous = visible.between(*visible.line(line_start - 1))
        yield from _usable(previous, previous.endswith(":"))


def _beside(visible: VisibleText, node: Node, cells: list[Node]) -> Iterator[tuple[str, bool]]:
    """`cells` stand before the node, nearest first."""
    if node.tag == "td" and len(cells) > 1 and node.parent and not _alternates(node.parent):
        yield from _usable(visible.of(cells[-1]), True)
    if node.tag == "dd":
        yield from _usable(next((visible.of(cell) for cell in cells if cell.tag == "dt"), ""), True)
    nearest = cells[0]
    first_line = visible.between(nearest.start, min(nearest.end, visible.line(nearest.start)[1]))
    for text in dict.fromkeys([first_line, visible.of(visible.holder(nearest.start, nearest.start + 1))]):
        yield from _usable(text, text.endswith(":") or _is_label_cell(visible, nearest, node))


def _alternates(row: Node) -> bool:
    """Whether a row runs label, value, label, value, and not one label with several columns of values."""
    body = row.parent or row
    top = body.children[0].children
    headed = body.children[0] is not row and bool(top) and (top[0].is_empty or top[-1].tag == "th")
    under_thead = body.tag == "tbody" and body.index > 0
    return len(row.children) % 2 == 0 and not headed and not under_thead


def _is_label_cell(visible: VisibleText, cell: Node, value: Node) -> bool:
    if cell.tag in ("th", "dt", "td"):
        return True
    if (
        cell.tag == value.tag == "li"
        or value.tag == "h1"
        or cell.parent is None
        or visible.holder(cell.start, cell.end).tag == "a"
    ):
        return False
    if re.search(r"label|name|title|key|term", cell.get("class"), re.IGNORECASE) and cell.tag[0] != "h":
        return True
    # In a grid, the neighbouring rows or pairs are built the same way.
    row = next((each for each in cell.parent.lineage() if each.parent and len(each.parent.children) > 1), cell.parent)
    twins = (each for direction in (-1, 1) for each in islice(siblings(visible, row, direction), 2))
    pair = cell.parent.start == cell.start and cell.parent.end == value.end
    if pair and any(_structure(each) == _structure(row) for each in twins):
        return True
    repeats = [
        each
        for each in cell.parent.children[max(cell.index - 2, 0) : cell.index + 3 : 2]
        if _structure(each) == _structure(cell)
    ]
    return len(repeats) > 1 and _structure(cell) != _structure(value) and len(cell.parent.children) >= 4


def _structure(node: Node) -> tuple[str, ...]:
    """Equal for like rows. It takes the cells' classes, since the rows' own alternate to make stripes."""
    parts = node.children[:2] if len(node.children) > 1 else [node]
    return (node.tag, *(f"{part.tag}.{part.get('class').partition(' ')[0]}" for part in parts))


def _above(visible: VisibleText, cell: Node) -> Iterator[tuple[str, bool]]:
    """The head of the column, in a table whose first row holds the labels."""
    row = cell.parent
    if cell.tag == "td" and row and row.parent:
        body = row.parent
        earlier = body.children[: row.index] or (body.parent or body).children[0].children
        over = earlier[-1] if earlier else row
        if (
            over is not row
            and len(over.children) == len(row.children)
            and all(each.tag == "th" for each in over.children)
        ):
            yield from _usable(visible.of(over.children[cell.index]), True)


def _usable(text: str, marked: bool) -> Iterator[tuple[str, bool]]:
    label = bare_label(text)
    wordy = len(label) <= _LONGEST_LABEL and sum(map(str.isalpha, label)) > sum(map(str.isdigit, label))
    if wordy and not find_prices(label, None) and not example_of(label, None).quantity:
        yield label, marked
