"""Puts back the values that pages had before a rule or a label read them otherwise.

Reading the pages again would not do: what only that rule found would wait for review as gone from its page.
"""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from shopcrawl.store.models import history, pages, runs, values
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.marks import touch_pages, touch_products
from shopcrawl.store.shop.tables import matches
from shopcrawl.store.value import Value, write_values


def read_since(connection: sa.Connection, at: datetime) -> set[str]:
    """The sites that a run has begun on since."""
    return set(connection.scalars(sa.select(runs.c.domain).where(runs.c.started_at >= at).distinct()))


def rewind_values(connection: sa.Connection, domain: str, keys: Collection[str], at: datetime) -> list[Value]:
    """Returns those that it has put back. Values that a person has decided on singly stay."""
    later = sa.select(runs.c.id).where(runs.c.domain == domain, runs.c.started_at >= at)
    is_free = values.c.decision.is_(None) | values.c.answer_id.is_not(None)
    restored: list[Value] = []
    for key in keys:
        found = sa.select(values.c.page_id).join(pages).where(values.c.parameter == key, values.c.run_id.in_(later))
        for ids in chunks(connection.scalars(found.where(is_free, pages.c.gone_at.is_(None))).all()):
            own = (history.c.page_id.in_(ids), history.c.parameter == key, history.c.run_id.not_in(later))
            rows = connection.execute(sa.select(history).where(*own).order_by(history.c.id)).mappings()
            last = {row["page_id"]: row for row in rows}.values()
            connection.execute(sa.delete(values).where(values.c.page_id.in_(ids), values.c.parameter == key))
            connection.execute(sa.delete(history).where(history.c.id.in_([row["id"] for row in last])))
            write_values(connection, earlier := list(map(Value.from_row, last)))
            restored += earlier
            touch_pages(connection, ids)
            touch_products(connection, sa.select(matches.c.product_id).where(matches.c.page_id.in_(ids)))
    return restored
