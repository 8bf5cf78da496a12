"""What holds for every request: a limit on its size, the headers that confine the answer, and whose names it shows."""

from collections.abc import Mapping

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from shopcrawl.studio.access import session_user
from shopcrawl.studio.naming import SHOWN_WORKSPACE
from shopcrawl.workspace import Workspace

MAX_BODY = 2_000_000
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, uploads: Mapping[str, int]) -> None:
        self._app, self._uploads = app, uploads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        is_screen = not scope.get("path", "").startswith("/api/")
        SHOWN_WORKSPACE.set(Workspace(scope["app"].state.root) if is_screen else None)
        # FastAPI reads a form before it asks who sent it.
        limit = MAX_BODY
        if scope.get("path") in self._uploads:
            user = await run_in_threadpool(session_user, Request(scope))
            limit = self._uploads[scope["path"]] if user else MAX_BODY
        await RequestBodyLimitMiddleware(self._app, limit)(scope, receive, send_confined)
