"""Parameters and values in the user's language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.settling.claims import shown
from shopcrawl.store.shop.claims import Claim
from shopcrawl.studio.words import Words

_LONGEST_MEASURE = 200


@dataclass(frozen=True)
class Wording:
    t: Words
    catalog: Catalog

    def category(self, key: str | None) -> str:
        return self.catalog.categories[key].name if key and key in self.catalog.categories else key or ""

    def name(self, key: str, category: str | None = None) -> str:
        """A parameter's name: the catalog's, or the studio's own for a built-in one that the catalog does not name."""
        parameter = self.catalog.parameters(category).get(key)
        parameter = parameter or next(iter(self.catalog.definitions(key).values()), None)
        return self.term("parameters", parameter.name if parameter else key)

    def value(self, claim: Claim, key: str, category: str | None) -> str:
        return self.answer(shown(claim, self.catalog.parameters(category).get(key)), key)

    def answer(self, text: str, key: str | None) -> str:
        """A value as `shown` spells it, with its stock state or its unit in the user's language."""
        if key == "availability":
            return self.term("availability", text)
        units = ["CZK"] if key == "price" else [each.unit for each in self.catalog.definitions(key or "").values()]
        for unit in filter(None, units):
            if measure := re.fullmatch(rf"(.*?([0-9]+(?:,[0-9]+)?)) {re.escape(unit)}", text[:_LONGEST_MEASURE]):
                return f"{measure[1]} {self.t.unit(unit, Decimal(measure[2].replace(',', '.')))}"
        return text

    def answers(self, texts: Iterable[str], key: str | None) -> str:
        return " / ".join(self.answer(text, key) for text in texts)

    def term(self, table: str, key: str) -> str:
        """The key itself where the table has no word for it."""
        return self.t.term(f"products.{table}", key)
