"""A reading of stored pages that is still due when the studio stops."""

from shopcrawl.studio.rereading import DUE, Rereader
from tests.operating import wait_until


def test_a_reading_that_was_left_undone_follows_the_next_start(studio, monkeypatch):
    read, statuses = [], iter([-2, -2, 0])
    monkeypatch.setattr(Rereader, "_attempt", lambda _, domain, job: read.append(domain) or next(statuses))
    (studio.root / "rules/a.example.yaml").write_text("start_urls: https://a.example/\n")
    earlier = Rereader(studio.root, studio.store.database)
    for domain in ("a.example", "removed.example"):
        earlier.start(domain).ended.wait()

    with studio.client():
        wait_until(lambda: not studio.app.state.rereader.is_busy)

    assert read == ["a.example", "removed.example", "a.example"]
    assert list((studio.root / DUE).iterdir()) == []
