import sqlite3
import time
from contextlib import closing
from threading import Event

import pytest

from tests.operating import product, wait_until


@pytest.mark.slow
def test_a_stop_while_the_last_pages_are_saved_still_ends_the_run(operator, shop):
    locked = Event()
    shop.stock({"/a": lambda: locked.wait(120) and product("Mini", Hmotnost="100 g")})
    operator.site(shop)

    with operator.start_crawl() as process:
        wait_until(lambda: shop.hits["/a"], 120)
        # The lock keeps the crawl in its closing until the signal has come.
        with closing(sqlite3.connect(operator.root / "data" / "shopcrawl.db", timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            locked.set()
            time.sleep(3)
            process.terminate()
            time.sleep(1)
        process.communicate(timeout=120)

    assert operator.sql("SELECT status FROM shopcrawl_runs") in ([("finished",)], [("incomplete",)])
    assert operator.numbers() == {"/a": 100}
