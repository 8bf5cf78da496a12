"""Pages on other origins may call the API with a token, and never with the studio's cookies."""

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


def install(app: FastAPI) -> None:
    app.add_middleware(TokenCors)


class TokenCors:
    def __init__(self, app: ASGIApp) -> None:
        self._closed = app
        # Any origin will do: a token is known only to those who were given it.
        self._open = CORSMiddleware(app, ["*"], ["GET", "POST", "PUT"], ["Authorization"], allow_credentials=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._open if _comes_with_token(scope) else self._closed)(scope, receive, send)


def _comes_with_token(scope: Scope) -> bool:
    if scope["type"] != "http" or not scope["path"].startswith("/api/"):
        return False
    headers = Headers(scope=scope)
    if scope["method"] == "OPTIONS":
        return "authorization" in headers.get("access-control-request-headers", "").lower()
    return headers.get("authorization", "").lower().startswith("bearer ")
