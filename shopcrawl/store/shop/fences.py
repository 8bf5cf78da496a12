"""Fences: the lowest and highest plausible number of a parameter among similar products (peers)."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.shop.bulk import chunks, plain, tuples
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


def sample_numbers(connection: sa.Connection, groups: Collection[str]) -> dict[str, dict[Measure, list[float]]]:
    """By group, the numbers of a sample of its products, preferring those with a matched page.

    Outliers that wait for review count too, or a fence could never widen.
    """
    unmatched = ~sa.exists().where(matches.c.product_id == products.c.id, matches.c.doubt.is_(None))
    shuffled = (products.c.id * 7919) % 10007
    place = (
        sa.func.row_number()
        .over(partition_by=products.c.peers, order_by=(unmatched, shuffled, products.c.id))
        .label("place")
    )
    ranked = sa.select(products.c.id, products.c.peers, place).where(products.c.peers.in_(groups)).subquery()
    peers_of = dict(tuples(connection, sa.select(ranked.c.id, ranked.c.peers).where(ranked.c.place <= _SAMPLE)))
    found: dict[str, dict[Measure, list[float]]] = {peers: defaultdict(list) for peers in groups}
    for table, is_measured in ((settled, settled.c.value.is_(None)), (doubts, sa.true())):
        numbers = sa.select(*table.c["product_id", "parameter", "unit"], plain(table.c.number))
        numbers = numbers.where(table.c.number.is_not(None), is_measured)
        for ids in chunks(peers_of, _SAMPLE):
            for product_id, key, unit, number in tuples(connection, numbers.where(table.c.product_id.in_(ids))):
                found[peers_of[product_id]][key, unit or ""].append(number)
    return found


def write_fences(connection: sa.Connection, new: Mapping[str, Mapping[Measure, Fence]]) -> None:
    """By group. Also marks, to be settled again, the products whose value the new fences may let in or shut out."""
    old = load_fences(connection, list(new))
    if not (changed := [peers for peers in new if new[peers] != old[peers]]):
        return
    connection.execute(sa.delete(fences).where(fences.c.peers.in_(changed)))
    names = fences.c.keys()
    rows = ((peers, *measure, *fence) for peers in changed for measure, fence in new[peers].items())
    upsert(connection, fences, names[:3], [dict(zip(names, row, strict=True)) for row in rows])
    own = sa.select(products.c.id).where(products.c.peers.in_(changed))
    touch_products(connection, connection.scalars(own.join(doubts).where(doubts.c.number.is_not(None))).all())
    # A subquery keeps the planner off the index of numbers, which covers every other group as well.
    is_outside = sa.exists().where(
        fences.c.peers == products.c.peers,
        fences.c.parameter == settled.c.parameter,
        ~plain(settled.c.number).between(fences.c.low, fences.c.high),
    )
    outside = own.join(settled).where(settled.c.number.is_not(None), settled.c.origin.not_in(("shop", "person")))
    touch_products(connection, set(connection.scalars(outside.where(is_outside))))
