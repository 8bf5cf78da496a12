import pytest

from shopcrawl.store import Store
from tests.monitoring.health.nights import Nights


@pytest.fixture(autouse=True)
def _no_outside_webhook(monkeypatch):
    monkeypatch.delenv("SHOPCRAWL_WEBHOOK_URL", raising=False)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def nights(tmp_path):
    with Store(f"sqlite:///{tmp_path / 'nights.db'}") as store:
        yield Nights(store)


@pytest.fixture
def nights_anywhere(database_url):
    with Store(database_url) as store:
        yield Nights(store)
