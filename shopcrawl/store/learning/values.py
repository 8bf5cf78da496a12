"""Applies the lessons to pages that are being stored, and to the stored values when the lessons change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, as_message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.lessons import LEARNED, Lesson, apply_lessons, unlearned, with_lessons
from shopcrawl.extraction.lessons.reading import plain
from shopcrawl.extraction.reading import KeptRow, Reading
from shopcrawl.store.answers import StandingAnswers
from shopcrawl.store.definitions import Definitions
from shopcrawl.store.items import item_ids
from shopcrawl.store.learning.lessons import site_lessons
from shopcrawl.store.learning.tables import due_lessons
from shopcrawl.store.models import history, pages, values
from shopcrawl.store.observations import Sighted, observed
from shopcrawl.store.rows import load_rows
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.marks import touch_products
from shopcrawl.store.shop.tables import matches
from shopcrawl.store.value import Presence, Value, write_values

_ITEMS_A_STEP = 500
_ABOUT_A_PAGE = pages.c["id", "domain", "category", "language", "snapshot_id", "run_id", "seen_at", "has_items"]


def teach_readings(connection: sa.Connection, readings: Sequence[Reading]) -> None:
    """In the transaction that stores them, so that no page is stored under lessons that have changed meanwhile."""
    for domain in {each.domain for each in readings if each.kind is Kind.PRODUCT}:
        if lessons := site_lessons(connection, domain):
            catalog = Definitions(connection, lessons.keys())
            for each in (each for each in readings if each.domain == domain):
                defined = {key: found for key in lessons if (found := catalog.definition(each.category, key))}
                apply_lessons(each, lessons, defined, catalog.lineage(each.category))


def reteach_some(connection: sa.Connection) -> bool:
    """Brings some items of one site in step with its lessons, from their stored rows. Returns whether any were due."""
    if not (first := connection.execute(sa.select(due_lessons).order_by(*due_lessons.c).limit(1)).first()):
        return False
    own = (due_lessons.c.domain == first.domain) & (due_lessons.c.done == first.done)
    keys = connection.scalars(sa.select(due_lessons.c.parameter).where(own)).all()
    query = sa.select(*_ABOUT_A_PAGE).where(pages.c.domain == first.domain, pages.c.kind == Kind.PRODUCT.value)
    items = connection.execute(query.where(pages.c.id > first.done).order_by(pages.c.id).limit(_ITEMS_A_STEP)).all()
    _reteach(connection, first.domain, keys, items)
    if len(items) < _ITEMS_A_STEP:
        connection.execute(sa.delete(due_lessons).where(own))
    else:
        connection.execute(sa.update(due_lessons).where(own).values(done=items[-1].id))
    return True


def load_values(connection: sa.Connection, ids: Sequence[int], keys: Sequence[str]) -> dict[tuple[int, str], Value]:
    query = sa.select(values).where(values.c.page_id.in_(ids), values.c.parameter.in_(keys))
    return {(row["page_id"], row["parameter"]): Value.from_row(row) for row in connection.execute(query).mappings()}


def learned_counts(connection: sa.Connection, domain: str | None) -> Counter[tuple[str, str, str]]:
    """How many values are learned, by site, parameter and plain label."""
    about = pages.c.domain, values.c.parameter, values.c.label
    query = sa.select(*about, sa.func.count()).join_from(values, pages).group_by(*about)
    query = query.where(values.c.method == LEARNED, ~pages.c.has_items, *([pages.c.domain == domain] if domain else []))
    counts = Counter[tuple[str, str, str]]()
    for site, key, label, count in connection.execute(query):
        counts[site, key, plain(label or "")] += count
    return counts


def findings_of(value: Value) -> list[Finding]:
    """The value and its alternatives as the page has given them."""
    note = as_message(value.note) if value.note else None
    meaning = tuple(value.numbers), value.unit, value.value
    best = Finding(value.text, value.relevance, value.method, value.rule, value.label, *meaning, note, value.pdf_page)
    return [best, *map(_finding, value.alternatives)]


def _finding(data: dict[str, Any]) -> Finding:
    note = Message.restore(data["note"], data.get("reason")) if data.get("note") else None
    known = {name: cell for name, cell in data.items() if name in Finding.__dataclass_fields__}
    return replace(Finding(**known), numbers=tuple(map(Decimal, data.get("numbers", ()))), note=note)


def _reteach(connection: sa.Connection, domain: str, keys: Sequence[str], items: Sequence[Row]) -> None:
    lessons, catalog, answers = (
        site_lessons(connection, domain),
        Definitions(connection, keys),
        StandingAnswers(connection),
    )
    stored, rows = load_values(connection, [each.id for each in items], keys), _rows_of(connection, items)
    changes: list[tuple[Value | None, Value | None]] = []
    for item, key in ((item, key) for item in items for key in keys):
        old, parameter = stored.get((item.id, key)), catalog.definition(item.category, key)
        if parameter and not (old and old.decision):
            own = [each for each in lessons.get(key, ()) if each.holds_in(catalog.lineage(item.category))]
            if (new := _retaught(item, key, parameter, old, rows.get(item.id, ()), own)) != old:
                changes.append((old, new))
                if new:
                    answers.apply(new, domain, parameter)
    _write(connection, changes)


def _rows_of(connection: sa.Connection, items: Sequence[Row]) -> dict[int, list[KeptRow]]:
    """A page with several items has the rows that they all share."""
    families = item_ids(connection, [each.id for each in items if each.has_items])
    rows = load_rows(connection, {*(each.id for each in items), *(key for each in families.values() for key in each)})
    for page_id, ids in families.items():
        if own := [rows[key] for key in ids if key in rows]:
            shared = set.intersection(*map(set, own))
            rows[page_id] = [row for row in own[0] if row in shared]
    return rows


def _retaught(
    item: Row, key: str, parameter: Parameter, old: Value | None, rows: Sequence[KeptRow], lessons: Sequence[Lesson]
) -> Value | None:
    printed = findings_of(old) if old and old.presence == Presence.PRESENT else []
    findings = with_lessons(unlearned(printed), rows, lessons, parameter, item.language)
    if old and not printed and not findings:
        # A value that has left its page waits for a person, unless its lesson is gone too.
        is_backed = old.method != LEARNED or any(plain(each.label) == plain(old.label or "") for each in lessons)
        return old if is_backed else None
    if old and findings == printed and not (old.misfit and old.method == LEARNED):
        return old
    if not findings:
        return None
    new = observed(
        Sighted(item.id, item.language, item.snapshot_id, item.run_id, item.seen_at), key, findings, parameter
    )
    if old and old.meaning == new.meaning:
        # It keeps the run that first found it, or undoing a later edit would take it for that edit's work.
        return replace(new, run_id=old.run_id, found_at=old.found_at, suspicion=old.suspicion, reopened=old.reopened)
    return new


def _write(connection: sa.Connection, changes: Sequence[tuple[Value | None, Value | None]]) -> None:
    write_values(connection, (new for _, new in changes if new))
    if withdrawn := [{"row": old.page_id, "key": old.parameter} for old, new in changes if old and not new]:
        own = (values.c.page_id == sa.bindparam("row")) & (values.c.parameter == sa.bindparam("key"))
        connection.execute(sa.delete(values).where(own), withdrawn)
    ending = {"replaced_at": datetime.now(UTC), "alternatives": []}
    if ended := [old.row() | ending for old, new in changes if old and not (new and new.meaning == old.meaning)]:
        connection.execute(sa.insert(history), ended)
    if ids := {each.page_id for change in changes for each in change if each}:
        touch_products(connection, sa.select(matches.c.product_id).where(matches.c.page_id.in_(ids)))
