"""Our own transactions on a server that fails a write to a row that has changed since the transaction began."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from shopcrawl.store.database import Database
from shopcrawl.store.shop.bulk import snapshot


@pytest.fixture
def counter(strict_database_url):
    with closing(Database(strict_database_url)) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE counter (id INTEGER PRIMARY KEY, n INTEGER)")
            connection.exec_driver_sql("INSERT INTO counter VALUES (1, 0)")
        yield database


def read(connection):
    return connection.exec_driver_sql("SELECT n FROM counter").scalar()


def add_one(database):
    with database.reading() as connection:
        read(connection)
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE counter SET n = {read(connection) + 1}")


def test_writers_that_wait_for_each_other_all_succeed(counter):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, [counter] * 40))
    with counter.reading() as connection:
        assert read(connection) == 40


def test_a_snapshot_keeps_its_state_and_leaves_none_to_the_next_writer(counter):
    with snapshot(counter) as connection:
        assert read(connection) == 0
        add_one(counter)
        assert read(connection) == 0
    for _ in range(2):
        add_one(counter)
    with snapshot(counter) as connection:
        assert read(connection) == 3
