"""Sources that consist of PDFs: uploading them, removing one, and opening the original."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Annotated
from urllib.parse import unquote, urlsplit

from fastapi import APIRouter, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import FileResponse, RedirectResponse

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.recording import changing
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.pdf import MAX_BYTES, is_pdf
from shopcrawl.extraction.pdf.problems import PROBLEMS
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.local import is_pdf_name, local_domain
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.pages import redirect
from shopcrawl.studio.sites.access import KnownDomain, TheCrawler, site_path
from shopcrawl.studio.sites.arrival import crawl_in_guide, is_in_guide
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.studio.words import RefusalError, Words
from shopcrawl.workspace import Workspace

UPLOADS = {"/sites/files": 500_000_000}
_UNFIT_IN_NAME = re.compile(r'[\x00-\x1f<>:"|?*]')
_LONGEST_NAME = 200
"""Bytes; file systems take 255."""
router = APIRouter()


@router.post("/sites/files")
def upload(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    crawler: TheCrawler,
    t: T,
    files: list[UploadFile],
    name: Annotated[str, Form(max_length=200)] = "",
) -> Response:
    """Makes a source of the files, or adds them to the one of that name. A file replaces its namesake."""
    domain = local_domain(name.strip() or Path(_name_of(files[0])).stem)
    folder, is_known = _folder(workspace, domain), domain in workspace.domains()
    try:
        if is_known and not takes_uploads(workspace, workspace.site(domain)):
            raise RefusalError("sites.files.taken", domain=domain)
        named = _checked(files)
        folder.mkdir(parents=True, exist_ok=True)
        for file_name, file in named.items():
            _save(file, folder / file_name)
        workspace.add_files(folder, domain)
    except InputError as error:
        return redirect(request, site_path(domain) if is_known else "/sites", t.explain(error), "bad")
    note_edit(store.database, domain, user.name, "files_added", ", ".join(named)[:500])
    if is_in_guide(request):
        return crawl_in_guide(request, domain)
    return _read_again(request, domain, crawler, t, t("sites.files.uploaded"))


@router.post("/sites/{domain}/files/remove")
def remove(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    crawler: TheCrawler,
    t: T,
    url: Annotated[str, Form()],
) -> Response:
    site = workspace.site(domain)
    if not (site.files and takes_uploads(workspace, site) and (path := site.files.path_of(clean_url(url)))):
        raise HTTPException(404)
    if len(site.files.urls()) == 1:
        return redirect(request, site_path(domain), t("sites.files.last"), "warn")
    with changing(path):
        path.unlink()
    note_edit(store.database, domain, user.name, "file_removed", path.name)
    return _read_again(request, domain, crawler, t, t("sites.files.removed"))


@router.get("/original")
def original(workspace: FreshWorkspace, url: str) -> Response:
    """A document on a `.local` host: a file of a source, or a page of a real site on the local network."""
    url = clean_url(url)
    site = workspace.site_of(url)
    if site.files and (path := site.files.path_of(url)):
        # Under the studio's own policy, a browser would refuse to start its PDF viewer.
        policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
        return FileResponse(path, media_type="application/pdf", headers=policy)
    if site.files or site.domain not in workspace.domains():
        raise HTTPException(404)
    return RedirectResponse(url)


def takes_uploads(workspace: Workspace, site: Site) -> bool:
    """The studio changes only folders that it has made."""
    return site.files is not None and site.files.path == _folder(workspace, site.domain).resolve()


def listed_files(site: Site | None) -> dict[str, str]:
    """The names of a source's files, by address."""
    with suppress(InputError):
        return {url: unquote(urlsplit(url).path[1:]) for url in site.files.urls()} if site and site.files else {}
    return {}


def _folder(workspace: Workspace, domain: str) -> Path:
    return workspace.root / "data" / "files" / domain


def _checked(files: list[UploadFile]) -> dict[str, UploadFile]:
    """By the name to save each under. One bad file refuses all."""
    named: dict[str, UploadFile] = {}
    for file in files:
        name = _name_of(file)
        if (file.size or 0) > MAX_BYTES:
            raise RefusalError("sites.files.refused", name=name, cause=PROBLEMS["too_large"])
        if not is_pdf(file.file.read()):
            raise RefusalError("sites.files.not_pdf", name=name)
        if named.setdefault(name, file) is not file:
            raise RefusalError("sites.files.twice", name=name)
    return named


def _name_of(file: UploadFile) -> str:
    """Without the sender's folders, and with nothing that a file system refuses or hides."""
    name = _UNFIT_IN_NAME.sub("_", PureWindowsPath(file.filename or "").name).strip(". ")
    name = name.encode(errors="replace")[:_LONGEST_NAME].decode(errors="ignore") or "file"
    return name if is_pdf_name(name) else f"{name}.pdf"


def _save(file: UploadFile, path: Path) -> None:
    """Whole or not at all, since a crawl may be reading the folder."""
    partial = path.with_name(f".{os.urandom(8).hex()}")
    try:
        file.file.seek(0)
        with partial.open("wb") as target:
            shutil.copyfileobj(file.file, target)
        with changing(path):
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _read_again(request: Request, domain: str, crawler: Crawler, t: Words, done: str) -> Response:
    try:
        crawler.start(domain, t)
    except RefusalError as error:
        return redirect(request, site_path(domain), f"{done} {t('sites.files.crawl_later')} {t.explain(error)}", "warn")
    return redirect(request, site_path(domain), done)
