import os
import signal
from typing import Annotated

import typer

Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=500, help="How many crawls run at a time. The default suits the machine, up to 32."),
]
PRELOAD = "shopcrawl.cli.unattended.preloaded"


def schedule(
    once: Annotated[bool, typer.Option("--once", help="Run what is due now and end, for the system's cron.")] = False,
    jobs: Jobs = None,
) -> None:
    """Crawl each site when its schedule says, and import and deliver when data/delivery.yaml does.

    With SHOPCRAWL_BROKER_URL set, the crawls are handed to workers.
    """
    from shopcrawl.monitoring.schedule.log import note
    from shopcrawl.monitoring.schedule.runners import runner_for
    from shopcrawl.monitoring.schedule.scheduler import Scheduler
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    with Store(workspace.database_url) as store:
        scheduler = Scheduler(workspace, store.database, runner_for(workspace, store.database, jobs, PRELOAD))
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: scheduler.stopping.set())
        if once:
            raise typer.Exit(not scheduler.run_once())
        note("watching the schedules in rules/")
        scheduler.run_for_ever()


def worker(jobs: Jobs = None) -> None:
    """Crawl the domains that the scheduler hands out."""
    from shopcrawl.monitoring.schedule.cluster import BROKER_SETTING, cluster_app, work
    from shopcrawl.monitoring.schedule.crawls import Crawls, usual_jobs
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    app = cluster_app(os.environ.get(BROKER_SETTING, ""), workspace.database_url)
    with Store(workspace.database_url) as store:
        raise typer.Exit(work(app, Crawls(workspace.root, store.database, PRELOAD), jobs or usual_jobs()))
