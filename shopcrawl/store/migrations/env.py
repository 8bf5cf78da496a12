"""Alembic runs this file. `migrate` hands it a connection that holds the write lock."""

from alembic import context

from shopcrawl.store.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
