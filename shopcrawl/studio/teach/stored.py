"""Which pages of a site are stored, and with what values."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.store import Store
from shopcrawl.store.models import PRESENT_PAGE, pages, values
from shopcrawl.store.value import Presence

_IS_PRODUCT = pages.c.kind == Kind.PRODUCT.value
_IN_USE = values.c.status.in_([Status.ACCEPTED.value, Status.CONFIRMED.value, Status.REVIEW.value])
_PAGE_ID = sa.func.coalesce(pages.c.item_of, pages.c.id)
_LIKE_PAGES = 50


class Place(NamedTuple):
    page_id: int
    item_id: int


class Held(NamedTuple):
    """A stored value; the default is none."""

    text: str = ""
    meaning: object = None
    waits: bool = False


def page_counts(store: Store) -> dict[str, int]:
    query = sa.select(pages.c.domain, sa.func.count()).where(PRESENT_PAGE).group_by(pages.c.domain)
    with store.database.reading() as connection:
        return {domain: count for domain, count in connection.execute(query)}  # noqa: C416


def listed_pages(store: Store, domain: str, search: str, skip: int, count: int) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """One screen of a site's stored pages, products first."""
    query = sa.select(pages.c.url, pages.c.kind, pages.c.category, pages.c.seen_at)
    query = query.where(PRESENT_PAGE, pages.c.domain == domain, pages.c.url.icontains(search, autoescape=True))
    query = query.order_by(sa.case((_IS_PRODUCT, 0), else_=1), pages.c.id).offset(skip).limit(count)
    with store.database.reading() as connection:
        return connection.execute(query).all()


def sample_urls(store: Store, domain: str, categories: Sequence[str] | None, besides: str, count: int) -> list[str]:
    """Products from all over the site, and the same ones each time. Until a crawl has told them apart, any pages."""
    query = sa.select(pages.c.url).where(PRESENT_PAGE, pages.c.domain == domain, pages.c.url != besides)
    query = query if categories is None else query.where(pages.c.category.in_(categories))
    query = query.order_by(pages.c.digest).limit(count)
    with store.database.reading() as connection:
        return list(connection.scalars(query.where(_IS_PRODUCT))) or list(connection.scalars(query))


def other_urls(store: Store, domain: str, counts: Mapping[Kind, int], besides: str) -> list[str]:
    """So many pages of each kind, the same ones each time."""
    query = sa.select(pages.c.url).where(PRESENT_PAGE, pages.c.domain == domain, pages.c.url != besides)
    queries = (query.where(pages.c.kind == kind.value).order_by(pages.c.id).limit(n) for kind, n in counts.items())
    with store.database.reading() as connection:
        return [url for each in queries for url in connection.scalars(each)]


def usual_parameters(store: Store, domain: str, category: str | None) -> set[str]:
    """Those with a value on some of the site's products in the category."""
    like = sa.select(pages.c.id).where(pages.c.domain == domain, _IS_PRODUCT, pages.c.category == category)
    with store.database.reading() as connection:
        ids = list(connection.scalars(like.order_by(pages.c.id).limit(_LIKE_PAGES)))
        return set(connection.scalars(sa.select(values.c.parameter).where(values.c.page_id.in_(ids), _IN_USE)))


def held_values(store: Store, domain: str, key: str) -> dict[Place, Held]:
    """A value that its page no longer yields is none, though it may wait for review."""
    meaning = values.c.number, values.c.number2, values.c.number3, values.c.value
    query = sa.select(_PAGE_ID, pages.c.id, values.c.text, values.c.presence, values.c.status, *meaning)
    query = query.join_from(pages, values, values.c.page_id == pages.c.id)
    query = query.where(pages.c.domain == domain, pages.c.gone_at.is_(None), values.c.parameter == key, _IN_USE)
    held = {}
    with store.database.reading() as connection:
        for page_id, item_id, text, presence, status, *read in connection.execute(query):
            value = Held(text, read if any(read) else text) if presence == Presence.PRESENT else Held()
            held[Place(page_id, item_id)] = value._replace(waits=status == Status.REVIEW)
    return held


def page_names(store: Store, ids: Collection[int]) -> dict[int, tuple[str, str]]:
    """Each page's address, and its product's name or else the address again."""
    named = pages.outerjoin(values, (values.c.page_id == pages.c.id) & (values.c.parameter == "name"))
    query = sa.select(pages.c.id, pages.c.url, values.c.text).select_from(named).where(pages.c.id.in_(ids))
    with store.database.reading() as connection:
        return {page_id: (url, name or url) for page_id, url, name in connection.execute(query)}
