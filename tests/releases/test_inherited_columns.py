"""The columns that a release stored, when it published every one."""

from shopcrawl.workspace import DATABASE_SETTING
from tests.releases.test_releases import ask, copy_rows, root  # noqa: F401


def test_stored_columns_stay_public_with_a_warning_until_the_user_decides(root, database_url, monkeypatch):  # noqa: F811
    copy_rows(root, database_url)
    monkeypatch.setenv(DATABASE_SETTING, database_url)
    (root / "new.csv").write_text("Kód;Záruka;VO cena\nN-1;5 let;777\n", "utf-8")

    def warned(question):
        reasons = ask(question)["reasons"]
        return [each["arguments"]["names"] for each in reasons if each["code"] == "columns.inherited"]

    export = "export --format shoptet --output feed.xml"
    assert warned("import new.csv") == warned(export) == ["Záruka"]
    feed = (root / "feed.xml").read_text("utf-8")
    assert [text in feed for text in ("3 roky", "5 let", ">777")] == [True, True, False]
    ask("columns --publish Záruka")
    assert warned(export) == []
