"""Puts the screens together."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from importlib import import_module

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.trustedhost import TrustedHostMiddleware

from shopcrawl.store import Store
from shopcrawl.store.studio.keys import digest
from shopcrawl.studio import embedding
from shopcrawl.studio.access import api_user, signed_in
from shopcrawl.studio.cookies import check_csrf
from shopcrawl.studio.failures import handle_failures
from shopcrawl.studio.guard import Guard
from shopcrawl.studio.rereading import Rereader
from shopcrawl.studio.schedule import StudioScheduler
from shopcrawl.studio.screens import FOLDER, SCREENS
from shopcrawl.workspace import Workspace


def create_app(
    workspace: Workspace,
    hosts: Sequence[str] = (),
    *,
    remote_files: bool = True,
    schedules: bool = False,
    preload: str | None = None,
) -> FastAPI:
    """`hosts` are further names to answer to. Any other is refused, for a hostile site can point its own here.

    `preload` is the module that the scheduled crawls share.
    """
    # FastAPI's own pages of documentation load from a CDN.
    app = FastAPI(title="shopcrawl", docs_url=None, redoc_url=None, openapi_url=None, lifespan=_lifespan)
    app.state.root = workspace.root
    app.state.remote_files = remote_files
    app.state.mark = digest(str(workspace.root))[:8]
    app.state.secret = secrets.token_bytes(32)
    app.state.results = {}
    app.state.store = Store(workspace.database_url)
    app.state.rereader = Rereader(workspace.root, app.state.store.database)
    uploads: dict[str, int] = {}
    for name in SCREENS:
        uploads |= _add_screen(app, name)
    database = app.state.store.database
    app.state.scheduler = StudioScheduler(workspace, database, app.state.crawler, preload) if schedules else None
    app.include_router(embedding.public, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=FOLDER / "static"))
    handle_failures(app)
    app.add_middleware(Guard, uploads=uploads)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost", *hosts], www_redirect=False)
    return app


def _add_screen(app: FastAPI, name: str) -> dict[str, int]:
    screen, is_api = import_module(f"shopcrawl.studio.{name}"), name == "api"
    if hasattr(screen, "public"):
        app.include_router(screen.public, include_in_schema=is_api)
    checks = [Depends(api_user)] if is_api else [Depends(signed_in), Depends(check_csrf)]
    app.include_router(screen.router, dependencies=checks, include_in_schema=is_api)
    if (FOLDER / name / "static").is_dir():
        app.mount(f"/static/{name}", StaticFiles(directory=FOLDER / name / "static"))
    if hasattr(screen, "install"):
        screen.install(app)
    return getattr(screen, "UPLOADS", {})


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with app.state.store:
        app.state.rereader.resume(Workspace(app.state.root).domains())
        async with app.state.scheduler.running() if app.state.scheduler else nullcontext():
            yield
