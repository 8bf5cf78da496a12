"""Import from an uploaded file, and export to a download."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import FileResponse

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.files.text import ENCODINGS
from shopcrawl.base.messages import reason_of
from shopcrawl.shop.exporting import export_into, export_products
from shopcrawl.shop.formats.exporting import FORMATS, PLATFORM_FORMATS
from shopcrawl.shop.formats.importing import encoding_of, read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.store.shop.products import has_products
from shopcrawl.store.shop.waiting import standing
from shopcrawl.store.studio.users import User
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, SignedIn, T, open_store
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.products.filters import scope_of
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.results import redirect_showing, take_result
from shopcrawl.studio.words import RefusalError, words_for

router = APIRouter()
MAX_UPLOAD = 500_000_000
UPLOADS = {"/products/import": MAX_UPLOAD, "/products/feed": MAX_UPLOAD}
_MOST_WARNINGS = 200
_NAMES = {each: f"products.{each}" for each in FORMATS} | {
    "heureka": "heureka.xml",
    "zbozi": "zbozi.xml",
    "google": "google.xml",
    "upgates": "upgates.xml",
    "shoptet": "shoptet.xml",
    "shoptet-csv": "shoptet.csv",
    "woocommerce": "woocommerce.csv",
}
_FEED = "feed.xml"
_FILES = "/products/files"


@dataclass
class _Warnings:
    first: list[str] = field(default_factory=list)
    count: int = 0
    of_columns: bool = False

    def __call__(self, text: str) -> None:
        self.count += 1
        reason = reason_of(text)
        is_of_columns = bool(reason and reason["code"].startswith("columns."))
        self.of_columns |= is_of_columns
        if self.count <= _MOST_WARNINGS or is_of_columns:
            self.first.append(text)


def install(app: FastAPI) -> None:
    """An export waits here while its warnings are read: each user's latest of each format, until the studio stops."""
    app.state.exports = TemporaryDirectory(prefix="shopcrawl-exports-")


@router.get(_FILES)
def files(request: Request) -> Response:
    return _page(request, **take_result(request))


@router.post("/products/import")
def import_file(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    t: T,
    _: Manager,
    file: UploadFile,
    encoding: Annotated[str, Form()] = "",
) -> Response:
    warnings = _Warnings()
    try:
        with _saved(file) as path:
            read_as = encoding_of(path, encoding)
            result = import_products(store, workspace, read_products(path, warnings, read_as), warnings)
    except InputError as error:
        return _page(request, 400, error=t("products.not_imported", cause=_cause(request, error, file)))
    with store.database.reading() as connection:
        waiting = standing(connection)
    return redirect_showing(request, _FILES, imported=result, standing=waiting, warnings=warnings, read_as=read_as)


@router.post("/products/export")
def export(
    request: Request, store: OpenStore, workspace: FreshWorkspace, user: SignedIn, format: Annotated[str, Form()]
) -> Response:
    if format not in _NAMES:
        raise RefusalError("products.no_format")
    if format in PLATFORM_FORMATS and not has_products(store.database):
        raise RefusalError("products.needs_own")
    warnings, name = _Warnings(), _NAMES[format]
    # The list of products posts here with its filter in the address.
    scope = scope_of(Wording(words_for(request), workspace.catalog), has_products(store.database), request.query_params)
    export_products(store, workspace, format, _place(request, user, name), warnings, scope)
    return _delivered(request, name, warnings)


@router.post("/products/feed")
def add_to_feed(
    request: Request, store: OpenStore, workspace: FreshWorkspace, user: SignedIn, file: UploadFile
) -> Response:
    if not has_products(store.database):
        raise RefusalError("products.needs_own")
    warnings = _Warnings()
    try:
        with _saved(file) as path:
            export_into(store, workspace, path, _place(request, user, _FEED), warnings, file.filename)
    except InputError as error:
        return _page(request, 400, error=_cause(request, error, file))
    return _delivered(request, _FEED, warnings)


@router.get("/products/export/{name}")
def download(request: Request, user: SignedIn, t: T, name: str) -> Response:
    if name not in (*_NAMES.values(), _FEED) or not (path := _place(request, user, name)).exists():
        raise HTTPException(404, t("products.no_export"))
    return FileResponse(path, filename=name, media_type="application/octet-stream")


def _delivered(request: Request, name: str, warnings: _Warnings) -> Response:
    """A download cannot show a warning, so one that has any takes another click."""
    if warnings.count:
        return redirect_showing(request, _FILES, exported=name, warnings=warnings)
    return redirect(request, f"/products/export/{name}")


def _page(request: Request, status: int = 200, **context: Any) -> Response:
    has_own = has_products(open_store(request).database)
    formats = {each: has_own or each not in PLATFORM_FORMATS for each in FORMATS}
    blank = {"imported": None, "exported": None, "warnings": _Warnings(), "encodings": ENCODINGS.values()}
    return render(request, "products/files.html", status, has_own=has_own, formats=formats, **blank | context)


def _place(request: Request, user: User, name: str) -> Path:
    folder = Path(request.app.state.exports.name, str(user.id))
    folder.mkdir(parents=True, exist_ok=True)
    return folder / name


@contextmanager
def _saved(file: UploadFile) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        yield path


def _cause(request: Request, error: InputError, file: UploadFile) -> str:
    """The error, with the file under the name that the user knows it by."""
    t = words_for(request)
    if not isinstance(error, FileError):
        return t.explain(error)
    place = t("products.line", file=file.filename, line=error.line) if error.line else file.filename
    return f"{place}: {t.note(error.cause)}"
