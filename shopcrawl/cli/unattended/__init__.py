"""Commands for crawls that nobody watches."""

from collections.abc import Callable

from shopcrawl.cli.unattended import compacting, health, runs, scheduling

COMMANDS: dict[str, Callable[..., None]] = {
    "schedule": scheduling.schedule,
    "worker": scheduling.worker,
    "status": health.status,
    "accept-changes": health.accept_changes,
    "runs": runs.runs,
    "compact": compacting.compact,
}
