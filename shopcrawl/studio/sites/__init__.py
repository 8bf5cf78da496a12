"""Each site's health, crawls, settings and repairs."""

from fastapi import APIRouter, FastAPI

from shopcrawl.studio.sites import crawling, overview, repair, settings, storage
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.studio.sites.health import Health

router = APIRouter()
for part in (overview, crawling, settings, repair, storage):
    router.include_router(part.router)


def install(app: FastAPI) -> None:
    app.state.crawler = Crawler(app.state.root, app.state.store.database)
    app.state.health = Health(app.state.root, app.state.store.database, app.state.crawler)
