"""Groups what waits by its cause and form, in the database."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.lessons import LEARNED
from shopcrawl.store.causes import RIVALS, UNSORTED
from shopcrawl.store.database import Database
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import tuples
from shopcrawl.store.shop.settled import NEVER_SETTLED, is_sure
from shopcrawl.store.shop.tables import IS_CLEAR, doubts, matches, products, settled
from shopcrawl.store.shop.waiting import Query, Scope, doubted_page_values
from shopcrawl.store.value import Presence, Value, write_values

_A_CHUNK = 2000


class Group(NamedTuple):
    """The doubts of one form."""

    kind: str
    sites: str
    parameter: str | None
    """None for the values of products that have gone."""
    cause: str
    form: str
    takeable: str
    size: int
    shop_values: int
    first: int
    last: int
    """The lowest and highest id of their pages, or of their products."""


def asked_values(connection: sa.Connection, catalog: Catalog, *, offers: bool) -> Query:
    """The pages' values that are worth a question. Once there are products, only those that one of them waits on.

    `offers` adds the matched pages' prices and the like, which never become a product's.
    """
    other = values.alias()
    is_alive = sa.exists().where(other.c.page_id == values.c.page_id, other.c.presence == Presence.PRESENT.value)
    is_missed = (values.c.presence == Presence.MISSING.value) & values.c.misfit.is_(None)
    topic = sa.case((~is_missed | is_alive, values.c.parameter))
    columns = (*values.c["page_id", "parameter", "cause", "form", "takeable"], *pages.c["domain", "twin"])
    query = doubted_page_values(Scope()).order_by(None).with_only_columns(*columns, topic.label("topic"))
    query = query.where(values.c.cause > UNSORTED, ~_is_another_parameters())
    if connection.scalar(sa.select(products.c.id).limit(1)) is None:
        return query.add_columns(sa.cast(sa.null(), sa.Integer).label("product_id"))
    # A doubt that a page's items share is asked on the page, while the items have the matches.
    item, linked = pages.alias(), sa.case((matches.c.doubt.is_(None), matches.c.product_id)).label("linked")
    # The owners are found from the few doubts, or SQLite would read all values of every matched page.
    doubt = values.alias()
    waiting = sa.select(doubt.c.page_id, doubt.c.parameter).where(doubt.c.cause > UNSORTED).distinct().subquery()
    owner = sa.select(waiting, matches.c.product_id, linked)
    own = owner.join_from(waiting, matches, matches.c.page_id == waiting.c.page_id)
    shared = owner.join_from(waiting, item, item.c.item_of == waiting.c.page_id).join(
        matches, matches.c.page_id == item.c.id
    )
    owners = sa.union_all(own, shared).subquery()
    query = query.join(owners, (owners.c.page_id == values.c.page_id) & (owners.c.parameter == values.c.parameter))
    query = query.join(products, products.c.id == owners.c.product_id)
    is_wanted = values.c.parameter.not_in(NEVER_SETTLED) | (topic.is_not(None) if offers else sa.false())
    return query.where(is_wanted, _is_lacking(connection, catalog)).add_columns(owners.c.linked.label("product_id"))


def _is_another_parameters() -> sa.ColumnElement[bool]:
    """Whether a value's label fits several parameters, and agreement has proved its row to be another one's."""
    proved = values.alias()
    same_row = (proved.c[name] == values.c[name] for name in ("page_id", "label", "text"))
    is_proved = sa.exists().where(*same_row, proved.c.method == LEARNED, proved.c.status == Status.ACCEPTED.value)
    return values.c.cause.startswith(RIVALS) & is_proved


def _is_lacking(connection: sa.Connection, catalog: Catalog) -> sa.ColumnElement[bool]:
    """Whether a product's category has a value's parameter, and the product has no clear value of it."""
    common, used = catalog.parameters(None), connection.scalars(sa.select(products.c.category).distinct())
    keys = [key for key in catalog.parameter_keys if key not in common]
    pairs = [f"{each} {key}" for each in used for key in catalog.parameters(each) if key not in common]
    # One list, written out: SQLite limits both the number of bound values and the length of a chain of ORs.
    is_narrow = (products.c.category + " " + values.c.parameter).in_(_written_out(pairs))
    has = sa.exists().where(settled.c.product_id == products.c.id, settled.c.parameter == values.c.parameter, IS_CLEAR)
    # Not by the list of the others, which would draw SQLite to the index of parameters.
    return (values.c.parameter.not_in(_written_out(keys)) | is_narrow) & ~has


def _written_out(texts: list[str]) -> sa.BindParameter[Any]:
    return sa.bindparam(None, texts, sa.String(), expanding=True, literal_execute=True)


def page_groups(connection: sa.Connection, asked: Query) -> list[Group]:
    rows = asked.subquery().c
    keys = (rows.domain, rows.topic, rows.cause, rows.form, rows.takeable)
    # First by parameter, since a value is counted once however many products wait on it.
    counts = (sa.func.count(rows.page_id.distinct()), sa.func.count(rows.product_id.distinct()))
    query = sa.select(*keys, *counts, sa.func.min(rows.page_id), sa.func.max(rows.page_id))
    groups: dict[tuple[Any, ...], Group] = {}
    for row in tuples(connection, query.group_by(*keys, rows.parameter)):
        new = Group("page", *row)
        if old := groups.get(row[:5]):
            new = new._replace(size=old.size + new.size, shop_values=old.shop_values + new.shop_values)
            new = new._replace(first=min(old.first, new.first), last=max(old.last, new.last))
        groups[row[:5]] = new
    return list(groups.values())


def product_groups(connection: sa.Connection) -> list[Group]:
    keys, count = doubts.c["kind", "sites", "parameter", "cause", "form", "takeable"], sa.func.count()
    ends = (sa.func.min(doubts.c.product_id), sa.func.max(doubts.c.product_id))
    query = sa.select(*keys, count, count.label("shop_values"), *ends).where(doubts.c.cause.is_not(None))
    return list(map(Group._make, tuples(connection, query.group_by(*keys))))


def values_behind_matches(connection: sa.Connection, catalog: Catalog) -> dict[int, int]:
    """By product, how many values it would gain from the pages that are proposed for it."""
    query = sa.select(products.c.id, sa.func.count(values.c.parameter.distinct()))
    query = query.select_from(matches.join(products).join(values, values.c.page_id == matches.c.page_id))
    query = query.where(matches.c.doubt.is_not(None), is_sure(), values.c.parameter.not_in(NEVER_SETTLED))
    query = query.where(
        values.c.page_id.in_(sa.select(matches.c.page_id).where(matches.c.doubt.is_not(None)).correlate(None))
    )
    return dict(tuples(connection, query.where(_is_lacking(connection, catalog)).group_by(products.c.id)))


def values_of_cause(
    connection: sa.Connection, cause: str, domain: str | None, parameter: str | None, only: Query | None
) -> Iterator[list[tuple[Value, str | None]]]:
    """In chunks, each value with its page's category. With `only`, just those values and their copies."""
    query = sa.select(values, *pages.c["category", "item_of", "twin"]).join(pages).where(values.c.cause == cause)
    query = query.where(*([pages.c.domain == domain] if domain else []))
    query = query.where(*([values.c.parameter == parameter] if parameter else []))
    wanted = None
    if only is not None:
        rows = connection.execute(only.where(values.c.cause == cause))
        wanted = {
            (key, row.parameter) for row in rows if row.topic == parameter for key in (row.page_id, row.twin) if key
        }
    for chunk in _in_chunks(connection, query):
        yield [
            (Value.from_row(row), row["category"])
            for row in chunk
            if wanted is None or any((row[key], row["parameter"]) in wanted for key in ("page_id", "item_of", "twin"))
        ]


