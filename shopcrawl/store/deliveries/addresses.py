"""The secret in an export's address. It is kept readable, as it opens only a file that this database holds anyway."""

import secrets

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.tables import addresses


def token_of(connection: sa.Connection, name: str) -> str | None:
    token: str | None = connection.scalar(sa.select(addresses.c.token).filter_by(name=name))
    return token


def issue_token(database: Database, name: str) -> str:
    """The same one, until it is revoked."""
    with database.writing() as connection:
        if not (token := token_of(connection, name)):
            token = secrets.token_hex(24)
            connection.execute(sa.insert(addresses).values(name=name, token=token))
    return token


def revoke_token(database: Database, name: str) -> None:
    with database.writing() as connection:
        connection.execute(sa.delete(addresses).filter_by(name=name))
