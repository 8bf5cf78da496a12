"""Which sources agree on each product's values, and what has been learned from that about the sources."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.claims import BackedClaim
from shopcrawl.store.shop.marks import touch_products
from shopcrawl.store.shop.tables import ballots, copies, products, records

ANY_PARAMETER = ""
"""Under which a source's record over all parameters is kept."""
Camps = tuple[tuple[str, ...], ...]
"""For each value, the sources that give it."""
Pair = tuple[str, str]
"""Two domains, in alphabetical order."""
_NEW_ONE_IN = 20


class Likeness(NamedTuple):
    shared: int
    """How many values both sources give."""
    verbatim: float
    """The share of those that have the same label and text."""

    def reaches(self, least: "Likeness") -> bool:
        return self.shared >= least.shared and self.verbatim >= least.verbatim


class Ballot(NamedTuple):
    """One product's values that more than one source gives."""

    votes: dict[str, Camps]
    likeness: dict[Pair, Likeness]

    def to_json(self) -> dict[str, Any]:
        votes = {key: list(map(list, camps)) for key, camps in self.votes.items()}
        return {"votes": votes, "likeness": [[*pair, *each] for pair, each in self.likeness.items()]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Ballot":
        votes = {key: tuple(map(tuple, camps)) for key, camps in data["votes"].items()}
        return cls(votes, {(one, other): Likeness(*rest) for one, other, *rest in data["likeness"]})


class Dissent(NamedTuple):
    """The values that a settled one has outweighed."""

    probability: float
    """That the settled one is right."""
    values: list[BackedClaim]

    def to_json(self) -> dict[str, Any]:
        return {"probability": round(self.probability, 3), "values": [each.to_json() for each in self.values]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Dissent":
        return cls(data["probability"], [BackedClaim.from_json(each) for each in data["values"]])


class Record(NamedTuple):
    checked: int
    """How many of a source's values another source gives too."""
    accuracy: float


def write_ballots(
    connection: sa.Connection, cast: Mapping[int, Ballot], dissent: Mapping[int, Mapping[str, Dissent]]
) -> None:
    """By product id. A ballot that has not changed still counts as learned from."""
    old = {row.product_id: row for row in connection.execute(sa.select(ballots).where(ballots.c.product_id.in_(cast)))}
    rows = []
    for key, ballot in cast.items():
        if not ballot.votes and key not in old:
            continue
        data, lost = ballot.to_json(), {name: each.to_json() for name, each in dissent.get(key, {}).items()} or None
        is_same = key in old and old[key].ballot == data
        if not is_same or old[key].dissent != lost:
            is_split = any(len(camps) > 1 for camps in ballot.votes.values())
            flags = {"is_split": is_split, "is_new": not is_same or old[key].is_new}
            rows.append({"product_id": key, "ballot": data, "dissent": lost} | flags)
    if rows:
        connection.execute(sa.delete(ballots).where(ballots.c.product_id.in_([row["product_id"] for row in rows])))
        connection.execute(sa.insert(ballots), rows)


def has_enough_new(connection: sa.Connection) -> bool:
    """Learning reads all ballots. Waiting until one in twenty is new keeps its cost in step with what has changed."""
    count = sa.select(sa.func.count()).select_from(ballots)
    new = connection.scalar(count.where(ballots.c.is_new == sa.true())) or 0
    return new > 0 and new * _NEW_ONE_IN >= (connection.scalar(count) or 0)


def take_ballots(connection: sa.Connection) -> Iterator[Ballot]:
    connection.execute(sa.update(ballots).where(ballots.c.is_new == sa.true()).values(is_new=False))
    for ids in chunks(connection.scalars(sa.select(ballots.c.product_id)).all()):
        query = sa.select(ballots.c.ballot).where(ballots.c.product_id.in_(ids))
        yield from map(Ballot.from_json, connection.scalars(query).all())


def load_records(connection: sa.Connection) -> dict[tuple[str, str], Record]:
    return {(domain, key): Record(*rest) for domain, key, *rest in connection.execute(sa.select(records))}


def load_copies(connection: sa.Connection) -> dict[Pair, Likeness]:
    return {(one, other): Likeness(*rest) for one, other, *rest in connection.execute(sa.select(copies))}


def write_trust(
    connection: sa.Connection, learned: Mapping[tuple[str, str], Record], copied: Mapping[Pair, Likeness]
) -> None:
    """Also marks, to be settled again, the products whose sources disagree."""
    if learned == load_records(connection) and copied == load_copies(connection):
        return
    for table, new in ((records, learned), (copies, copied)):
        connection.execute(sa.delete(table))
        if rows := [dict(zip(table.c.keys(), (*key, *rest), strict=True)) for key, rest in new.items()]:
            connection.execute(sa.insert(table), rows)
    touch_products(connection, sa.select(ballots.c.product_id).where(ballots.c.is_split == sa.true()))


def load_dissent(connection: sa.Connection) -> Iterator[tuple[str, str | None, dict[str, Dissent]]]:
    """Each product's code, its category and its dissent by parameter."""
    query = sa.select(products.c.code, products.c.category, ballots.c.dissent).join_from(ballots, products)
    query = query.where(ballots.c.dissent.is_not(None))
    for code, category, data in connection.execute(query.order_by(products.c.code)):
        yield code, category, {key: Dissent.from_json(each) for key, each in data.items()}
