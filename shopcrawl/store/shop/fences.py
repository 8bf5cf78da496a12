"""Fences: the lowest and highest plausible number of a parameter among similar products (peers)."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.shop.bulk import plain, tuples
from shopcrawl.store.shop.marks import touch_products
from shopcrawl.store.shop.tables import doubts, fences, matches, products, settled, stale_peers

Measure = tuple[str, str]
"""A parameter and its unit, which is empty for a count."""
Fence = tuple[float, float]
_SAMPLE = 300


def load_fences(connection: sa.Connection, groups: Collection[str]) -> dict[str, dict[Measure, Fence]]:
    found: dict[str, dict[Measure, Fence]] = defaultdict(dict)
    for row in connection.execute(sa.select(fences).where(fences.c.peers.in_(groups))):
        found[row.peers][row.parameter, row.unit] = row.low, row.high
    return found


def touch_peers(connection: sa.Connection, groups: Collection[str]) -> None:
    connection.execute(sa.delete(stale_peers).where(stale_peers.c.peers.in_(groups)))
    if groups:
        connection.execute(sa.insert(stale_peers), [{"peers": each} for each in groups])


def take_stale_peers(connection: sa.Connection, most: int) -> list[str]:
    groups = list(connection.scalars(sa.select(stale_peers).limit(most)))
    connection.execute(sa.delete(stale_peers).where(stale_peers.c.peers.in_(groups)))
    return groups


def sample_numbers(connection: sa.Connection, peers: str) -> dict[Measure, list[float]]:
    """The numbers of a sample of the group's products, preferring those with a matched page.

    Outliers that wait for review count too, or a fence could never widen.
    """
    unmatched = ~sa.exists().where(matches.c.product_id == products.c.id, matches.c.doubt.is_(None))
    shuffled = (products.c.id * 7919) % 10007
    query = sa.select(products.c.id).where(products.c.peers == peers).order_by(unmatched, shuffled, products.c.id)
    ids = connection.scalars(query.limit(_SAMPLE)).all()
    found = defaultdict(list)
    for table, is_measured in ((settled, settled.c.value.is_(None)), (doubts, sa.true())):
        numbers = sa.select(table.c.parameter, table.c.unit, plain(table.c.number)).where(table.c.product_id.in_(ids))
        for key, unit, number in tuples(connection, numbers.where(table.c.number.is_not(None), is_measured)):
            found[key, unit or ""].append(number)
    return found


def write_fences(connection: sa.Connection, peers: str, new: Mapping[Measure, Fence]) -> None:
    """Also marks, to be settled again, the products whose value the new fences may let in or shut out."""
    if new == load_fences(connection, [peers])[peers]:
        return
    connection.execute(sa.delete(fences).where(fences.c.peers == peers))
    names = fences.c.keys()
    rows = [dict(zip(names, (peers, *measure, *fence), strict=True)) for measure, fence in new.items()]
    upsert(connection, fences, names[:3], rows)
    held = sa.select(products.c.id).join(doubts).where(products.c.peers == peers, doubts.c.number.is_not(None))
    touch_products(connection, connection.scalars(held).all())
    if new:
        # A CASE keeps the planner off the index of numbers, which covers every other group as well.
        sides = (
            ((settled.c.parameter == key) & ~plain(settled.c.number).between(_float(low), _float(high)), 1)
            for (key, _), (low, high) in new.items()
        )
        query = sa.select(products.c.id).join(settled).where(products.c.peers == peers, sa.case(*sides, else_=0) == 1)
        touch_products(connection, set(connection.scalars(query.where(settled.c.origin.not_in(("shop", "person"))))))


def _float(number: float) -> sa.ColumnElement[float]:
    return sa.literal(number, sa.Double)
