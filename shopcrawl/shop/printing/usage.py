"""What the shop already prints for one parameter."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from shopcrawl.extraction.values.numerals import NUMERAL
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.delivery import Meaning

_PLAIN = re.compile(rf"(?:[-−+]?{NUMERAL}(?: ?[-–x×] ?| až ))*[-−+]?{NUMERAL}(?P<ending>\s?[^\s0-9]\S*|)")


class Sample(NamedTuple):
    """One of the shop's own values that has a sure reading."""

    name: str
    texts: tuple[str, ...]
    claim: Claim

    @property
    def ending(self) -> str | None:
        """What follows the number, with its space: ` kg`, `"` or nothing. None where the text says more than that."""
        found = _PLAIN.fullmatch(self.texts[0]) if len(self.texts) == 1 else None
        return found["ending"] if found else None


@dataclass
class Usage:
    own: Counter[Sample] = field(default_factory=Counter)
    found: Counter[Meaning] = field(default_factory=Counter)
    is_filter: bool = False
    """Whether the platform has it as a filter already."""
