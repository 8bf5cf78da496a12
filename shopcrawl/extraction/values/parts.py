"""Cuts a row that holds many values into its entries, and those into parts with the words that qualify them.

With stand - Width: 61 cm - Weight: 7 kg; No stand - Weight: 5 kg     5 ms (fast), 8 ms (normal)
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.values.quantities import Quantity, find_quantities
from shopcrawl.extraction.values.vocabulary import LETTER

_LONGEST = 2_000
BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\))*+[)\]]")
_BETWEEN_ENTRIES = re.compile(r"[;¦|•·\n]|,(?![0-9])|(?<![0-9]),| / |,(?=[0-9]{1,2} ?[x×] ?[^\W\d_])")
_BETWEEN_FIELDS = re.compile(r" [-–] (?![0-9])")
_WORD = re.compile(rf"(?<!\w){LETTER}{{2,}}(?!\w)")


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    """As printed: one quantity, or an entry of a list."""
    words: tuple[str, ...] = ()
    """Those that tell it from the other parts, folded: its heading, its own label, and what follows it."""
    label: str = ""
    """What stands before its colon."""
    heading: str = ""
    """What opens its entry, and holds for all the fields there."""
    lead: str = ""
    """What is printed before a quantity, with or without a colon."""
    remark: str = ""
    """What is printed after a quantity."""


def entries_of(text: str) -> list[str]:
    """The entries of a list. A mark in brackets or in a number parts nothing."""
    return _split(text, _BETWEEN_ENTRIES)


@lru_cache(maxsize=20_000)
def parts_of(text: str, lang: str | None = None) -> tuple[Part, ...]:
    """In the order printed. A text with one value and no other word is its own only part."""
    if len(text) > _LONGEST:
        return ()
    return tuple(part for entry in entries_of(text) for part in _entry_parts(entry, lang))


def _split(text: str, marks: re.Pattern[str]) -> list[str]:
    cuts = [found.span() for found in marks.finditer(_without_brackets(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [piece for start, end in zip(starts, ends, strict=True) if (piece := text[start:end].strip())]


def _without_brackets(text: str) -> str:
    return BRACKETS.sub(lambda found: "\0" * len(found[0]), text)


def _entry_parts(entry: str, lang: str | None) -> Iterator[Part]:
    fields = [(field, _measures(field, lang)) for field in _split(entry, _BETWEEN_FIELDS)]
    labelled = [_label_of(field) for field, _ in fields]
    # With no labels, a field of words qualifies the whole entry, wherever it stands: 61 x 24 cm - with stand.
    heading = "" if any(labelled) else " ".join(field for field, measures in fields if not measures)
    for number, (field, measures) in enumerate(fields):
        label, opens_next = labelled[number], any(labelled[number + 1 : number + 2])
        if not measures:
            if opens_next and not label:
                heading = field
            else:
                above = heading if any(labelled) else ""
                yield Part(field.partition(":")[2].strip() if label else field, _words(above, label), label, above)
            continue
        # Where the mark between two entries was lost, the next heading follows the value: 7 kg No stand - Width: …
        tail = field[measures[-1].end :].strip()
        following = tail if label and opens_next and tail[:1].isupper() else ""
        yield from _field_parts(field.removesuffix(following), measures, label, heading)
        heading = following or heading


def _field_parts(field: str, measures: list[Quantity], label: str, heading: str) -> Iterator[Part]:
    """Words between two quantities lead to the second, except a bracket that closes before it."""
    done = 0
    for each, after in zip(measures, [*measures[1:], None], strict=True):
        rest = field[each.end : after.start if after else None]
        end = each.end + (max(rest.rfind(")"), rest.rfind("]")) + 1 if after else len(rest))
        lead, remark = field[done : each.start].strip(" :"), field[each.end : end].strip()
        words = _words(heading, lead, remark)
        yield Part(field[each.start : each.end], words, label if not done else "", heading, lead, remark)
        done = end


def _measures(field: str, lang: str | None) -> list[Quantity]:
    """A bare number among words is mostly of a name, as in USB 3.2, and the x of `2x HDMI` is no unit."""
    if not any(map(str.isdigit, field)):
        return []
    value = field.partition(":")[2] if _label_of(field) else field
    alone = BRACKETS.sub("", value).strip()
    return [
        each
        for each in find_quantities(field, lang)
        if each.dimension not in (None, "factor")
        or each.form == "dimensions"
        or field[each.start : each.end] == alone
        or ":" in field[each.start : each.end]
    ]


def _label_of(field: str) -> str:
    colon = re.search(r"(?<![0-9]):|:(?![0-9])", _without_brackets(field))
    return field[: colon.start()].strip() if colon else ""


def _words(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_WORD.findall(fold(" ".join(texts)))))
