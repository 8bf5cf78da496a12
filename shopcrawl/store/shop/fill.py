"""Counts over the shop's settled values: how many there are, and how they have changed since a moment."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.store.models import pages, values
from shopcrawl.store.reasons import note_in
from shopcrawl.store.shop.bulk import Row, tuples, widen_cache
from shopcrawl.store.shop.claims import Claim, claim_columns
from shopcrawl.store.shop.links import HAS_SOURCE
from shopcrawl.store.shop.tables import IS_CLEAR, former, matches, products, settled
from shopcrawl.store.shop.waiting import Query, count_of
from shopcrawl.store.value import Presence

Change = Literal["added", "changed", "lost"]
CHANGES: tuple[Change, ...] = ("added", "changed", "lost")
_MEANING = ("number", "number2", "number3", "unit", "value")


class Difference(NamedTuple):
    code: str
    name: str | None
    category: str | None
    parameter: str
    old: Claim | None
    new: Claim | None
    cause: Message | None
    """Why the old one went, if nothing took its place."""


class Gap(NamedTuple):
    """The products of one category, without those under it, that have no value of a parameter."""

    category: str | None
    parameter: str

    @property
    def condition(self) -> sa.ColumnElement[bool]:
        has = sa.exists().where(settled.c.product_id == products.c.id, settled.c.parameter == self.parameter, IS_CLEAR)
        return (products.c.category == self.category) & ~has


def filled_counts(connection: sa.Connection) -> list[tuple[str | None, str, int, int]]:
    """For each category and parameter: how many products have a value, and how many of those have it from a page."""
    widen_cache(connection)
    keys = (products.c.category, settled.c.parameter)
    query = sa.select(*keys, sa.func.count(), sa.func.count(settled.c.page_id)).join_from(products, settled)
    return tuples(connection, query.where(IS_CLEAR, settled.c.parameter.not_in(BUILT_IN)).group_by(*keys))


def sourceless_counts(connection: sa.Connection) -> dict[str | None, int]:
    query = sa.select(products.c.category, sa.func.count()).where(~HAS_SOURCE)
    return dict(tuples(connection, query.group_by(products.c.category)))


def missed_count(connection: sa.Connection, domain: str, parameter: str) -> int:
    """How many products are linked to a page of the site that has stopped yielding the parameter."""
    query = sa.select(sa.func.count(matches.c.product_id.distinct())).select_from(matches.join(pages).join(values))
    own = (pages.c.domain == domain, pages.c.gone_at.is_(None), matches.c.doubt.is_(None))
    is_missed = (values.c.parameter == parameter, values.c.presence == Presence.MISSING.value)
    return connection.scalar(query.where(*own, *is_missed)) or 0


def change_counts(connection: sa.Connection, since: datetime) -> dict[Change, int]:
    changed, lost = (count_of(connection, changed_keys(each, since)) for each in CHANGES[1:])
    # By subtraction, which spares a look into the history for each new value.
    new = sa.select(settled.c.product_id).where(settled.c.settled_at >= since, settled.c.parameter.not_in(BUILT_IN))
    gone = sa.select(former.c.id).where(_held_at(since), former.c.parameter.not_in(BUILT_IN))
    replaced = count_of(connection, gone) - lost
    return {"added": count_of(connection, new) - replaced, "changed": changed, "lost": lost}


def changed_keys(change: Change, since: datetime) -> Query:
    """The products and parameters whose value now differs so from that at `since`. What came and went is no change."""
    is_same = (former.c.product_id == settled.c.product_id) & (former.c.parameter == settled.c.parameter)
    table = settled if change == "added" else former
    query = sa.select(table.c.product_id, table.c.parameter).where(table.c.parameter.not_in(BUILT_IN))
    if change == "added":
        return query.where(settled.c.settled_at >= since, ~sa.exists().where(is_same, _held_at(since)))
    if change == "lost":
        return query.where(_held_at(since), ~sa.exists().where(is_same))
    differs = sa.or_(*(former.c[key].is_distinct_from(settled.c[key]) for key in _MEANING))
    differs |= ~IS_CLEAR & (former.c.text != settled.c.text)
    return query.where(_held_at(since), sa.exists().where(is_same, differs))


def differences(connection: sa.Connection, change: Change, since: datetime, offset: int, most: int) -> list[Difference]:
    query = changed_keys(change, since)
    keys = tuples(connection, query.order_by(*query.selected_columns).offset(offset).limit(most))
    ids = {product_id for product_id, _ in keys}
    named = sa.select(*products.c["id", "code", "name", "category"]).where(products.c.id.in_(ids))
    about = {product_id: rest for product_id, *rest in connection.execute(named)}
    olds = _versions(connection, former, former.c.product_id.in_(ids) & _held_at(since))
    news = _versions(connection, settled, settled.c.product_id.in_(ids))
    found = []
    for key in keys:
        (code, name, category), old, new = about[key[0]], olds.get(key), news.get(key)
        claims = (Claim.from_row(old) if old else None, Claim.from_row(new) if new else None)
        found.append(Difference(code, name, category, key[1], *claims, note_in(old._mapping, "cause") if old else None))
    return found


def _versions(connection: sa.Connection, table: sa.Table, wanted: sa.ColumnElement[bool]) -> dict[Any, Row]:
    more = (each for each in table.c if each.name in ("product_id", "parameter", "cause", "reasons"))
    rows = connection.execute(sa.select(*claim_columns(table), *more).where(wanted))
    return {(row.product_id, row.parameter): row for row in rows}


def _held_at(moment: datetime) -> sa.ColumnElement[bool]:
    return (former.c.settled_at < moment) & (former.c.replaced_at >= moment)
