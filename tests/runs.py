"""Stores readings through a crawl's own `Run`, with no crawler."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.store import models
from shopcrawl.store.batch import Batch
from shopcrawl.store.leases import release_lease
from shopcrawl.store.value import Value, write_values
from shopcrawl.workspace import Workspace


class Crawl:
    """One run. Leaving the `with` block without `finish` leaves the run as a killed one does."""

    def __init__(self, store, site, workspace=None, **terms):
        """`site` may be a bare domain. With no workspace, the run gets an empty one."""
        if isinstance(site, str):
            site = Site(site, SiteFile(start_urls=[f"https://{site}/"]), Catalog({}))
        self.store, self.summary, self._folder = store, Summary(site), TemporaryDirectory()
        if workspace is None:
            workspace = Workspace(Path(self._folder.name))
            workspace.create()
            workspace.site_path(site.domain).write_text(f"start_urls: [https://{site.domain}/]\n")
        self.run = Run(store, workspace, self.summary, Terms(**terms))
        self.id = self.run.id

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def save(self, readings, **others):
        self.run.save(Batch(list(readings), **others))
        assert not self.summary.unstored, self.summary.errors

    def finish(self, reason="finished"):
        self.summary.reason = reason
        self.run.finish()
        assert not self.summary.fatal

    def kill(self):
        """What the process's death would do: the lease is no longer renewed, and no longer counts."""
        self._folder.cleanup()
        if not self.run._ended.is_set():
            self.run._ended.set()
            with self.store.database.writing() as connection:
                release_lease(connection, self.id)


def decide(store, url, parameter, status):
    """Records a decision on a page's value as review does, also where the value does not wait for one."""
    query = sa.select(models.values).join(models.pages)
    query = query.where(models.pages.c.url == url, models.values.c.parameter == parameter)
    with store.database.writing() as connection:
        value = Value.from_row(connection.execute(query).mappings().one())
        value.decide(Status(status), datetime.now(UTC))
        write_values(connection, [value])
