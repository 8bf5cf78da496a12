"""Writes a PDF's pages as HTML: headings, paragraphs and tables, with all text escaped."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import groupby, pairwise

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.pdf.blocks import Table, blocks_of
from shopcrawl.extraction.pdf.envelope import RULED_ATTRIBUTE, UNSURE_ATTRIBUTE, document
from shopcrawl.extraction.pdf.grid import Placed, place
from shopcrawl.extraction.pdf.phrases import is_item, phrases_of
from shopcrawl.extraction.pdf.regions import regions_of
from shopcrawl.extraction.pdf.rulings import Rulings
from shopcrawl.extraction.pdf.shapes import Line, Sheet, Text
from shopcrawl.extraction.pdf.title import find_title, text_of

_LONGEST_HEADING = 80
_pattern = WordLists("sheets", r"\w").pattern
_OTHER_THING = "<<extras|specs.parts>>|<<page.packaging|page.extras*>>"
_PROPERTY = "<<specs.common_labels|specs.generic>>"
"""With one of these, a label such as "Battery weight" is a row's."""


def write_html(declared_title: str, sheets: list[Sheet]) -> str:
    title, pages = "", []
    for sheet in sheets:
        rulings = Rulings(sheet.level, sheet.upright)
        texts = phrases_of(sheet.words, rulings)
        rulings.drop_underlines(texts)
        size, parts = _body_size(texts), []
        if not title and (named := find_title(texts, size, declared_title)):
            title = text_of(named)
            parts.append(f"<h1>{escape(title)}</h1>")
            # A name in the size of the text may be a table's cell, which must stay in its place.
            texts = [text for text in texts if text not in named or text.size < 1.3 * size]
        for region in regions_of(texts, rulings):
            parts += _region(blocks_of(region, rulings), size)
        pages.append("\n".join(parts))
    return document(title, pages)


def _body_size(texts: list[Text]) -> float:
    letters: Counter[float] = Counter()
    for text in texts:
        letters[round(text.size, 1)] += len(text.text)
    return max(letters, key=letters.__getitem__, default=10)


def _region(blocks: list[Table | Line], size: float) -> Iterator[str]:
    for _, group in groupby(blocks, type):
        run = list(group)
        yield from (_table(each) for each in run if isinstance(each, Table))
        if lines := [each for each in run if isinstance(each, list)]:
            before_table = run[-1] is not blocks[-1]
            yield f"<div>{''.join(_paragraphs(lines, size, before_table))}</div>".replace("<div></div>", "")


def _paragraphs(lines: list[Line], size: float, before_table: bool) -> Iterator[str]:
    """Headings stand outside the boxes of text, so that they also head the tables that follow."""
    edge = max(line[-1].right for line in lines)
    paragraphs: list[list[Text]] = []
    for line in lines:
        if paragraphs and len(line) == 1 and _wraps(paragraphs[-1], line[0], edge):
            paragraphs[-1].append(line[0])
        else:
            paragraphs += [[text] for text in line]
    if _are_stacked(paragraphs):
        tagged = (("dt" if texts[0].bold else "dd", escape(text_of(texts))) for texts in paragraphs)
        yield "<dl>{}</dl>".format("".join(f"<{tag}>{text}</{tag}>" for tag, text in tagged))
        return
    for texts in paragraphs:
        first, text = texts[0], text_of(texts)
        leads = before_table and texts is paragraphs[-1] and text.count(" ") < 5 and first.size > 0.95 * size
        stands_out = first.size > 1.15 * size or first.bold or leads
        is_heading = _heads_other_thing(texts, size) if ": " in text else stands_out
        if is_heading and len(text) <= _LONGEST_HEADING and not is_item(first):
            tag = "h2" if first.size > 1.15 * size else "h3"
            yield f"</div><{tag}>{escape(text)}</{tag}><div>"
        else:
            yield f"<p>{escape(text)}</p>"


def _heads_other_thing(texts: list[Text], size: float) -> bool:
    """Whether a line such as "Accessories: guide rail" is set off as a whole, and so is a heading and no row."""
    label = fold(text_of(texts).partition(": ")[0])
    is_set_off = all(word.bold or word.size > 1.15 * size for text in texts for word in text.words)
    return is_set_off and bool(_pattern(_OTHER_THING).search(label)) and not _pattern(_PROPERTY).search(label)


def _are_stacked(paragraphs: list[list[Text]]) -> bool:
    """Whether short bold labels take turns with their values."""
    labels = [above for above, below in pairwise(paragraphs) if above[0].bold and not below[0].bold]
    return len(labels) >= max(3, 0.4 * len(paragraphs)) and all(text_of(each).count(" ") < 5 for each in labels)


def _wraps(paragraph: list[Text], text: Text, edge: float) -> bool:
    """Whether a line goes on with the paragraph: it is indented under an item, or its first word did not fit above."""
    first, above = paragraph[0], paragraph[-1]
    if is_item(text) or abs(text.size - above.size) > 0.5 or not 0 < text.base - above.base < 1.6 * text.size:
        return False
    if above.bold and not text.bold and above.text.count(" ") < 5 and ": " not in above.text:
        return False  # A heading or a label.
    if (is_item(first) or ": " in first.text) and first.left + 2 < text.left < first.right and ": " not in text.text:
        return True
    is_full = above.right + text.words[0].right - text.left + text.size > edge
    return is_full and ": " not in text.text and (text.text[0].islower() or above.text[-1] in ",-")


def _table(table: Table) -> str:
    rows, width = place(table.rows, table.columns), len(table.columns)
    written = []
    for number, row in enumerate(rows):
        if _is_section(row, width):
            written.append(f'<tr><th colspan="{width}">{escape(" ".join(row[0].cell.lines))}</th></tr>')
            continue
        cells, free = [], 0
        for each in row:
            cells += ["<td></td>"] * (each.first - free)
            free = each.last + 1
            if not (number and each in rows[number - 1] and not _is_section(rows[number - 1], width)):
                ends = (n for n in range(number, len(rows)) if each not in rows[n] or _is_section(rows[n], width))
                cells.append(_cell(each, next(ends, len(rows)) - number))
        written.append(f"<tr>{''.join(cells)}{'<td></td>' * (width - free)}</tr>")
    return "<table>\n{}\n</table>".format("\n".join(written))


def _is_section(row: list[Placed], width: int) -> bool:
    return len(row) == 1 and (row[0].first == 0 or (row[0].cell.texts[0].bold and width > 2))


def _cell(placed: Placed, height: int) -> str:
    spans = {"colspan": placed.last - placed.first + 1, "rowspan": height}
    attributes = "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
    attributes += "" if placed.is_sure else f" {UNSURE_ATTRIBUTE}"
    attributes += f" {RULED_ATTRIBUTE}" if placed.cell.is_walled else ""
    return f"<td{attributes}>{'<br>'.join(map(escape, placed.cell.lines))}</td>"
