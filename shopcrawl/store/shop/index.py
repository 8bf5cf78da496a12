"""The keys by which products and pages find each other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from shopcrawl.store.shop.bulk import chunks, insert_tuples, tuples
from shopcrawl.store.shop.tables import page_keys, product_keys

_KEYS_A_QUERY = 10_000


class Index:
    """Looks keys up, and leaves out those that more than `most` have. Keep it for a whole job: it remembers those."""

    def __init__(self, table: sa.Table, most: int | None = None) -> None:
        self._table, self._most = table, most
        self.common: set[str] = set()

    def holders(self, connection: sa.Connection, keys: Iterable[str]) -> dict[str, list[int]]:
        found, key = defaultdict(list), self._table.c.digest
        for some in chunks(self.without_common(connection, keys), _KEYS_A_QUERY):
            for digest, holder in tuples(connection, sa.select(self._table).where(key.in_(some))):
                found[digest].append(holder)
        return dict(found)

    def without_common(self, connection: sa.Connection, keys: Iterable[str]) -> list[str]:
        wanted, key = sorted(set(keys) - self.common), self._table.c.digest
        for some in chunks(wanted if self._most else (), _KEYS_A_QUERY):
            query = sa.select(key).where(key.in_(some)).group_by(key).having(sa.func.count() > self._most)
            self.common.update(connection.scalars(query))
        return [each for each in wanted if each not in self.common]


def of_products(most: int | None = None) -> Index:
    return Index(product_keys, most)


def of_pages(most: int | None = None) -> Index:
    return Index(page_keys, most)


def write_product_keys(connection: sa.Connection, keys: Mapping[int, Iterable[str]]) -> None:
    _replace(connection, product_keys.c.product_id, keys)


def write_page_keys(connection: sa.Connection, keys: Mapping[int, Iterable[str]]) -> None:
    _replace(connection, page_keys.c.page_id, keys)


def pages_with(keys: Iterable[str]) -> Iterable[sa.Select[int]]:
    return (sa.select(page_keys.c.page_id).where(page_keys.c.digest.in_(some)) for some in chunks(keys, _KEYS_A_QUERY))


def _replace(connection: sa.Connection, holder: sa.Column[int], keys: Mapping[int, Iterable[str]]) -> None:
    connection.execute(sa.delete(holder.table).where(holder.in_(keys)))
    rows = sorted((key, owner) for owner, own in keys.items() for key in own)
    insert_tuples(connection, holder.table, ("digest", holder.name), rows)
