"""Changes to users. Each checks and writes in one transaction, so two managers cannot lock everyone out."""

import sqlalchemy as sa

from shopcrawl.store import Store
from shopcrawl.store.studio import users
from shopcrawl.store.studio.users import Role, User
from shopcrawl.studio.account.credentials import clean_name, hash_password, new_link, replace_password
from shopcrawl.studio.words import RefusalError


def add(store: Store, name: str, role: Role, password: str) -> str | None:
    """With no password, returns the link by which the user chooses one."""
    name, hashed = clean_name(name), hash_password(password) if password else None
    with store.database.writing() as connection:
        if other := users.user_named(connection, name):
            raise RefusalError("users.errors.taken", name=other.name)
        user = users.add_user(connection, name, role)
        replace_password(connection, user, hashed)
        return None if hashed else new_link(connection, user)


def change_role(store: Store, name: str, role: Role) -> None:
    with store.database.writing() as connection:
        user = _named(connection, name) if role is Role.MANAGER else _dispensable(connection, name)
        users.set_role(connection, user, role)


def reset(store: Store, name: str) -> str:
    """The old password and its sessions end at once. Returns the link by which the user chooses a new one."""
    with store.database.writing() as connection:
        user = _dispensable(connection, name)
        replace_password(connection, user, None)
        return new_link(connection, user)


def remove(store: Store, name: str) -> None:
    """Sessions, tokens and links go with their user. Decisions hold their author's name, and stay."""
    with store.database.writing() as connection:
        users.remove_user(connection, _dispensable(connection, name))


def is_last_manager(user: User, everyone: list[User]) -> bool:
    """One who has not chosen a password may never come."""
    return user.is_manager and not any(each.is_manager and each.has_password for each in everyone if each != user)


def _named(connection: sa.Connection, name: str) -> User:
    if user := users.user_named(connection, name):
        return user
    raise RefusalError("users.errors.unknown", name=name)


def _dispensable(connection: sa.Connection, name: str) -> User:
    user = _named(connection, name)
    if is_last_manager(user, users.all_users(connection)):
        raise RefusalError("users.errors.last", name=user.name)
    return user
