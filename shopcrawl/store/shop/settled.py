"""What settling reads and writes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import TRUSTED, Status
from shopcrawl.extraction.prose import METHODS
from shopcrawl.store.conversion import CORRECTED
from shopcrawl.store.models import pages, values
from shopcrawl.store.reasons import with_reasons
from shopcrawl.store.shop.bulk import Row, driver_moment, insert_tuples, tuples
from shopcrawl.store.shop.claims import BackedClaim, Claim, claim_columns
from shopcrawl.store.shop.tables import cells, doubts, former, matches, products, settled, sources

NEVER_SETTLED = ("name", "price", "availability", "sku", "description", "image")
"""Each shop has its own of these, so those on a page never become the product's."""


class Source(NamedTuple):
    """A page, or an item of one, that is matched to a product."""

    id: int
    url: str
    domain: str
    category: str | None
    language: str | None
    is_primary: bool


class ValueQuestion(NamedTuple):
    """Why a product's value waits for review, and what a person can choose from."""

    kind: str
    note: Message
    options: list[BackedClaim]
    number: Decimal | None = None
    """With `unit`, that of an outlier. It still counts towards what is usual among similar products."""
    unit: str | None = None

    def row(self) -> dict[str, Any]:
        return with_reasons(self._asdict() | {"options": [each.to_json() for each in self.options]})


class SettledRow(NamedTuple):
    """The columns in which the table of settled values keeps the claim that has won."""

    text: str
    number: float | None
    number2: float | None
    number3: float | None
    unit: str | None
    value: str | None
    page_id: int | None
    origin: str
    """`person`, `shop`, `primary`, `agreement` or `single`."""

    @classmethod
    def of(cls, claim: Claim, origin: str) -> Self:
        return cls(
            claim.text, claim.number, claim.number2, claim.number3, claim.unit, claim.value, claim.page_id, origin
        )

    @property
    def version(self) -> tuple[object, ...]:
        """What must differ for the history to get a new entry. More pages for the same value make none."""
        unconverted = self.text if self.number is None and self.value is None else None
        owner = self.origin if self.origin in ("person", "shop") else None
        return self.number, self.number2, self.number3, self.unit, self.value, unconverted, owner


Key = tuple[int, str]
"""A product's id and a parameter."""
Claims = dict[int, dict[str, Claim]]
"""By page id, then by parameter."""
SOURCE_ORDER = (pages.c.gone_at.is_not(None), pages.c.shown.desc(), pages.c.id)
"""Of a variant's addresses, the one that shows it is believed: the others print a sibling's specifications."""
_UNSUPPORTED = message("settling.unsupported", "Nothing supports it any longer.")
_SURE, _ONCE_SURE, _DOUBTFUL, _IN_PROSE = range(4)


def is_sure(table: sa.FromClause = values) -> sa.ColumnElement[bool]:
    """The condition that a page's value is accepted, or confirmed by a person."""
    return table.c.status.in_((Status.ACCEPTED.value, Status.CONFIRMED.value))


def without_twins(rows: Iterable[Row]) -> Iterator[Row]:
    """Of one product's matches with the same variant at several addresses, only the first. See `SOURCE_ORDER`."""
    seen = set()
    for row in rows:
        if not row.twin or (row.product_id, row.twin) not in seen:
            seen.add((row.product_id, row.twin))
            yield row


def load_sources(connection: sa.Connection, ids: Collection[int]) -> dict[int, list[Source]]:
    """The matched pages by product id, with the manufacturer's first."""
    columns = (pages.c[key] for key in ("id", "url", "domain", "category", "language"))
    query = sa.select(matches.c.product_id, pages.c.twin, *columns, sources.c.is_primary)
    query = query.select_from(matches.join(pages).outerjoin(sources, sources.c.domain == pages.c.domain))
    found = defaultdict(list)
    query = query.where(matches.c.product_id.in_(ids), matches.c.doubt.is_(None)).order_by(*SOURCE_ORDER)
    for product_id, _, *page in without_twins(connection.execute(query)):
        found[product_id].append(Source(*page))
    for each in found.values():
        each.sort(key=lambda source: (not source.is_primary, source.url))
    return found


