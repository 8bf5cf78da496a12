"""Whether a site still yields what it used to."""

from shopcrawl.monitoring.health.checks import accept_changes, check_run
from shopcrawl.store.watch.alerts import Alert

__all__ = ["Alert", "accept_changes", "check_run"]
