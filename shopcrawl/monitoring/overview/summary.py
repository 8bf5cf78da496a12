"""The figures of the overview that are quick to count."""

from dataclasses import dataclass

from shopcrawl.monitoring.overview.fill import Fill, fills_of
from shopcrawl.monitoring.overview.news import News, news_of
from shopcrawl.store.database import Database
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.watch.runs import crawled_domains
from shopcrawl.workspace import Workspace


@dataclass(frozen=True)
class Summary:
    fills: list[Fill]
    news: News
    sources: dict[str, bool]
    """By domain, whether it has ever been crawled."""


def summary_of(workspace: Workspace, database: Database) -> Summary:
    with snapshot(database) as connection:
        fills, crawled = fills_of(connection, workspace.catalog), set(crawled_domains(connection))
    return Summary(fills, news_of(workspace, database), {each: each in crawled for each in workspace.domains()})