def values_of_answer(connection: sa.Connection, answer_id: int) -> Iterator[list[tuple[Value, str | None]]]:
    return _values_where(connection, values.c.answer_id == answer_id)


def misfits_of(connection: sa.Connection, parameter: str) -> Iterator[list[tuple[Value, str | None]]]:
    return _values_where(connection, (values.c.parameter == parameter) & values.c.misfit.is_not(None))


def _values_where(
    connection: sa.Connection, condition: sa.ColumnElement[bool]
) -> Iterator[list[tuple[Value, str | None]]]:
    query = sa.select(values, pages.c.category).join(pages).where(condition)
    for chunk in _in_chunks(connection, query):
        yield [(Value.from_row(row), row["category"]) for row in chunk]


def _in_chunks(connection: sa.Connection, query: Query) -> Iterator[Collection[sa.RowMapping]]:
    """The rows may be written between the chunks."""
    ids = sorted(set(connection.scalars(query.with_only_columns(values.c.page_id))))
    for start in range(0, len(ids), _A_CHUNK):
        yield connection.execute(query.where(values.c.page_id.in_(ids[start : start + _A_CHUNK]))).mappings().all()


def sort_stored_values(database: Database) -> None:
    """Gives their causes to the values that an earlier release has left in review."""
    query = sa.select(values).where(values.c.cause == UNSORTED).limit(_A_CHUNK)
    while _has_rows(database, query):
        with database.writing() as connection:
            write_values(connection, list(map(Value.from_row, connection.execute(query).mappings())))


def has_unsorted_doubts(database: Database) -> bool:
    return _has_rows(database, sa.select(doubts.c.product_id).where(doubts.c.cause.is_(None)))


def _has_rows(database: Database, query: Query) -> bool:
    with database.reading() as connection:
        return connection.execute(query.limit(1)).first() is not None
