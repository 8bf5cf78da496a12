"""The sites' profiles, and the signs of the pages that they are learned from."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.profile.signs import Signs, are_alike
from shopcrawl.store.columns import BLOB, ID, TABLE_OPTIONS, Moment, name
from shopcrawl.store.database import Database, in_chunks, upsert
from shopcrawl.store.models import IS_SHOWN, PRESENT_PAGE, metadata, pages, runs, values
from shopcrawl.store.pages import Visit
from shopcrawl.store.snapshots import pack, unpack
from shopcrawl.store.value import Presence

T = TypeVar("T")
_LATEST, _OTHERS = 100, 200
_AT_ONCE = 500

# `profile` and `advice` are digests of what the page was last read with.
# `redesigned_in` is the run that changed its layout.
page_signs = sa.Table(
    "shopcrawl_page_signs",
    metadata,
    sa.Column("page_id", ID, primary_key=True, autoincrement=False),
    sa.Column("body", BLOB, nullable=False),
    sa.Column("profile", name(32), nullable=False),
    sa.Column("advice", name(32), nullable=False),
    sa.Column("redesigned_in", ID),
    **TABLE_OPTIONS,
)

profiles = sa.Table(
    "shopcrawl_profiles",
    metadata,
    sa.Column("domain", name(255), primary_key=True),
    sa.Column("body", BLOB, nullable=False),
    sa.Column("learned_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

_SIGNED = pages.join(page_signs, page_signs.c.page_id == pages.c.id)


class SignedPage(NamedTuple):
    id: int
    url: str
    category: str | None
    signs: Signs
    advice: str


class Redesign(NamedTuple):
    run_id: int
    at: datetime
    pages: int


def save_signs(connection: sa.Connection, run_id: int, visits: Sequence[Visit]) -> None:
    found = {each.page_id: each.reading.evidence for each in visits if each.reading and each.reading.evidence}
    stored = {
        row.page_id: row for row in connection.execute(page_signs.select().where(page_signs.c.page_id.in_(found)))
    }
    rows = []
    for key, evidence in found.items():
        old = stored.get(key)
        before = old and _loaded(Signs, old.body)
        has_changed = before and not are_alike(before.skeleton, evidence.signs.skeleton)
        marks = {"profile": evidence.profile, "advice": evidence.advice}
        redesigned_in = run_id if has_changed else old.redesigned_in if old else None
        rows.append({"page_id": key, "body": _dumped(evidence.signs), "redesigned_in": redesigned_in} | marks)
    upsert(connection, page_signs, ["page_id"], rows)


def sample_signs(database: Database, domain: str) -> list[Signs]:
    """Those of the pages that changed last, which show a redesign first, and of some from all over the site."""
    own = sa.select(pages.c.id).select_from(_SIGNED).where(_of_site(domain), pages.c.joined_to.is_(None))
    latest_first = pages.c.changed_at.desc(), pages.c.id.desc()
    with database.reading() as connection:
        ids = {*connection.scalars(own.order_by(*latest_first).limit(_LATEST))}
        ids |= {*connection.scalars(own.where(pages.c.id.not_in(ids)).order_by(pages.c.digest).limit(_OTHERS))}
        query = sa.select(page_signs.c.body).select_from(_SIGNED).where(pages.c.id.in_(ids)).order_by(*latest_first)
        return list(filter(None, (_loaded(Signs, body) for body in connection.scalars(query))))


def load_profile(database: Database, domain: str) -> Profile:
    with database.reading() as connection:
        body = connection.scalar(sa.select(profiles.c.body).where(profiles.c.domain == domain))
    return (body and _loaded(Profile, body)) or Profile()


def save_profile(database: Database, domain: str, profile: Profile) -> None:
    row = {"domain": domain, "body": _dumped(profile), "learned_at": datetime.now(UTC)}
    with database.writing() as connection:
        upsert(connection, profiles, ["domain"], [row])


def learned_at(database: Database, domain: str) -> datetime | None:
    with database.reading() as connection:
        at: datetime | None = connection.scalar(sa.select(profiles.c.learned_at).where(profiles.c.domain == domain))
    return at


def last_redesign(database: Database, domain: str, fewest: int) -> Redesign | None:
    """The last run in which at least so many pages changed their layout."""
    query = sa.select(runs.c.id, runs.c.started_at, sa.func.count()).where(_of_site(domain))
    query = query.select_from(_SIGNED.join(runs, runs.c.id == page_signs.c.redesigned_in))
    query = query.group_by(runs.c.id, runs.c.started_at).having(sa.func.count() >= fewest)
    with database.reading() as connection:
        row = connection.execute(query.order_by(runs.c.id.desc()).limit(1)).first()
    return Redesign(*row) if row else None


def read_with_others(database: Database, domain: str, profile: str) -> Iterator[list[SignedPage]]:
    """The pages that were last read with another profile than this one, a few at a time."""
    query = sa.select(*pages.c["id", "url", "category"], *page_signs.c["body", "advice"]).select_from(_SIGNED)
    query = query.where(_of_site(domain), page_signs.c.profile != profile)
    for rows in in_chunks(database, query, pages.c.id, _AT_ONCE):
        signed = ((row, _loaded(Signs, row.body)) for row in rows)
        yield [SignedPage(row.id, row.url, row.category, signs, row.advice) for row, signs in signed if signs]


def mark_in_step(database: Database, ids: Collection[int], profile: str) -> None:
    with database.writing() as connection:
        connection.execute(sa.update(page_signs).where(page_signs.c.page_id.in_(ids)).values(profile=profile))


def seen_in(database: Database, ids: Collection[int], run_id: int) -> list[int]:
    with database.reading() as connection:
        return list(connection.scalars(sa.select(pages.c.id).where(pages.c.id.in_(ids), pages.c.run_id == run_id)))


def shown_statuses(database: Database, ids: Collection[int]) -> Counter[tuple[str, Status]]:
    """How many of these pages show each parameter with each status."""
    query = sa.select(values.c.parameter, values.c.status).join(pages).where(IS_SHOWN)
    query = query.where(values.c.presence == Presence.PRESENT.value)
    with database.reading() as connection:
        found = (row for key in (pages.c.id, pages.c.item_of) for row in connection.execute(query.where(key.in_(ids))))
        return Counter((parameter, Status(status)) for parameter, status in found)


def _of_site(domain: str) -> sa.ColumnElement[bool]:
    return (pages.c.domain == domain) & PRESENT_PAGE & (pages.c.kind == Kind.PRODUCT.value)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def _dumped(data: Signs | Profile) -> bytes:
    return pack(_adapter(type(data)).dump_json(data).decode())


def _loaded(kind: type[T], body: bytes) -> T | None:
    """None for what another release has written in another shape. New code reads every page again anyway."""
    try:
        found: T = _adapter(kind).validate_json(unpack(body))
    except ValidationError:
        return None
    return found
