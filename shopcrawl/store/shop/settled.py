"""What settling reads and writes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import TRUSTED, Status
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import driver_moment, insert_tuples, meaning_of, tuples
from shopcrawl.store.shop.tables import cells, doubts, former, matches, products, settled, sources

NEVER_SETTLED = ("name", "price", "availability", "sku", "description", "image")
"""They are the other shop's own."""


class Claim(NamedTuple):
    """What a page, the shop or a person says that a value is."""

    text: str
    number: float | None = None
    number2: float | None = None
    number3: float | None = None
    unit: str | None = None
    value: str | None = None
    page_id: int | None = None
    label: str | None = None

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple(number for number in self[1:4] if number is not None)


class Source(NamedTuple):
    """A page that is matched to a product."""

    id: int
    url: str
    domain: str
    category: str | None
    language: str | None
    is_primary: bool


class Doubt(NamedTuple):
    kind: str
    note: str
    options: list[dict[str, Any]]
    """Each has a `claim` and the `urls` that support it."""
    number: Any = None
    unit: str | None = None


Key = tuple[int, str]
"""A product and a parameter."""
Outcome = tuple[Any, ...]
"""A claim up to its page, then its origin."""
Claims = dict[int, dict[str, Claim]]
"""By page and parameter."""
_WRITTEN = (
    "product_id",
    "parameter",
    "text",
    "number",
    "number2",
    "number3",
    "unit",
    "value",
    "page_id",
    "origin",
    "settled_at",
)
_SURE, _ONCE_SURE, _DOUBTFUL = range(3)


def is_sure(table: sa.FromClause = values) -> sa.ColumnElement[bool]:
    """Of a page's value."""
    return table.c.status.in_((Status.ACCEPTED.value, Status.CONFIRMED.value))


def load_sources(connection: sa.Connection, ids: Collection[int]) -> dict[int, list[Source]]:
    """By product, the manufacturer's first."""
    columns = (pages.c[key] for key in ("id", "url", "domain", "category", "language"))
    query = sa.select(matches.c.product_id, *columns, sources.c.is_primary)
    query = query.select_from(matches.join(pages).outerjoin(sources, sources.c.domain == pages.c.domain))
    found = defaultdict(list)
    for product_id, *page in connection.execute(query.where(matches.c.product_id.in_(ids), matches.c.doubt.is_(None))):
        found[product_id].append(Source(*page))
    for each in found.values():
        each.sort(key=lambda source: (not source.is_primary, source.url))
    return found


def load_claims(connection: sa.Connection, matched: Collection[Source]) -> tuple[Claims, Claims]:
    """The sure ones; and of those in review, the manufacturer's and the formerly sure. A correction has no text."""
    text = sa.case((values.c.read_type == CORRECTED, ""), else_=values.c.text)
    was_sure = (values.c.relevance >= TRUSTED) | values.c.decision.is_not(None)
    standing = sa.case((is_sure(), _SURE), (was_sure, _ONCE_SURE), else_=_DOUBTFUL)
    query = sa.select(text, *meaning_of(values), values.c.label, values.c.parameter, standing)
    query = query.where(is_sure() | (values.c.status == Status.REVIEW.value), values.c.parameter.not_in(NEVER_SETTLED))
    sure: Claims = defaultdict(dict)
    held: Claims = defaultdict(dict)
    primary = {page.id for page in matched if page.is_primary}
    for row in tuples(connection, query.where(values.c.page_id.in_({page.id for page in matched}))):
        if row[9] == _SURE:
            sure[row[6]][row[8]] = tuple.__new__(Claim, row[:8])
        elif row[9] == _ONCE_SURE or row[6] in primary:
            held[row[6]][row[8]] = Claim(*row[:8])
    return sure, held


def load_outcomes(connection: sa.Connection, ids: Collection[int]) -> dict[Key, Outcome]:
    query = sa.select(settled.c.product_id, settled.c.parameter, settled.c.text, *meaning_of(settled), settled.c.origin)
    return {row[:2]: row[2:] for row in tuples(connection, query.where(settled.c.product_id.in_(ids)))}


def write_outcomes(
    connection: sa.Connection, ids: Collection[int], outcomes: Mapping[Key, Outcome], waiting: Mapping[Key, Doubt]
) -> set[int]:
    """Replaces these products' values and doubts. Returns those with a value that means something else now."""
    before, now = load_outcomes(connection, ids), datetime.now(UTC)
    changed = [key for key, old in before.items() if outcomes.get(key) != old]
    # More support for the same value makes no new version.
    restated = {key for key in changed if key in outcomes and _version(outcomes[key]) == _version(before[key])}
    replaced = [key for key in changed if key not in restated]
    if restated:
        names = ("text", "page_id", "origin")
        rows = [_bound(key) | dict(zip(names, (outcomes[key][0], *outcomes[key][6:]), strict=True)) for key in restated]
        connection.execute(sa.update(settled).where(_IS_BOUND), rows)
    if replaced:
        causes = {key: None if key in outcomes else _cause(waiting.get(key)) for key in replaced}
        _retire(connection, causes, now)
    moment, fresh = driver_moment(connection, now), set(replaced)
    new: list[Outcome] = [
        (*key, *outcome, moment) for key, outcome in outcomes.items() if key not in before or key in fresh
    ]
    insert_tuples(connection, settled, _WRITTEN, new)

    connection.execute(sa.delete(doubts).where(doubts.c.product_id.in_(ids)))
    if waiting:
        rows = [{"product_id": key[0], "parameter": key[1]} | doubt._asdict() for key, doubt in waiting.items()]
        connection.execute(sa.insert(doubts), rows)
    return {row[0] for row in new} | {key[0] for key in (*replaced, *waiting)}


def finish_products(connection: sa.Connection, placed: Iterable[tuple[int, str | None, str]]) -> None:
    """Takes each product's id, category and peers."""
    groups = defaultdict(list)
    for key, category, peers in placed:
        groups[category, peers].append(key)
    for (category, peers), ids in groups.items():
        own = sa.update(products).where(products.c.id.in_(ids))
        connection.execute(own.values(category=category, peers=peers, stale=False))


_IS_BOUND = (settled.c.product_id == sa.bindparam("product")) & (settled.c.parameter == sa.bindparam("key"))


def _bound(key: Key) -> dict[str, Any]:
    return {"product": key[0], "key": key[1]}


def _version(outcome: Outcome) -> tuple[Any, ...]:
    text, *meaning, _, origin = outcome
    is_read = meaning[0] is not None or meaning[4] is not None
    return (*meaning, is_read or text, origin if origin in ("person", "shop") else None)


def _cause(doubt: Doubt | None) -> str:
    return doubt.note if doubt else "Nothing supports it any longer."


def _retire(connection: sa.Connection, causes: Mapping[Key, str | None], now: datetime) -> None:
    query = sa.select(settled).where(settled.c.product_id.in_({key[0] for key in causes}))
    rows = [
        dict(row) | {"replaced_at": now, "cause": causes[key]}
        for row in connection.execute(query.where(settled.c.parameter.in_({key[1] for key in causes}))).mappings()
        if (key := (row["product_id"], row["parameter"])) in causes
    ]
    connection.execute(sa.insert(former), rows)
    connection.execute(sa.delete(settled).where(_IS_BOUND), list(map(_bound, causes)))
    # A difference from the shop's table, and its verdict, were about the old value.
    own = (cells.c.product_id == sa.bindparam("product")) & (cells.c.parameter == sa.bindparam("key"))
    connection.execute(sa.update(cells).where(own).values(verdict=None), list(map(_bound, causes)))
