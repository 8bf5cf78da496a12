"""The screen of repairs, where nothing can be proposed."""

from shopcrawl.base.messages import Message
from shopcrawl.store.watch.alerts import Alert, Trouble, add_alert


def test_a_lost_parameter_with_no_repair_leads_to_teach(studio):
    (studio.root / "rules/a.example.yaml").write_text("start_urls: https://a.example/\n")
    with studio.store.database.writing() as connection:
        add_alert(connection, Alert("a.example", Trouble.FILL, Message("lost"), "description", "https://a.example/p"))

    page = studio.client(language="cs").get("/sites/a.example/repair").text

    assert "je třeba naučit znovu" in page
    assert "/teach?url=https%3A%2F%2Fa.example%2Fp&amp;parameter=description" in page
