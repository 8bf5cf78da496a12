"""Brackets. A remark in them, such as `(registration within 60 days)`, never gives the value in place of the rest."""

import re
from bisect import bisect_right

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import LETTER
from shopcrawl.extraction.values.amounts import Line
from shopcrawl.extraction.values.quantities import RANGE_JOINER, Quantity
from shopcrawl.extraction.values.vocabulary import listed
from shopcrawl.extraction.values.wording import is_placeholder

_BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\))*+[)\]]?")
_WORD = re.compile(f"{LETTER}{{2,}}")


class Asides:
    def __init__(self, line: Line, mentions: list[Quantity], label: str) -> None:
        self._line = line
        self._main = _BRACKETS.sub(" ", line.folded)
        has_main = any(map(str.isalnum, self._main))
        self._spans = [found.span() for found in _BRACKETS.finditer(line.text)] if has_main else []
        words = list(line.folded)
        for mention in mentions:
            words[mention.start : mention.end] = " " * (mention.end - mention.start)
        neutral = {*_WORD.findall(fold(label)), *listed("qualifiers"), *listed("sides")}
        self._worded = {span for span in self._spans if set(_WORD.findall("".join(words[slice(*span)]))) - neutral}

    def holds(self, quantity: Quantity) -> bool:
        return self._around(quantity) is not None

    def is_remark(self, quantity: Quantity) -> bool:
        """Whether it stands in brackets with words of its own. A bare `(1.2 kg)` only restates what it follows."""
        return self._around(quantity) in self._worded

    @property
    def main_has_no_value(self) -> bool:
        """As in `neuvedeno (obvykle 2 roky)` and `ne (lze dokoupit 2 roky)`."""
        return is_placeholder(self._main) or self._main.strip(" .") in listed("no")

    def ranges(self, quantities: list[Quantity]) -> list[Quantity]:
        """The ranges of `14 °F (-10 °C) to 104 °F (40 °C)`, whose ends a bracket parts."""
        main = [each for each in quantities if not self.holds(each)]
        if len(main) != 2 or any(each.form != "number" for each in quantities):
            return []
        between = self._line.match(rf" ?\([^()]*\){RANGE_JOINER}", main[0].end)
        if not between or between.end() != main[1].start:
            return []
        inner = [each for each in quantities if self.holds(each)]
        pairs = [main, inner] if len(inner) == 2 and inner[0].start < main[1].start < inner[1].start else [main]
        return [Quantity(low.start, high.end, "range", low.amounts + high.amounts) for low, high in pairs]

    def _around(self, quantity: Quantity) -> tuple[int, int] | None:
        number = bisect_right(self._spans, (quantity.start, 0)) - 1
        return self._spans[number] if number >= 0 and quantity.start < self._spans[number][1] else None
