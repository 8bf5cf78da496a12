import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import shopcrawl.store
from shopcrawl.store import Store, StoreError, models
from shopcrawl.store.migrations import FOLDER, REVISIONS, VERSION_TABLE


def execute(database, *statements):
    with database.writing() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def test_the_migrations_give_exactly_the_models(shop, database):
    for module in pkgutil.walk_packages(shopcrawl.store.__path__, "shopcrawl.store."):
        if module.name.endswith(".tables"):
            import_module(module.name)
    with database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, models.metadata) == []
        inspector = sa.inspect(connection)
        for name, table in models.metadata.tables.items():
            assert inspector.get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
        view = connection.exec_driver_sql("SELECT * FROM parameter_values")
        assert list(view.keys()) == models.parameter_values.c.keys()


def test_file_names_are_the_revisions():
    assert [script.revision for script in ScriptDirectory(str(FOLDER)).walk_revisions()] == REVISIONS[::-1]


def test_a_shops_own_tables_are_left_alone(database_url, database):
    names = ("categories", "parameters", "pages", "runs", "alembic_version")
    execute(database, *(f"CREATE TABLE {name} (version_num VARCHAR(32))" for name in names))
    execute(database, "INSERT INTO alembic_version VALUES ('theirs')")
    Store(database_url).close()
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [("theirs",)]
        assert all(name.startswith("shopcrawl_") for name in set(sa.inspect(connection).get_table_names()) - set(names))


def test_a_shops_own_parameter_values_is_not_replaced(database_url, database):
    execute(database, "CREATE TABLE parameter_values (id INTEGER)")
    with pytest.raises(StoreError, match="already has a 'parameter_values'"):
        Store(database_url)


def test_an_interrupted_migration_is_completed(database_url, database):
    Store(database_url).close()
    execute(database, "DROP VIEW shopcrawl_item_values")
    execute(database, "DROP VIEW parameter_values", "DROP TABLE shopcrawl_values", f"DELETE FROM {VERSION_TABLE}")
    with Store(database_url) as store:
        assert list(store.values()) == []


def test_a_database_from_a_newer_release_is_refused(shop, database_url):
    shop.sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer shopcrawl"):
        Store(database_url)


def test_alembic_is_imported_only_to_migrate(tmp_path):
    code = "import sys; from shopcrawl.store import Store; Store(sys.argv[1]); print('alembic' in sys.modules)"
    command = [sys.executable, "-c", code, f"sqlite:///{tmp_path / 'a.db'}"]
    assert [subprocess.check_output(command, text=True).strip() for _ in range(2)] == ["True", "False"]
