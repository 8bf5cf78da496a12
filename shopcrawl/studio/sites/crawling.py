"""Starting, watching and stopping a crawl."""

from fastapi import APIRouter, Request, Response

from shopcrawl.store import Store
from shopcrawl.store.studio.crawls import progress_of
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.pages import redirect
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.sites.access import KnownDomain, TheCrawler, site_path
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.studio.words import RefusalError, Words

router = APIRouter()


@router.post("/sites/{domain}/crawl")
def start(request: Request, domain: KnownDomain, workspace: FreshWorkspace, crawler: TheCrawler, t: T) -> Response:
    workspace.site(domain)  # A fault of the file shows now, and not as a failed crawl.
    try:
        crawler.start(domain, t)
    except RefusalError as error:
        return redirect(request, site_path(domain), t.explain(error), "warn")
    return redirect(request, site_path(domain))


@router.post("/sites/{domain}/reread")
def reread(request: Request, user: Manager, domain: KnownDomain, workspace: FreshWorkspace, t: T) -> Response:
    workspace.site(domain)
    rereader_of(request).start(domain)
    return redirect(request, site_path(domain), t("sites.rereading"))


@router.post("/sites/{domain}/stop")
def stop(request: Request, domain: KnownDomain, crawler: TheCrawler) -> Response:
    crawler.stop(domain)
    return redirect(request, site_path(domain))


@router.get("/sites/{domain}/progress")
def progress(domain: KnownDomain, crawler: TheCrawler, store: OpenStore, t: T) -> dict[str, object] | None:
    return crawl_state(domain, crawler, store, t)


def crawl_state(domain: str, crawler: Crawler, store: Store, t: Words) -> dict[str, object] | None:
    """None when nothing runs. `share` is of the addresses known so far, so it may fall."""
    if not crawler.is_running(domain):
        return None
    text, share, is_stopping = t("sites.progress.starting"), None, crawler.is_stopping(domain)
    done = progress_of(store.database, lease) if (lease := crawler.lease(domain)) else None
    if done and done.is_reextraction:
        text = t("sites.progress.reextracting", done=done.pages, total=done.pages + done.waiting)
    elif done and (done.pages or done.errors):
        counts = {"pages": done.pages, "products": done.products, "waiting": done.waiting}
        text = " · ".join(t(f"sites.progress.{name}", n=count) for name, count in counts.items())
    if done and done.errors:
        failed, commonest = sum(each.pages for each in done.errors), t.note(done.errors[0].cause)
        text += " · " + t("runs.errors_so_far", n=failed, cause=commonest)
    if done and done.pages and done.tried:
        share = done.tried / (done.tried + done.waiting)
    return {"text": t("sites.progress.stopping") if is_stopping else text, "share": share, "is_stopping": is_stopping}
