"""Joins words into phrases, and phrases into lines. A wide gap or an upright line ends a phrase."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from shopcrawl.extraction.pdf.rulings import Rulings
from shopcrawl.extraction.pdf.shapes import Line, Text

BULLET = "•"
_BULLETS = frozenset("•·▪●■►▶◆♦❖➢➤○◦□‣∙\ufffd")
_DASHES = frozenset("-–—_*")
_LEADER = re.compile(r"\.{4,}|…{2,}|_{4,}")
_FOOTNOTE = re.compile(r"[(\[]?\*?\d{1,2}(?:, ?\d)*[)\]]?,?|\*+\)?|[a-z]\)")
_RAISED = str.maketrans("0123456789-−o", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻°")
_BAND = 6


def phrases_of(words: list[Text], rulings: Rulings) -> list[Text]:
    bands: dict[int, list[list[Text]]] = defaultdict(list)
    for word in sorted((part for each in words for part in _without_leader(each)), key=lambda each: each.left):
        band, reach = int(word.base // _BAND), 1 + int(word.size // (2 * _BAND))
        near = (run for number in range(band - reach, band + reach + 1) for run in bands[number][-4:])
        fitting = [run for run in near if _follows(run, word, rulings)]
        if fitting:
            min(fitting, key=lambda run: abs(_main(run).base - word.base)).append(word)
        else:
            bands[band].append([word])
    phrases = (phrase(run) for runs in bands.values() for run in runs)
    return [each for each in phrases if each.text]


def phrase(words: Sequence[Text]) -> Text:
    main, text = _main(words), ""
    end = words[0].left
    for is_raised, group in groupby(
        words, lambda word: word.size < 0.9 * main.size and word.base < main.base - 0.15 * main.size
    ):
        part = ""
        for word in group:
            part += ("" if word.left - end < 0.12 * main.size else " ") + word.text
            end = word.right
        text += _raised(text, part.strip()) if is_raised and text else part
    if len(words) > 1 and _is_bullet(words[0], words[1]):
        text = f"{BULLET} {text[1:].lstrip()}"
    text = re.sub(r"(?: ?\.){4,}", "", text).strip()
    return Text(text, words[0].left, words[-1].right, main.base, main.size, main.bold, tuple(words))


def lines_of(texts: Iterable[Text]) -> list[Line]:
    lines: list[Line] = []
    for text in sorted(texts, key=lambda each: each.base):
        if lines and text.base - lines[-1][0].base < 0.35 * min(text.size, lines[-1][0].size):
            lines[-1].append(text)
        else:
            lines.append([text])
    return [sorted(line, key=lambda each: each.left) for line in lines]


def is_item(text: Text) -> bool:
    """Whether it opens an item of a list."""
    return text.text[0] == BULLET or (text.text[0] in _DASHES and text.text[1:2] == " " and text.text[2].isalpha())


def _is_bullet(mark: Text, word: Text) -> bool:
    """Before a number, a dash or an unknown sign may be a minus. Far from a word, it is a table's cell."""
    if mark.text in _BULLETS and mark.text != "\ufffd":
        return word.text not in _BULLETS
    is_near = 0.15 * word.size < word.left - mark.right < 1.8 * word.size
    return mark.text in ("\ufffd", "_", "-", "–") and is_near and word.text[:3].isalpha() and len(word.text) > 2


def _main(words: Sequence[Text]) -> Text:
    """The word that gives the phrase its size and line: not a bullet, an index or an exponent."""
    return max(words[:4], key=lambda word: (word.text not in _BULLETS, round(word.size), len(word.text)))


def _follows(run: list[Text], word: Text, rulings: Rulings) -> bool:
    last, main = run[-1], _main(run)
    gap, size, shift = word.left - last.right, max(main.size, word.size), abs(word.base - main.base)
    if gap < -0.4 * size or gap > 3 * size or shift > 0.55 * size:
        return False
    if gap > 0.1 * size and rulings.parts(last.right - 0.5, word.left + 0.5, main.y):
        return False
    if len(run) == 1 and _is_bullet(last, word):
        return True
    if shift > 0.25 * size:
        return gap < 0.35 * size and min(main.size, word.size) < 0.9 * size
    return gap < _widest_space(last, word) * size


def _widest_space(before: Text, after: Text) -> float:
    """In font sizes. Columns of numbers stand closer than the words of a justified line or a typewriter."""
    letter = (before.right - before.left) / len(before.text)
    is_typed = letter > 0.59 * before.size and abs(after.left - before.right - letter) < 0.02 * before.size
    return 0.5 if before.text[-1].isdigit() and after.text[0].isdigit() and not is_typed else 0.85


def _raised(before: str, text: str) -> str:
    """An exponent stays. A footnote's mark goes, or 230 with note 1 would be read as 2301."""
    is_power = re.search(r"(?:(?<![^\W\d_])[mcdk]?m|(?<![\d.,])10|\bin|\bft|/s|min)$", before)
    if text == "o" or (is_power and re.fullmatch(r"[-−]?\d+", text)):
        return text.translate(_RAISED)
    return "" if _FOOTNOTE.fullmatch(text) else f" {text}" if before[-1].isdigit() and text[0].isdigit() else text


def _without_leader(word: Text) -> list[Text]:
    """The dots that lead from a label to its value are a gap."""
    leader = _LEADER.search(word.text)
    if not leader:
        return [word]
    before, after, letter = word.text[: leader.start()], word.text[leader.end() :], 0.4 * word.size
    parts = (
        replace(word, text=before, right=word.left + letter * len(before)),
        replace(word, text=after, left=word.right - letter * len(after)),
    )
    return [part for part in parts if part.text]
