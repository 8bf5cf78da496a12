import pytest

from shopcrawl.extraction.findings import Finding
from tests.monitoring.health.nights import webhook, weights

BROKEN = dict.fromkeys(weights())


@pytest.fixture
def hook(monkeypatch):
    with webhook() as server:
        monkeypatch.setenv("SHOPCRAWL_WEBHOOK_URL", server.url)
        yield server


def sent(hook):
    return [alert["kind"] for post in hook.posts for alert in post["alerts"]]


def test_an_alert_is_sent_once_each_time_that_it_arises(nights, hook):
    for pages in (weights(), BROKEN, BROKEN, BROKEN):
        alerts = nights.crawl(pages)
    [post] = hook.posts
    assert post == {"text": str(alerts[0]), "alerts": [alerts[0].plain()]}
    for pages in (weights(), BROKEN):
        nights.crawl(pages)
    assert sent(hook) == ["fill", "fill"]


@pytest.mark.parametrize("status", [500, 302])
def test_a_webhook_that_fails_loses_no_alert(nights, hook, caplog, status):
    nights.crawl(weights())
    hook.status = status
    assert nights.crawl(BROKEN)
    assert f"HTTP {status}" in caplog.text
    hook.status = 200
    assert nights.crawl(weights()) == []
    assert sent(hook) == ["fill"]
    assert hook.posts[0]["text"].endswith("(over by now)")


@pytest.mark.parametrize("url", ["s3cret", "ftp:s3cret", "{} s3cret", "{}/ž"])
def test_a_bad_address_is_reported_but_not_shown(nights, hook, caplog, url):
    nights.crawl({}, "failed", webhook=url.format(hook.url))
    assert "not sent" in caplog.text
    assert "s3cret" not in caplog.text


def test_failed_and_blocked_crawls_are_sent_but_not_one_mistyped_address(nights, hook):
    nights.crawl({}, "failed", partial=True)
    for status in ("failed", "failed", "blocked"):
        nights.crawl({}, status)
    assert sent(hook) == ["failed", "blocked"]
    assert "no page could be fetched" in hook.posts[0]["text"]


def test_a_pages_text_cannot_be_chat_markup(nights, hook):
    nights.crawl({"a": "100 g"})
    nights.crawl({"a": Finding("<!channel> @all\n100 kg", 1.0, rule="label")})
    assert not set("<>@\n") & set(hook.posts[0]["text"])
    assert "<!channel>" in hook.posts[0]["alerts"][0]["message"]
