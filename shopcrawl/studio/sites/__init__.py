"""Each site's health, crawls, settings and repairs."""

from fastapi import APIRouter, FastAPI

from shopcrawl.studio.sites import crawling, files, overview, repair, settings, storage
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.studio.sites.health import Health

UPLOADS = files.UPLOADS
router = APIRouter()
for part in (files, overview, crawling, settings, repair, storage):
    router.include_router(part.router)


def install(app: FastAPI) -> None:
    app.state.crawler = Crawler(app.state.root, app.state.store.database)
    app.state.health = Health(app.state.root, app.state.store.database, app.state.crawler)
