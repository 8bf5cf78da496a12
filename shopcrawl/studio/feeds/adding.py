"""Adds a feed by its address, or from an uploaded file."""

import shutil
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.feeds.adding import examined, name_for, save_feed, saved_feed
from shopcrawl.extraction.sites.feed import Feed, checked_url
from shopcrawl.spiders.feed_download import feed_content
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.sites.arrival import after_adding
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

_UPLOADED = Path("data", "feeds")
router = APIRouter()


@router.get("/feeds")
def form(request: Request, user: Manager, name: str = "") -> Response:
    return render(request, "feeds/add.html", url="", name=name)


@router.post("/feeds")
def add(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    url: Annotated[str, Form()] = "",
    name: Annotated[str, Form()] = "",
    file: UploadFile | None = None,
) -> Response:
    upload, url, name = file if file and file.filename else None, url.strip(), name.strip()
    try:
        if bool(url) == bool(upload):
            raise RefusalError("feeds.one_place")
        domain, feed = _add_upload(workspace, upload, name) if upload else _add_address(workspace, url, name)
    except InputError as error:
        return render(request, "feeds/add.html", 400, url=url, name=name, error=t.explain(error))
    note_edit(store.database, domain, user.name, "file")
    if feed.confirmed:
        return after_adding(request, domain, t("feeds.added"))
    return redirect(request, f"/feeds/{domain}/columns")


def _add_address(workspace: Workspace, url: str, name: str) -> tuple[str, Feed]:
    given = Feed(url=checked_url(url if "://" in url else f"https://{url}"))
    domain = name_for(workspace, given, name)
    with feed_content(workspace.root, given) as content:
        feed, _ = examined(given, saved_feed(workspace, domain), content)
    save_feed(workspace, domain, feed)
    return domain, feed


def _add_upload(workspace: Workspace, upload: UploadFile, name: str) -> tuple[str, Feed]:
    """A feed's earlier file is replaced only by one that can be read, and only when the feed is named."""
    domain = name_for(workspace, Feed(path=PureWindowsPath(upload.filename or "").name or "feed"), name)
    given, folder = Feed(path=(_UPLOADED / domain).as_posix()), workspace.root / _UPLOADED
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".") as scratch:
        content = Path(scratch, "upload")
        with content.open("wb") as copy:
            shutil.copyfileobj(upload.file, copy)
        feed, _ = examined(given, saved_feed(workspace, domain), content)
        content.replace(folder / domain)
    save_feed(workspace, domain, feed)
    return domain, feed
