"""Lists the questions of a shop in which every product has four doubtful values, and answers one; on SQLite.

    python -m tests.benchmarks.review [PRODUCTS]        # by default 20000

The shop is that of `tests.benchmarks.shop`. The doubts have three causes and five forms for each parameter.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store import Store
from shopcrawl.store.causes import UNSORTED
from shopcrawl.store.models import values
from shopcrawl.store.shop.decisions import Action
from shopcrawl.workspace import Workspace
from tests.benchmarks.shop import prepare, timed


def doubt(root):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store:
        with store.database.writing() as connection:
            note = sa.case({0: "One cause.", 1: "Another."}, value=values.c.page_id % 3, else_="A third.")
            changes = {"status": "review", "relevance": 0.7, "cause": UNSORTED, "note": note, "read_type": "number"}
            own = sa.update(values).where(values.c.parameter.in_([f"measure{n}" for n in range(4)]))
            connection.execute(own.values(**changes, label=sa.cast(values.c.page_id % 5, sa.Text)))
        Desk(store, workspace)
        import_products(store, workspace, read_products(root / "products.csv", print), print)


def measure(root):
    workspace = Workspace(root)
    with Store(workspace.default_database_url) as store:
        with timed("list the questions"):
            desk = Desk(store, workspace)
            questions = [each.plain() for each in desk.questions()]
        print(f"  {len(questions)} questions about {sum(each['count'] for each in questions):,} values")
        with timed(f"answer for {questions[0]['count']:,} values, and settle"):
            desk.decide([questions[0]["id"]], Choice(Action.ACCEPTED, "benchmark"), print)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        prepare(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 20_000)
        doubt(Path(folder))
        measure(Path(folder))
