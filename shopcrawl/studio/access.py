"""What a route may ask for: the workspace, the store, the words and the user."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from shopcrawl.store import Store
from shopcrawl.store.studio.keys import Kind, holder
from shopcrawl.store.studio.users import User
from shopcrawl.studio.cookies import SESSION, check_csrf, read_cookie
from shopcrawl.studio.words import Words, words_for
from shopcrawl.workspace import Workspace


def fresh_workspace(request: Request) -> Workspace:
    """A Workspace caches the catalog, which anyone may edit between two requests."""
    return Workspace(request.app.state.root)


def open_store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def session_user(request: Request) -> User | None:
    if not hasattr(request.state, "user"):
        request.state.user = _holder(request, Kind.SESSION, read_cookie(request, SESSION))
    user: User | None = request.state.user
    return user


def signed_in(request: Request) -> User:
    if user := session_user(request):
        return user
    raise HTTPException(401, "shell.errors.sign_in")


def manager(request: Request) -> User:
    if (user := signed_in(request)).is_manager:
        return user
    raise HTTPException(403, "shell.errors.manager_only")


async def api_user(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> User:
    """A browser never sends a token unasked, so only a session needs the CSRF check."""
    if bearer is None:
        user = await run_in_threadpool(signed_in, request)
        await check_csrf(request)
        return user
    if owner := await run_in_threadpool(_holder, request, Kind.TOKEN, bearer.credentials):
        return owner
    raise HTTPException(401, "shell.errors.bad_token")


def _holder(request: Request, kind: Kind, secret: str) -> User | None:
    if not secret:
        return None
    with open_store(request).database.reading() as connection:
        return holder(connection, kind, secret)


FreshWorkspace = Annotated[Workspace, Depends(fresh_workspace)]
OpenStore = Annotated[Store, Depends(open_store)]
T = Annotated[Words, Depends(words_for)]
SignedIn = Annotated[User, Depends(signed_in)]
Manager = Annotated[User, Depends(manager)]
ApiUser = Annotated[User, Depends(api_user)]
