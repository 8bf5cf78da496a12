"""A limit on SQLite's pages, and one on the size of files, stand in for a disk that fills up."""

import subprocess
import sys

import pytest

from shopcrawl.base.messages import as_message
from shopcrawl.store.database import Database, OutageError

FILLER = """
import resource, sys
from shopcrawl.store.database import Database, OutageError

resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
try:
    with Database(sys.argv[1]).writing() as connection:
        connection.exec_driver_sql("INSERT INTO kept VALUES (zeroblob(1000000))")
except OutageError as error:
    print(error)
"""


def test_a_full_disk_is_named_with_the_way_out_and_nothing_is_lost(tmp_path):
    database = Database(url := f"sqlite:///{tmp_path}/a.db")
    with database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE kept AS SELECT 'earlier' AS text")

    said = subprocess.check_output([sys.executable, "-c", FILLER, url], text=True)
    assert "a quota is full, a limit on file size is reached" in said
    with database.reading() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 5").close()
    with pytest.raises(OutageError, match="the disk is full") as raised, database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO kept VALUES (zeroblob(1000000))")

    assert as_message(raised.value).arguments["cause"].arguments == {"folder": str(tmp_path)}
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM kept").all() == [("earlier",)]
    database.close()
