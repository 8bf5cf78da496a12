"""Hands domains to workers through Celery.

A message only says which attempt is due. The database decides who makes it, and shows the scheduler a crawl that
has died, so a message that is lost, late or doubled does no harm.
"""

import re
import socket
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from shopcrawl.base.errors import InputError, ShopcrawlError, how_to_install
from shopcrawl.base.messages import message
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.monitoring.schedule.log import note
from shopcrawl.monitoring.schedule.scheduler import Due

if TYPE_CHECKING:
    from celery import Celery

BROKER_SETTING = "SHOPCRAWL_BROKER_URL"
RESEND_SECONDS = 300
_TASK = "shopcrawl.crawl"
_DOMAIN = re.compile(r"\w[\w.:-]{0,254}")
_SECONDS = 10


def cluster_app(broker_url: str, database_url: str) -> "Celery[Any]":
    try:
        import redis  # noqa: F401
        from celery import Celery
    except ImportError:
        raise InputError(
            message("cluster.no_celery", "workers need Celery{hint}", hint=how_to_install("shopcrawl[cluster]"))
        ) from None
    if not broker_url.startswith(("redis://", "rediss://")):
        raise InputError(
            message(
                "cluster.no_broker",
                "set {setting} to the Redis that the machines share: redis://:PASSWORD@HOST:6379/0",
                setting=BROKER_SETTING,
            )
        )
    try:
        urlsplit(broker_url).port  # noqa: B018
    except ValueError:
        # The message would quote a part of the password.
        raise InputError(
            message(
                "cluster.bad_broker",
                "{setting} is no valid address; write '/' in a password as %2F",
                setting=BROKER_SETTING,
            )
        ) from None
    if database_url.startswith("sqlite"):
        raise InputError(
            message(
                "cluster.sqlite",
                "machines cannot share SQLite; set SHOPCRAWL_DATABASE_URL=postgresql://USER:PASSWORD@HOST/NAME",
            )
        )
    app = Celery("shopcrawl", set_as_current=False)
    app.conf.update(
        # Not broker_url, which another project's CELERY_BROKER_URL would override.
        broker_read_url=broker_url,
        broker_write_url=broker_url,
        broker_transport_options={"socket_connect_timeout": _SECONDS, "socket_timeout": 3 * _SECONDS},
        broker_connection_max_retries=None,
        task_default_queue="shopcrawl",
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        worker_enable_remote_control=False,
        # Together: a busy worker reserves no domain that an idle one could crawl.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
    )
    return app


class ClusterRunner:
    is_busy = False

    def __init__(self, app: "Celery[Any]") -> None:
        self._app = app
        self._sent: dict[str, tuple[int, float]] = {}

    def start(self, due: Sequence[Due]) -> list[str]:
        fresh = [each for each in due if not self._is_waiting(each)]
        if fresh:
            self._send(fresh)
        return [each.domain for each in due]

    def reap(self) -> list[bool]:
        return []

    def stop(self) -> None:
        self._app.close()

    def _is_waiting(self, due: Due) -> bool:
        number, sent_at = self._sent.get(due.domain, (0, 0))
        return number == due.number and time.monotonic() - sent_at < RESEND_SECONDS

    def _send(self, due: Sequence[Due]) -> None:
        from kombu.exceptions import OperationalError
        from redis import RedisError

        try:
            with self._app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                for each in due:
                    self._app.send_task(_TASK, (each.domain, each.number), connection=connection, retry=False)
                    self._sent[each.domain] = each.number, time.monotonic()
                    note(f"{each.domain}: handed to the workers")
        except (OperationalError, RedisError, OSError) as error:
            raise ShopcrawlError(
                message("cluster.broker_failed", "the broker cannot be used: {cause}", cause=error)
            ) from None


def work(app: "Celery[Any]", crawls: Crawls, most: int) -> int:
    """Until a signal stops it; returns the exit status. Threads will do, as each only waits for its crawl's process."""
    from celery.signals import worker_ready, worker_shutting_down

    @app.task(name=_TASK)
    def crawl(domain: object, number: object) -> None:
        if not (isinstance(domain, str) and _DOMAIN.fullmatch(domain) and isinstance(number, int)):
            note("a message that names no domain was dropped")
            return
        try:
            crawls.attempt(domain, number)
        except (ShopcrawlError, OSError) as error:
            note(f"{domain}: error: {error}")

    worker_ready.connect(lambda **_: note(f"waiting for domains, {most} at a time"), weak=False)
    worker_shutting_down.connect(lambda **_: crawls.stopping.set(), weak=False)
    alone = dict.fromkeys(("without_gossip", "without_mingle", "without_heartbeat"), True)
    worker = app.Worker(
        hostname=f"shopcrawl@{socket.gethostname()}",
        pool="threads",
        concurrency=most,
        quiet=True,
        redirect_stdouts=False,
        **alone,
    )
    try:
        worker.start()
    finally:
        crawls.stopping.set()
    return int(worker.exitcode or 0)
