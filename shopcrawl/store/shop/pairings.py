"""The evidence that links are decided from: each item's possible products, and the codes that tie items together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.store.models import pages
from shopcrawl.store.reasons import note_in, with_reasons
from shopcrawl.store.shop.bulk import chunks, insert_tuples, tuples
from shopcrawl.store.shop.marks import Step, mark_products, touch_products
from shopcrawl.store.shop.matches import Match
from shopcrawl.store.shop.tables import matches, page_states, pairings, sources, ties

_IDS_A_QUERY = 5000
_MOST_HOPS = 6
Ties = dict[int, dict[int, str]]
"""By row, the rows of the same product, each with the code that says so."""


class Face(NamedTuple):
    """What identifies a page or an item, as matching last saw it."""

    id: int
    url: str
    domain: str
    twin: str | None
    has_items: bool
    is_primary: bool
    name: str | None = None
    brand: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    model: str | None = None
    color: str | None = None
    is_lost: bool = False
    figures: str = ""
    """The telling numbers of its specifications, between spaces."""

    @property
    def thing(self) -> str | int:
        """Equal for one variant at several addresses."""
        return self.twin or self.id


def load_faces(connection: sa.Connection, ids: Iterable[int]) -> dict[int, Face]:
    query = sa.select(*pages.c["id", "url", "domain", "twin", "has_items"], sources.c.is_primary, page_states.c.face)
    query = query.select_from(pages.join(page_states).outerjoin(sources, sources.c.domain == pages.c.domain))
    rows = (row for some in chunks(ids, _IDS_A_QUERY) for row in connection.execute(query.where(pages.c.id.in_(some))))
    return {row[0]: Face(*row[:-1], **(row[-1] or {})) for row in rows}


def fingerprints(connection: sa.Connection, ids: Collection[int]) -> dict[int, str | None]:
    query = sa.select(page_states.c.page_id, page_states.c.fingerprint).where(page_states.c.page_id.in_(ids))
    return dict(tuples(connection, query))


def write_faces(connection: sa.Connection, faces: Iterable[Face], marks: Mapping[int, str]) -> None:
    """`marks` has each row's digest of all that its pairings were made from."""
    own = Face._field_defaults
    known = {face.id: {key: getattr(face, key) for key in own if getattr(face, key)} for face in faces}
    if rows := [{"page": key, "face": known.get(key), "fingerprint": mark} for key, mark in marks.items()]:
        connection.execute(sa.update(page_states).where(page_states.c.page_id == sa.bindparam("page")), rows)


def finish_pages(connection: sa.Connection, ids: Collection[int]) -> None:
    """Takes their marks off. Their values may have changed, so their products are to be settled again."""
    touch_products(connection, sa.select(matches.c.product_id).where(matches.c.page_id.in_(ids)))
    connection.execute(sa.update(page_states).where(page_states.c.page_id.in_(ids)).values(stale=False))


def of_products(connection: sa.Connection, ids: Iterable[int]) -> list[Match]:
    return _load(connection, pairings.c.product_id, ids)


def of_pages(connection: sa.Connection, ids: Iterable[int]) -> list[Match]:
    return _load(connection, pairings.c.page_id, ids)


def _load(connection: sa.Connection, key: sa.Column[int], ids: Iterable[int]) -> list[Match]:
    queries = (sa.select(pairings).where(key.in_(some)) for some in chunks(ids, _IDS_A_QUERY))
    return [
        Match(row["product_id"], row["page_id"], row["method"], note_in(row, "doubt"), score=row["score"])
        for query in queries
        for row in connection.execute(query).mappings()
    ]


def load_ties(connection: sa.Connection, ids: Iterable[int]) -> Ties:
    """Those of these rows, and of the rows that they lead to. Every row reached has an entry."""
    found: Ties = {}
    new = set(ids)
    for _ in range(_MOST_HOPS):
        found |= {key: {} for key in new}
        for some in chunks(new, _IDS_A_QUERY):
            for key, other, code in tuples(connection, sa.select(ties).where(ties.c.page_id.in_(some))):
                found[key][other] = code
        if not (new := {other for key in new for other in found[key]} - found.keys()):
            break
    return found | {key: {} for key in new}


def write_pairings(connection: sa.Connection, ids: Collection[int], found: list[Match], tied: Ties) -> None:
    """Replaces the pairings and ties of these rows, and marks every product whose links that may change."""
    reached, own = set(load_ties(connection, ids)), {match.product_id for match in found}
    own |= _products_on(connection, pairings, ids)
    connection.execute(sa.delete(pairings).where(pairings.c.page_id.in_(ids)))
    if found:
        rows = (with_reasons({name: getattr(each, name) for name in pairings.c.keys()[:-1]}) for each in found)
        connection.execute(sa.insert(pairings), list(rows))
    for side in (ties.c.page_id, ties.c.other_id):
        connection.execute(sa.delete(ties).where(side.in_(ids)))
    both_ways = {pair: code for key in tied for to, code in tied[key].items() for pair in ((key, to), (to, key))}
    insert_tuples(connection, ties, ties.c.keys(), sorted((*pair, code) for pair, code in both_ways.items()))
    # A product that gains or loses its page leaves or rejoins the rivals for its other candidates.
    contested = sa.select(pairings.c.page_id).where(pairings.c.score.is_not(None))
    for some in chunks(own, _IDS_A_QUERY):
        reached.update(connection.scalars(contested.where(pairings.c.product_id.in_(some))))
    reached = set(load_ties(connection, reached))
    own |= _products_on(connection, pairings, reached) | _products_on(connection, matches, ids)
    mark_products(connection, Step.LINK, own)


def _products_on(connection: sa.Connection, table: sa.Table, ids: Iterable[int]) -> set[int]:
    queries = (sa.select(table.c.product_id).where(table.c.page_id.in_(some)) for some in chunks(ids, _IDS_A_QUERY))
    return {key for query in queries for key in connection.scalars(query)}


def write_matches(connection: sa.Connection, product_ids: Collection[int], found: list[Match]) -> None:
    """Replaces the links and proposals of these products. Those whose links change are to be settled again."""
    own = matches.c.product_id.in_(product_ids)
    linked = sa.select(matches.c.product_id, matches.c.page_id).where(own, matches.c.doubt.is_(None))
    changed = set(tuples(connection, linked)) ^ {match.pair for match in found if not match.doubt}
    touch_products(connection, {key for key, _ in changed})
    connection.execute(sa.delete(matches).where(own))
    if found:
        rows = ({name: getattr(each, name) for name in matches.c.keys() if name != "reasons"} for each in found)  # noqa: SIM118
        connection.execute(sa.insert(matches), list(map(with_reasons, rows)))


def grouped(found: Iterable[Match], by: str) -> dict[int, list[Match]]:
    """By `product_id` or `page_id`."""
    groups = defaultdict(list)
    for match in found:
        groups[getattr(match, by)].append(match)
    return groups
