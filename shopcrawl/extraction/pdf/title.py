"""Finds what names a PDF: the largest text of its first page. The title in its properties is often a file's name."""

import re

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.pdf.shapes import Text

_listed = WordLists("sheets", r"\w").listed
_CODE = re.compile(r"\b(?=[\w./-]*\d)[A-Z][\w./-]{2,}|\b[A-Z]{2,} \d{2,}|\b\d+[A-Z]+-?\d\w+")
_LONGEST = 120
_MOST_BLOCKS = 40


def find_title(texts: list[Text], body_size: float, declared: str) -> list[Text]:
    """The texts of the name. A model's code that is printed apart from it is added."""
    blocks = [block for block in _blocks(texts) if _may_name(text_of(block))]
    if not blocks:
        return []
    top, bottom = min(each.base for each in texts), max(each.base for each in texts) + 1

    def fitness(block: list[Text]) -> float:
        text = text_of(block)
        is_declared = len(text) > 3 and fold(text) in fold(declared)
        depth = (block[0].base - top) / (bottom - top)
        return block[0].size * (1 + 0.25 * bool(_CODE.search(text)) + 0.1 * is_declared - 0.3 * depth)

    best = max(blocks, key=fitness)
    if _CODE.search(text_of(best)):
        return best
    coded = (each for each in blocks if _CODE.search(text_of(each)) and text_of(each).count(" ") < 5)
    large = [each for each in coded if each[0].size >= max(1.15 * body_size, 0.4 * best[0].size)]
    near = [each for each in large if each[0].base < max(best[-1].base + 4 * best[0].size, top + 0.2 * (bottom - top))]
    if not near and " " not in text_of(best):  # One word is often the maker's logo.
        near = [
            each for each in blocks if each is not best and each[0].size >= max(1.3 * body_size, 0.5 * best[0].size)
        ]
    return best + max(near, key=fitness, default=[])


def text_of(texts: list[Text]) -> str:
    return " ".join(each.text for each in texts)


def _blocks(texts: list[Text]) -> list[list[Text]]:
    """The largest texts, with the lines of a wrapped heading together."""
    largest = sorted(texts, key=lambda each: (-round(each.size), each.base))[:_MOST_BLOCKS]
    blocks: list[list[Text]] = []
    for text in sorted(
        (each for each in largest if not _is_generic(each.text)), key=lambda each: (each.base, each.left)
    ):
        block = next((each for each in blocks if len(each) < 3 and _wraps(each[-1], text)), None)
        if block and len(text_of([*block, text])) <= _LONGEST:
            block.append(text)
        else:
            blocks.append([text])
    return blocks


def _wraps(above: Text, below: Text) -> bool:
    is_under = below.left < above.right + 2 * above.size and above.left < below.right
    return is_under and abs(above.size - below.size) < 0.1 * above.size and below.base - above.base < 1.6 * above.size


def _is_generic(text: str) -> bool:
    """Whether it only says "Datasheet" or "Technical data"."""
    rest = _listed("datasheets", "sections", "specs.headings").sub("", fold(text))
    return rest != fold(text) and not any(map(str.isalnum, rest))


def _may_name(text: str) -> bool:
    has_name = sum(map(str.isalpha, text)) >= 2 or sum(map(str.isdigit, text)) >= 3
    return has_name and len(text) <= _LONGEST and not re.search(r"www\.|://|@|\ufffd", text.lower())
