"""The FastAPI dependencies of the site screens."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request

from shopcrawl.studio.access import FreshWorkspace
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.studio.sites.health import Health


def site_path(domain: str) -> str:
    return f"/sites/{quote(domain)}"


def _known_domain(domain: str, workspace: FreshWorkspace) -> str:
    if domain not in workspace.domains():
        raise HTTPException(404)
    return domain


def _crawler(request: Request) -> Crawler:
    crawler: Crawler = request.app.state.crawler
    return crawler


def _health(request: Request) -> Health:
    health: Health = request.app.state.health
    return health


KnownDomain = Annotated[str, Depends(_known_domain)]
TheCrawler = Annotated[Crawler, Depends(_crawler)]
TheHealth = Annotated[Health, Depends(_health)]
