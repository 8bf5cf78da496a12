"""A cheap sign of whether the products, their pages or what is known of them have changed."""

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import answers, runs
from shopcrawl.store.shop.tables import decisions, products


def data_stamp(database: Database) -> tuple[object, ...]:
    figures = (
        sa.func.count(runs.c.finished_at),
        sa.func.count(products.c.id),
        sa.func.max(decisions.c.id),
        sa.func.max(answers.c.id),
    )
    with database.reading() as connection:
        return tuple(connection.scalar(sa.select(each)) for each in figures)
