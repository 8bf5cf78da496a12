"""Who may use the studio. A name is the same in any letter case; a user has no password until they choose one."""

import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.store.columns import storable_text
from shopcrawl.store.studio.tables import users

LONGEST_NAME = 64


class Role(StrEnum):
    MANAGER = "manager"
    OPERATOR = "operator"


@dataclass(frozen=True)
class User:
    id: int
    name: str
    role: str
    has_password: bool

    @property
    def is_manager(self) -> bool:
        return self.role == Role.MANAGER


USERS = sa.select(users.c.id, users.c.name, users.c.role, users.c.password_hash.is_not(None))


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", storable_text(name)).casefold().split())


def all_users(connection: sa.Connection) -> list[User]:
    return [User(*row) for row in connection.execute(USERS.order_by(users.c.folded))]


def user_named(connection: sa.Connection, name: str) -> User | None:
    row = connection.execute(USERS.where(users.c.folded == folded(name))).first()
    return User(*row) if row else None


def add_user(connection: sa.Connection, name: str, role: Role) -> User:
    row = {"name": name, "folded": folded(name), "role": role.value, "created_at": datetime.now(UTC)}
    connection.execute(sa.insert(users).values(row))
    return User(*connection.execute(USERS.where(users.c.folded == row["folded"])).one())


def remove_user(connection: sa.Connection, user: User) -> None:
    connection.execute(sa.delete(users).where(users.c.id == user.id))


def set_role(connection: sa.Connection, user: User, role: Role) -> None:
    connection.execute(sa.update(users).where(users.c.id == user.id).values(role=role.value))


def password_hash(connection: sa.Connection, user: User) -> str | None:
    hashed: str | None = connection.scalar(sa.select(users.c.password_hash).where(users.c.id == user.id))
    return hashed


def set_password_hash(connection: sa.Connection, user: User, hashed: str | None) -> None:
    connection.execute(sa.update(users).where(users.c.id == user.id).values(password_hash=hashed))
