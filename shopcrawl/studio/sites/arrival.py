"""What follows once a source has been added."""

from fastapi import Request, Response

from shopcrawl.store.studio.guide import is_guided
from shopcrawl.studio.access import open_store
from shopcrawl.studio.pages import THEN, redirect
from shopcrawl.studio.sites.access import site_path
from shopcrawl.studio.words import RefusalError, words_for


def is_in_guide(request: Request) -> bool:
    return THEN in request.query_params or is_guided(open_store(request).database)


def after_adding(request: Request, domain: str, message: str) -> Response:
    """The source's page, where it can be set up before it is crawled. In the guide, its crawl starts at once."""
    return crawl_in_guide(request, domain) if is_in_guide(request) else redirect(request, site_path(domain), message)


def crawl_in_guide(request: Request, domain: str) -> Response:
    try:
        request.app.state.crawler.start(domain, words_for(request), may_wait=True)
    except RefusalError as error:
        return redirect(request, "/start/sources", words_for(request).explain(error), "warn")
    return redirect(request, "/start/sources")
