"""Commands for crawls and deliveries that nobody watches."""

from collections.abc import Callable

from shopcrawl.cli.unattended import compacting, deliveries, delivering, health, runs, scheduling

COMMANDS: dict[str, Callable[..., None]] = {
    "schedule": scheduling.schedule,
    "worker": scheduling.worker,
    "deliver": delivering.deliver,
    "deliveries": deliveries.deliveries,
    "status": health.status,
    "accept-changes": health.accept_changes,
    "runs": runs.runs,
    "compact": compacting.compact,
}
