"""The linked pages that were read in another category than their product's."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.models import PRESENT_PAGE, pages
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.tables import matches, page_states, products

_LINKED = matches.join(pages).join(products)
_PAGE = sa.func.coalesce(pages.c.item_of, pages.c.id)
_IS_DUE = page_states.c.snapshot == "due"


def mark_misread(database: Database, is_misread: Callable[[str | None, str | None], bool]) -> None:
    """Among the pages of the products that are to be settled. It asks by the page's category and the shop's."""
    # A subquery keeps the planner from walking through all links.
    own = matches.c.product_id.in_(sa.select(products.c.id).where(products.c.stale == sa.true()).correlate(None))
    kinds = (pages.c.category, products.c.shop_category)
    query = sa.select(_PAGE, *kinds).select_from(_LINKED).where(own, matches.c.doubt.is_(None), kinds[1].is_not(None))
    with database.reading() as connection:
        found = {key for key, read_in, wanted in connection.execute(query) if is_misread(read_in, wanted)}
    if found:
        with database.writing() as connection:
            statement = sa.update(page_states).where(page_states.c.page_id == sa.bindparam("page"))
            connection.execute(statement.values(snapshot="due"), [{"page": key} for key in found])


def due_domains(database: Database) -> list[str]:
    with database.reading() as connection:
        return list(connection.scalars(sa.select(pages.c.domain).join(page_states).where(_IS_DUE).distinct()))


def due_pages(database: Database, domain: str, most: int) -> list[Row]:
    """Each with its `id`, `url`, and whether it is `present`."""
    query = sa.select(pages.c.id, pages.c.url, PRESENT_PAGE.label("present")).join(page_states)
    with database.reading() as connection:
        return list(connection.execute(query.where(_IS_DUE, pages.c.domain == domain).limit(most)))


def shop_categories(database: Database, ids: Collection[int]) -> list[Row]:
    """Each page's id with the category, as imported, of each product that it or one of its items is linked to."""
    query = sa.select(_PAGE, products.c.shop_category).select_from(_LINKED).where(matches.c.doubt.is_(None))
    family = sa.select(pages.c.id).where(pages.c.item_of.in_(ids)).correlate(None)
    with database.reading() as connection:
        return [row for own in (ids, family) for row in connection.execute(query.where(matches.c.page_id.in_(own)))]


def unmark(connection: sa.Connection, ids: Collection[int]) -> None:
    """They have been read, and are to be matched and settled again."""
    done = sa.update(page_states).where(page_states.c.page_id.in_(ids))
    connection.execute(done.values(snapshot="read", stale=True))
