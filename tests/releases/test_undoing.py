"""The decisions that a release stored can be undone."""

from typer.testing import CliRunner

from shopcrawl.cli import app
from tests.releases.test_releases import ask, root  # noqa: F401


def test_every_stored_decision_is_listed_and_undone(root):  # noqa: F811
    listed = ask("review --decisions")
    assert {"value", "match", "page", "event"} <= {each["kind"] for each in listed}
    [corrected] = (each for each in listed if each["kind"] == "page")

    for each in (each for each in listed if not each["note"]):
        CliRunner().invoke(app, ["review", "--undo", each["id"], "--by", "tester"], catch_exceptions=False)

    assert all(each["undone_by"] or each["kind"] == "edit" for each in ask("review --decisions"))
    assert "person" not in {each["origin"] for each in ask("values --of shop")}
    [value] = (each for each in ask("values --parameter weight") if each["url"] == corrected["url"])
    assert (value["status"], value["note"]) == ("review", "The text gives several different values.")
    assert "confirmed" not in {each["status"] for each in ask("events --from 2000-01-01")}