def load_claims(connection: sa.Connection, matched: Collection[Source]) -> tuple[Claims, Claims, Claims]:
    """What the pages say for sure, what is held, and what only their names and descriptions say.

    A held value is in review, but was once sure or is on the manufacturer's page.
    A value that a person has corrected gets an empty text, since the printed one says something else.
    """
    text = sa.case((values.c.read_type == CORRECTED, ""), else_=values.c.text)
    columns = [text if each.name == "text" else each for each in claim_columns(values)]
    was_sure = (values.c.relevance >= TRUSTED) | values.c.decision.is_not(None)
    in_prose = values.c.method.in_(METHODS) & values.c.decision.is_(None)
    standing = sa.case((in_prose, _IN_PROSE), (is_sure(), _SURE), (was_sure, _ONCE_SURE), else_=_DOUBTFUL)
    query = sa.select(values.c.page_id, values.c.parameter, standing, *columns)
    query = query.where(is_sure() | (values.c.status == Status.REVIEW.value), values.c.parameter.not_in(NEVER_SETTLED))
    query = query.where(values.c.page_id.in_({page.id for page in matched}), is_sure() | ~in_prose)
    prose: Claims = defaultdict(dict)
    sure: Claims = defaultdict(dict)
    held: Claims = defaultdict(dict)
    primary = {page.id for page in matched if page.is_primary}
    for page_id, key, how_sure, *fields in tuples(connection, query):
        if how_sure == _SURE:
            sure[page_id][key] = Claim._make(fields)
        elif how_sure == _IN_PROSE:
            prose[page_id][key] = Claim._make(fields)
        elif how_sure == _ONCE_SURE or page_id in primary:
            held[page_id][key] = Claim._make(fields)
    return sure, held, prose


def write_settled(
    connection: sa.Connection, ids: Collection[int], new: Mapping[Key, SettledRow], asked: Mapping[Key, ValueQuestion]
) -> set[int]:
    """Replaces these products' values and questions. Returns the ids of those with a changed value or a question."""
    before, now = _load_settled(connection, ids), datetime.now(UTC)
    changed = [key for key, old in before.items() if new.get(key) != old]
    restated = {key: new[key] for key in changed if key in new and new[key].version == before[key].version}
    if restated:
        connection.execute(
            sa.update(settled).where(_IS_BOUND), [_bound(key) | _source(row) for key, row in restated.items()]
        )
    causes = {key: None if key in new else _cause(asked.get(key)) for key in changed if key not in restated}
    if causes:
        _retire(connection, causes, now)
    added = [key for key in new if key not in before or key in causes]
    columns, moment = ("product_id", "parameter", *SettledRow._fields, "settled_at"), driver_moment(connection, now)
    insert_tuples(connection, settled, columns, [(*key, *new[key], moment) for key in added])
    _write_questions(connection, ids, asked)
    return {product_id for product_id, _ in (*added, *causes, *asked)}


def _load_settled(connection: sa.Connection, ids: Collection[int]) -> dict[Key, SettledRow]:
    columns = {each.name: each for each in (*claim_columns(settled), settled.c.origin)}
    query = sa.select(settled.c.product_id, settled.c.parameter, *(columns[name] for name in SettledRow._fields))
    rows = tuples(connection, query.where(settled.c.product_id.in_(ids)))
    return {(product_id, key): SettledRow._make(fields) for product_id, key, *fields in rows}


def _write_questions(connection: sa.Connection, ids: Collection[int], asked: Mapping[Key, ValueQuestion]) -> None:
    connection.execute(sa.delete(doubts).where(doubts.c.product_id.in_(ids)))
    rows = [{"product_id": product_id, "parameter": key} | each.row() for (product_id, key), each in asked.items()]
    if rows:
        connection.execute(sa.insert(doubts), rows)


def finish_products(connection: sa.Connection, placed: Iterable[tuple[int, str | None, str]]) -> None:
    """Marks products as settled. `placed` has each one's id, catalog category and group of similar products."""
    if rows := [{"product": key, "category": category, "peers": peers} for key, category, peers in placed]:
        connection.execute(
            sa.update(products).where(products.c.id == sa.bindparam("product")).values(stale=False), rows
        )


_IS_BOUND = (settled.c.product_id == sa.bindparam("product")) & (settled.c.parameter == sa.bindparam("key"))


def _bound(key: Key) -> dict[str, Any]:
    product_id, parameter = key
    return {"product": product_id, "key": parameter}


def _source(row: SettledRow) -> dict[str, Any]:
    return {"text": row.text, "page_id": row.page_id, "origin": row.origin}


def _cause(question: ValueQuestion | None) -> Message:
    return question.note if question else _UNSUPPORTED


def _retire(connection: sa.Connection, causes: Mapping[Key, Message | None], now: datetime) -> None:
    """Moves settled values into the history. One that gets no successor has a cause."""
    query = sa.select(settled).where(settled.c.product_id.in_({product_id for product_id, _ in causes}))
    query = query.where(settled.c.parameter.in_({parameter for _, parameter in causes}))
    rows = [
        with_reasons(dict(row) | {"replaced_at": now, "cause": causes[key]})
        for row in connection.execute(query).mappings()
        if (key := (row["product_id"], row["parameter"])) in causes
    ]
    connection.execute(sa.insert(former), rows)
    connection.execute(sa.delete(settled).where(_IS_BOUND), list(map(_bound, causes)))
    # A conflict with the shop's table, and any decision on it, were about the old value.
    own = (cells.c.product_id == sa.bindparam("product")) & (cells.c.parameter == sa.bindparam("key"))
    connection.execute(sa.update(cells).where(own).values(verdict=None), list(map(_bound, causes)))
