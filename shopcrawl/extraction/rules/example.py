"""What a taught value says about the values on other pages."""

import re
from dataclasses import dataclass
from functools import lru_cache

from shopcrawl.extraction.values import Quantity, find_prices, find_quantities


@dataclass(frozen=True)
class Example:
    text: str
    is_price: bool
    quantity: Quantity | None
    """Set where the text is one quantity and nothing more."""

    @property
    def is_grade(self) -> bool:
        """Whether its letters say what it is, as those of IP67 do."""
        return bool(re.fullmatch(r"[A-Z]{2,3}\d{1,2}[A-Z]?", self.text))

    @property
    def shape(self) -> re.Pattern[str] | None:
        """Matches codes like this one: IP68 for IP67. None for plain words."""
        if " " in self.text or not re.search(r"\d", self.text) or not re.search(r"[^\W\d]|\d{5}", self.text):
            return None
        parts = re.findall(r"\d+|\D+", self.text)
        body = "".join(re.escape(part) if not part.isdigit() else _digits_like(part) for part in parts)
        if self.is_grade:
            body = rf"{self.text[:2]} ?[A-Z]?\d{{1,3}}[A-Z]?"  # Also IPX4, IP69K and IP 65.
        return re.compile(rf"(?<!\w){body}(?!\w)")

    def likeness(self, text: str, language: str | None) -> float:
        """How much a text is like the example, from 0 to 1. It replaces the type check for a rule with no parameter."""
        if self.quantity and self.quantity.dimension:
            if not any(character.isdigit() for character in text):
                return 0.4
            found = {each.dimension for each in find_quantities(text[:300], language)}
            return 1 if self.quantity.dimension in found else 0.85
        if self.text.isdigit() and not any(character.isdigit() for character in text):
            return 0.4
        return 0.8 if len(text) > 200 + 10 * len(self.text) else 1


@lru_cache(maxsize=4096)
def example_of(text: str, language: str | None) -> Example:
    quantities = find_quantities(text, language)
    whole = next((each for each in quantities if (each.start, each.end) == (0, len(text))), None)
    is_price = any((price.start, price.end) == (0, len(text)) for price in find_prices(text, language))
    return Example(text, is_price, whole)


def _digits_like(digits: str) -> str:
    return rf"\d{{{max(len(digits) - 1, 1)},{len(digits) + 1}}}"
