"""A push is killed just before a commit: that of the pending cells, of the shop's table, or of the confirmation."""

import signal
import subprocess
import sys

import pytest

from tests.shop.goods import ean, page

PENDING, SHOP, CONFIRMATION = 1, 2, 3
KILLED_PUSH = """
import itertools, os, signal, sys
import sqlalchemy as sa
from shopcrawl.cli import app

url, fatal, commits = sys.argv[1], int(sys.argv[2]), itertools.count(1)
sa.event.listen(sa.Engine, "commit", lambda _: next(commits) == fatal and os.kill(os.getpid(), signal.SIGKILL))
app(["push", url, "--add"])
"""


def kill_push(table, commit):
    done = subprocess.run([sys.executable, "-c", KILLED_PUSH, table.url, str(commit)], capture_output=True, text=True)
    assert done.returncode == -signal.SIGKILL, done.stdout + done.stderr


def prepare(staff, table, codes):
    table.sql("CREATE TABLE goods (sku VARCHAR(20) PRIMARY KEY, grams INTEGER)")
    staff.write("data/push.yaml", "table: goods\nkey: sku\ncolumns:\n  weight: {column: grams, unit: g}\n")
    staff.imports("Kód;EAN", *(f"{code};{ean(ord(code))}" for code in codes))


def weigh(staff, **weights):
    rows = {code: {"Hmotnost": f"{number} g"} if number else {} for code, number in weights.items()}
    staff.crawl({f"maker.example/{code}": page(gtin=ean(ord(code)), **each) for code, each in rows.items()})


def grams(table):
    return dict(table.sql("SELECT sku, grams FROM goods"))


@pytest.mark.parametrize("commit", [PENDING, SHOP, CONFIRMATION])
def test_the_next_push_tells_its_own_cells_from_someone_elses(staff, local_table, commit):
    table = local_table
    prepare(staff, table, "ABCDE")
    weigh(staff, **dict.fromkeys("ABCDE", 100))
    staff.run("push", table.url, "--add")
    weigh(staff, **dict.fromkeys("ABCDE", 130))

    kill_push(table, commit)
    left = 130 if commit == CONFIRMATION else 100
    assert grams(table) == dict.fromkeys("ABCDE", left)

    weigh(staff, A=140, C=None)
    table.sql("UPDATE goods SET grams = 135 WHERE sku = 'B'")
    planned, result = staff.json("push", table.url, "--dry-run"), staff.json("push", table.url)
    assert planned == result | {"dry_run": True}
    assert result["withdrawn"] == [{"code": "C", "parameter": "weight", "pushed": f"{left} g"}]
    assert grams(table) == {"A": 140, "B": 135, "C": left, "D": 130, "E": 130}
    assert staff.waiting() == [("push", "B")]

    weigh(staff, C=150, D=150)
    table.sql("UPDATE goods SET grams = 100 WHERE sku = 'E'")
    staff.run("push", table.url)
    assert grams(table) == {"A": 140, "B": 135, "C": 150, "D": 150, "E": 100}
    assert staff.waiting() == [("push", "B"), ("push", "E")]


def test_a_second_kill_does_not_forget_what_the_first_push_wrote(staff, local_table):
    prepare(staff, local_table, "A")
    weigh(staff, A=130)
    kill_push(local_table, CONFIRMATION)
    weigh(staff, A=140)
    # One commit more: the first confirms the earlier push's cell.
    kill_push(local_table, SHOP + 1)
    assert grams(local_table) == {"A": 130}

    weigh(staff, A=150)
    staff.run("push", local_table.url)
    assert (grams(local_table), staff.waiting()) == ({"A": 150}, [])


def test_the_table_may_be_in_shopcrawls_own_database(staff_anywhere, table):
    staff = staff_anywhere
    prepare(staff, table, "A")
    weigh(staff, A=130)
    # In one SQLite file, the pending cells and the table commit together.
    kill_push(table, CONFIRMATION - table.url.startswith("sqlite"))
    assert grams(table) == {"A": 130}

    weigh(staff, A=140)
    staff.run("push", table.url)
    assert (grams(table), staff.waiting()) == ({"A": 140}, [])
