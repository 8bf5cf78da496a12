"""Sessions, API tokens and one-time links. Each is a random secret, of which only the digest is stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.store.studio.tables import keys, users
from shopcrawl.store.studio.users import USERS, User


class Kind(StrEnum):
    SESSION = "session"
    TOKEN = "token"
    LINK = "link"
    """Lets its user choose a password. With no user, it creates the first manager."""


LIFETIMES = {Kind.SESSION: timedelta(days=14), Kind.LINK: timedelta(days=2)}


@dataclass(frozen=True)
class Key:
    digest: str
    user_id: int | None
    label: str
    created_at: datetime


def digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_key(connection: sa.Connection, kind: Kind, user: User | None, label: str = "") -> str:
    secret, now = secrets.token_urlsafe(32), datetime.now(UTC)
    connection.execute(sa.delete(keys).where(keys.c.expires_at <= now))
    row = {"digest": digest(secret), "kind": kind.value, "user_id": user and user.id, "label": label, "created_at": now}
    connection.execute(sa.insert(keys).values(**row, expires_at=now + LIFETIMES[kind] if kind in LIFETIMES else None))
    return secret


def is_live(connection: sa.Connection, kind: Kind, secret: str) -> bool:
    return connection.scalar(sa.select(keys.c.digest).where(_live(kind), keys.c.digest == digest(secret))) is not None


def holder(connection: sa.Connection, kind: Kind, secret: str) -> User | None:
    query = USERS.join_from(users, keys).where(_live(kind), keys.c.digest == digest(secret))
    row = connection.execute(query).first()
    return User(*row) if row else None


def live_keys(connection: sa.Connection, kind: Kind, user: User) -> list[Key]:
    query = sa.select(keys.c.digest, keys.c.user_id, keys.c.label, keys.c.created_at).order_by(keys.c.created_at)
    return [Key(*row) for row in connection.execute(query.where(_live(kind), keys.c.user_id == user.id))]


def revoke_keys(connection: sa.Connection, kind: Kind, user: User | None, only: str | None = None) -> None:
    """All of a user's keys of one kind, or `only` the one with that digest."""
    statement = sa.delete(keys).where(keys.c.kind == kind.value, keys.c.user_id == (user and user.id))
    connection.execute(statement if only is None else statement.where(keys.c.digest == only))


def revoke_links_from(connection: sa.Connection, issuer: User) -> None:
    """A link's label is the name of the manager who has handed it out, and so knows it."""
    connection.execute(sa.delete(keys).where(keys.c.kind == Kind.LINK.value, keys.c.label == issuer.name))


def _live(kind: Kind) -> sa.ColumnElement[bool]:
    return (keys.c.kind == kind.value) & (keys.c.expires_at.is_(None) | (keys.c.expires_at > datetime.now(UTC)))
