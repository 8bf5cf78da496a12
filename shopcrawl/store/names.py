"""The names that each parameter has had. Crawls never edit the catalog, so a name replaced by hand is kept here."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import closing

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.catalog.names import KnownNames, former_names
from shopcrawl.store.columns import storable_text
from shopcrawl.store.database import Database, StoreError
from shopcrawl.store.models import parameter_names, parameters

_LIVE = sa.select(parameters.c.parameter, parameters.c.name).where(~parameters.c.retired)


def known_names(url: str) -> KnownNames:
    """Migrates nothing, and knows nothing if the database is down: commands that only read files must still work."""
    try:
        with closing(Database(url)) as database, database.reading() as connection:
            return _known(connection)
    except StoreError:
        return KnownNames()


def remember_names(connection: sa.Connection, catalog: Catalog) -> None:
    """Call it while the table of parameters still holds the previous catalog."""
    names = defaultdict(set, {key: set(each) for key, each in former_names(catalog, _known(connection).ever).items()})
    for category in catalog.categories.values():
        for key, parameter in category.own.items():
            names[key].add(storable_text(parameter.name))
    connection.execute(sa.delete(parameter_names))
    connection.execute(sa.insert(parameter_names), [{"parameter": key, "names": sorted(names[key])} for key in names])


def forget_names(database: Database, key: str, names: Collection[str]) -> None:
    own = parameter_names.c.parameter == key
    with database.writing() as connection:
        kept = [
            each for each in connection.scalar(sa.select(parameter_names.c.names).where(own)) or () if each not in names
        ]
        connection.execute(sa.update(parameter_names).where(own).values(names=kept))


def _known(connection: sa.Connection) -> KnownNames:
    inspector = sa.inspect(connection)
    live = {(key, name) for key, name in connection.execute(_LIVE)} if inspector.has_table(parameters.name) else set()
    rows = connection.execute(sa.select(parameter_names)).all() if inspector.has_table(parameter_names.name) else []
    ever = {key: set(names) for key, names in rows}
    for key, name in live:
        ever.setdefault(key, set()).add(name)
    return KnownNames(ever, live if rows else None)
