import inspect
import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.databases", "tests.operating"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

SLOW_FIXTURES = {"chromium", "crawled_samples", "postgresql_server", "mariadb_server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that start a command, a database server or a browser, which `make test-quick` leaves out."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        # The in-process studio borrows only the workspace of `operator`.
        runs_commands = "operator" in inspect.signature(item.function).parameters or (
            "operator" in item.fixturenames and "studio" not in item.fixturenames
        )
        on_server = parameters.get("database_url", "sqlite") != "sqlite"
        if runs_commands or on_server or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
