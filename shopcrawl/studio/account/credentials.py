"""Names, passwords and the links by which a password is chosen."""

import secrets
import threading
import unicodedata
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message
from shopcrawl.store import Store
from shopcrawl.store.studio import users
from shopcrawl.store.studio.keys import Kind, holder, is_live, issue_key, revoke_keys, revoke_links_from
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


class Proof(NamedTuple):
    """A password that was right. It is worth nothing once the user's stored hash is another."""

    user: User
    hashed: str


def authenticate(store: Store, name: str, password: str) -> Proof | None:
    """An unknown name takes as long as a wrong password."""
    with store.database.reading() as connection:
        user = users.user_named(connection, name)
        hashed = users.password_hash(connection, user) if user else None
    try:
        with _HASHING:
            _HASHER.verify(hashed or _decoy(), _bytes(password))
    except (VerificationError, InvalidHashError):
        return None
    return Proof(user, hashed) if user and hashed else None


def replace_password(connection: sa.Connection, user: User, hashed: str | None) -> None:
    """Signs out whoever knew the old one."""
    users.set_password_hash(connection, user, hashed)
    revoke_keys(connection, Kind.SESSION, user)
    revoke_keys(connection, Kind.LINK, user)


def hand_over(connection: sa.Connection, user: User, hashed: str | None) -> None:
    """Sets a password without the old one. The account may be changing hands, so nothing made with it stays valid."""
    replace_password(connection, user, hashed)
    revoke_keys(connection, Kind.TOKEN, user)
    revoke_links_from(connection, user)


def new_link(connection: sa.Connection, user: User | None, issuer: User | None = None) -> str:
    """The path of a one-time link, which replaces the user's earlier one. `issuer` is the manager who sees it."""
    revoke_keys(connection, Kind.LINK, user)
    return f"/setup/{issue_key(connection, Kind.LINK, user, issuer.name if issuer else '')}"


def first_link(store: Store) -> str | None:
    """While there is no user, the link that creates the manager."""
    with store.database.writing() as connection:
        return None if users.all_users(connection) else new_link(connection, None)


def reset_link(store: Store, name: str) -> str:
    with store.database.writing() as connection:
        if user := users.user_named(connection, name):
            hand_over(connection, user, None)
            return new_link(connection, user)
        names = [each.name for each in users.all_users(connection)]
    others = (
        message("account.users_are", "; the users are {names}", names=", ".join(names))
        if names
        else message("account.no_users", "; 'shopcrawl studio' creates the first")
    )
    hint = did_you_mean(name, names) or others
    raise InputError(message("account.no_user", "there is no user '{name}'{hint}", name=name, hint=hint))


def link_owner(connection: sa.Connection, secret: str) -> User | None:
    """None for the link that creates the manager."""
    if not is_live(connection, Kind.LINK, secret):
        raise RefusalError("account.errors.link")
    return holder(connection, Kind.LINK, secret)


def use_link(store: Store, secret: str, name: str, password: str) -> Proof:
    hashed = hash_password(password)
    with store.database.writing() as connection:
        user = link_owner(connection, secret) or users.add_user(connection, clean_name(name), Role.MANAGER)
        revoke_keys(connection, Kind.LINK, None)
        hand_over(connection, user, hashed)
    return Proof(user, hashed)


def _bytes(password: str) -> bytes:
    """Keyboards differ in how they compose 'ř'."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _HASHER.hash(secrets.token_bytes(32))
