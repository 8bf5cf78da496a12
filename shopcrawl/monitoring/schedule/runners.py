"""Where a scheduler's crawls run."""

import os

from shopcrawl.monitoring.schedule.cluster import BROKER_SETTING, ClusterRunner, cluster_app
from shopcrawl.monitoring.schedule.crawls import Crawls, usual_jobs
from shopcrawl.monitoring.schedule.scheduler import LocalRunner, Runner
from shopcrawl.store.database import Database
from shopcrawl.workspace import Workspace


def runner_for(workspace: Workspace, database: Database, jobs: int | None = None, preload: str | None = None) -> Runner:
    """On the workers if the environment names a broker, and otherwise on this machine, `jobs` at a time."""
    if broker := os.environ.get(BROKER_SETTING):
        return ClusterRunner(cluster_app(broker, workspace.database_url))
    return LocalRunner(Crawls(workspace.root, database, preload), jobs or usual_jobs())
