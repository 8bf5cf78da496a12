"""All that a shop gets from its workspace, to compare before a decision and after its undoing."""

import sqlalchemy as sa

from shopcrawl.store import Store
from shopcrawl.workspace import Workspace

BY = ("--by", "tester")
_QUERIES = (
    "SELECT url, parameter, text, number, unit, value, relevance, status, method, note FROM parameter_values",
    "SELECT code, parameter, number, unit, value, origin FROM shopcrawl_settled_values",
    "SELECT product_id, parameter, kind, note FROM shopcrawl_product_doubts",
    "SELECT product_id, page_id, method, doubt FROM shopcrawl_matches",
    "SELECT id, state FROM shopcrawl_lessons",
    "SELECT * FROM shopcrawl_source_records",
    "SELECT * FROM shopcrawl_column_choices",
    "SELECT product_id, parameter, pushed, verdict FROM shopcrawl_pushed_cells",
)


def state(staff):
    with Store(Workspace(staff.root).database_url) as store, store.database.reading() as connection:
        rows = [sorted(map(tuple, connection.execute(sa.text(each))), key=repr) for each in _QUERIES]
    return rows, {path.name: path.read_text("utf-8") for path in sorted(staff.root.glob("*/*.yaml"))}


def decide(staff, *arguments, by="tester"):
    """Returns the id to undo it by."""
    [made] = staff.json("review", *arguments, "--by", by)["decisions"]
    return made


def latest(staff):
    return staff.json("review", "--decisions")[0]["id"]


def undo(staff, made):
    staff.run("review", "--undo", made, *BY)


def refusal(staff, made):
    return staff.refusal("review", "--undo", made, *BY)
