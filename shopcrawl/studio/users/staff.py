"""Changes to users. Each checks and writes in one transaction, so two managers cannot lock everyone out."""

import sqlalchemy as sa

from shopcrawl.store import Store
from shopcrawl.store.studio import users
from shopcrawl.store.studio.keys import revoke_links_from
from shopcrawl.store.studio.users import Role, User
from shopcrawl.studio.account.credentials import clean_name, hand_over, hash_password, new_link
from shopcrawl.studio.words import RefusalError


def add(store: Store, name: str, role: Role, password: str, by: User | None = None) -> str | None:
    """With no password, returns the link by which the user chooses one."""
    name, hashed = clean_name(name), hash_password(password) if password else None
    with store.database.writing() as connection:
        if other := users.user_named(connection, name):
            raise RefusalError("users.errors.taken", name=other.name)
        user = users.add_user(connection, name, role)
        hand_over(connection, user, hashed)
        return None if hashed else new_link(connection, user, by)


def change_role(store: Store, name: str, role: Role) -> None:
    with store.database.writing() as connection:
        user = _named(connection, name) if role is Role.MANAGER else _dispensable(connection, name)
        users.set_role(connection, user, role)
        if role is not Role.MANAGER:
            revoke_links_from(connection, user)


def reset(store: Store, name: str, by: User | None = None) -> str:
    """The old password, its sessions and tokens end at once. Returns the link by which the user chooses a new one."""
    with store.database.writing() as connection:
        user = _dispensable(connection, name)
        hand_over(connection, user, None)
        return new_link(connection, user, by)


def remove(store: Store, name: str) -> None:
    """Sessions, tokens and links go with their user. Decisions hold their author's name, and stay."""
    with store.database.writing() as connection:
        user = _dispensable(connection, name)
        revoke_links_from(connection, user)
        users.remove_user(connection, user)


def is_last_manager(user: User, everyone: list[User]) -> bool:
    """A manager who has not chosen a password yet does not count, and may never sign in."""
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
