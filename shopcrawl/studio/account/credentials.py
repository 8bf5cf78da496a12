"""Names, passwords and the links by which a password is chosen."""

import secrets
import threading
import unicodedata
from functools import cache

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.store import Store
from shopcrawl.store.studio import users
from shopcrawl.store.studio.keys import Kind, holder, is_live, issue_key, revoke_keys
from shopcrawl.store.studio.users import LONGEST_NAME, Role, User
from shopcrawl.studio.words import RefusalError

SHORTEST_PASSWORD = 10
_HASHER = PasswordHasher()
# Each hash takes 64 MB.
_HASHING = threading.Semaphore(2)


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise RefusalError("account.errors.name", most=LONGEST_NAME)
    return name


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise RefusalError("account.errors.short", least=SHORTEST_PASSWORD)
    with _HASHING:
        return _HASHER.hash(_bytes(password))


def authenticate(store: Store, name: str, password: str) -> User | None:
    """An unknown name takes as long as a wrong password."""
    with store.database.reading() as connection:
        user = users.user_named(connection, name)
        hashed = users.password_hash(connection, user) if user else None
    try:
        with _HASHING:
            _HASHER.verify(hashed or _decoy(), _bytes(password))
    except (VerificationError, InvalidHashError):
        return None
    return user


def replace_password(connection: sa.Connection, user: User, hashed: str | None) -> None:
    """Signs out whoever knew the old one."""
    users.set_password_hash(connection, user, hashed)
    revoke_keys(connection, Kind.SESSION, user)
    revoke_keys(connection, Kind.LINK, user)


def new_link(connection: sa.Connection, user: User | None) -> str:
    """The path of a one-time link, which replaces the user's earlier one."""
    revoke_keys(connection, Kind.LINK, user)
    return f"/setup/{issue_key(connection, Kind.LINK, user)}"


def first_link(store: Store) -> str | None:
    """While there is no user, the link that creates the manager."""
    with store.database.writing() as connection:
        return None if users.all_users(connection) else new_link(connection, None)


def reset_link(store: Store, name: str) -> str:
    with store.database.writing() as connection:
        if user := users.user_named(connection, name):
            return new_link(connection, user)
        names = [each.name for each in users.all_users(connection)]
    others = f"; the users are {', '.join(names)}" if names else "; 'shopcrawl studio' creates the first"
    raise InputError(f"there is no user '{name}'{did_you_mean(name, names) or others}")


def link_owner(connection: sa.Connection, secret: str) -> User | None:
    """None for the link that creates the manager."""
    if not is_live(connection, Kind.LINK, secret):
        raise RefusalError("account.errors.link")
    return holder(connection, Kind.LINK, secret)


def use_link(store: Store, secret: str, name: str, password: str) -> User:
    hashed = hash_password(password)
    with store.database.writing() as connection:
        user = link_owner(connection, secret) or users.add_user(connection, clean_name(name), Role.MANAGER)
        revoke_keys(connection, Kind.LINK, None)
        replace_password(connection, user, hashed)
    return user


def _bytes(password: str) -> bytes:
    """Keyboards differ in how they compose 'ř'."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _HASHER.hash(secrets.token_bytes(32))
