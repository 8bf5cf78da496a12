"""Finds entries by their kind and by words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.models import categories, parameters
from shopcrawl.store.shop.bulk import tuples
from shopcrawl.store.shop.tables import products
from shopcrawl.store.studio.listing import LONGEST_QUERY, has_words


@dataclass(frozen=True)
class Search:
    words: str = ""
    """Each is in the person's name, the product's code or name, the address, the parameter's name or the value."""
    kinds: tuple[str, ...] = ()
    product_id: int | None = None
    parameter: str | None = None
    domain: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    """What the reader calls each parameter."""

    def conditions(self, connection: sa.Connection) -> list[sa.ColumnElement[bool]]:
        equal = {"product_id": self.product_id, "parameter": self.parameter, "domain": self.domain}
        found = [ledger.c[name] == cell for name, cell in equal.items() if cell]
        found += [ledger.c.kind.in_(self.kinds)] if self.kinds else []
        return found + [self._has(connection, word) for word in self.words[:LONGEST_QUERY].split()]

    def _has(self, connection: sa.Connection, word: str) -> sa.ColumnElement[bool]:
        keys = [key for key, name in self.names.items() if fold(word) in fold(name)]
        named = sa.select(products.c.id).where(has_words(connection, word, *products.c["code", "name"]))
        in_texts = has_words(connection, word, *ledger.c["made_by", "domain", "url", "text"])
        return in_texts | ledger.c.parameter.in_(keys) | ledger.c.product_id.in_(named)


def count_entries(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(ledger).where(*conditions)) or 0


def retired_names(connection: sa.Connection) -> dict[str, str]:
    """What the parameters and categories were called that the catalog no longer has, by key."""
    found: dict[str, str] = {}
    for key in (categories.c.category, parameters.c.parameter):
        table = key.table
        live = sa.select(key).where(~table.c.retired).correlate(None)
        found |= dict(tuples(connection, sa.select(key, table.c.name).where(key.not_in(live))))
    return found
