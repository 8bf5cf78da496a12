"""Every version of the values of one product or one page."""

import sqlalchemy as sa

from shopcrawl.store.items import ITEM_COLUMNS
from shopcrawl.store.models import answers, history, pages, values
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.claims import claim_columns
from shopcrawl.store.shop.tables import former, settled


def product_versions(connection: sa.Connection, product_id: int) -> list[Row]:
    rows: list[Row] = []
    for table, end in ((former, [former.c.replaced_at, former.c.cause, former.c.reasons]), (settled, [])):
        query = sa.select(*claim_columns(table), table.c.parameter, table.c.origin, table.c.settled_at, *end)
        query = query.add_columns(pages.c.url, *ITEM_COLUMNS).outerjoin_from(
            table, pages, pages.c.id == table.c.page_id
        )
        rows += connection.execute(query.where(table.c.product_id == product_id))
    return rows


def page_versions(connection: sa.Connection, page_id: int) -> list[Row]:
    rows: list[Row] = []
    for table, end in ((history, [history.c.replaced_at]), (values, [])):
        columns = (table.c[key] for key in ("parameter", "method", "read_type", "rule", "status", "found_at", "run_id"))
        query = sa.select(*claim_columns(table), *columns, table.c.pdf_page, *end)
        query = query.add_columns(table.c.decision, *answers.c["action", "decided_by", "decided_at"])
        query = query.outerjoin_from(table, answers, answers.c.id == table.c.answer_id)
        rows += connection.execute(query.where(table.c.page_id == page_id))
    return rows


def page_rows(connection: sa.Connection, ids: set[int]) -> dict[int | None, Row]:
    query = sa.select(pages.c.id, pages.c.url, *ITEM_COLUMNS).where(pages.c.id.in_(ids))
    return {row.id: row for row in connection.execute(query)}
