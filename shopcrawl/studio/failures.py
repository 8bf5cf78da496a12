"""Errors as calm pages for people, and as JSON for programs."""

from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.files.validation import cause_of
from shopcrawl.store import StoreError
from shopcrawl.store.leases import BusyError
from shopcrawl.studio.access import session_user
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.words import LANGUAGES, Words, words_for

_PLAIN = {"Not Found": "shell.errors.not_found", "Method Not Allowed": "shell.errors.not_found"}


def handle_failures(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ShopcrawlError, OSError, Exception):
        app.add_exception_handler(kind, _answer)


def _answer(request: Request, error: Exception) -> Response:
    is_api = request.url.path.startswith("/api/")
    status, message = _explained(error, _api_words(request) if is_api else words_for(request))
    headers = dict(getattr(error, "headers", None) or {})
    if is_api or "x-csrf-token" in request.headers:
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        return JSONResponse({"detail": message}, status, headers | challenge)
    if status == 401:
        here = f"{request.url.path}?{request.url.query}".rstrip("?")
        again = request.method == "GET" and here != "/"
        return redirect(request, f"/login?{urlencode({'next': here})}" if again else "/login")
    if status == 404:
        # No route has looked the user up for the menu.
        session_user(request)
    response = render(request, "failure.html", status, status=status, message=message)
    response.headers.update(headers)
    return response


def _api_words(request: Request) -> Words:
    """Programs read the English, so the browser's language does not count."""
    language = request.query_params.get("language", "")
    return Words(language if language in LANGUAGES else "en")


def _explained(error: Exception, t: Words) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        detail = _PLAIN.get(error.detail, str(error.detail))
        return error.status_code, t(detail) if detail.startswith("shell.errors.") else detail
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
        cause = fault["msg"] if t.language == "en" else t.note(cause_of(fault))
        return 422, t("shell.errors.field", field=place, cause=cause)
    if isinstance(error, StoreError):
        return 503, t.explain(error)
    if isinstance(error, OSError):
        return 503, str(error)
    if isinstance(error, ShopcrawlError):
        return 409 if isinstance(error, BusyError) else 400, t.explain(error)
    return 500, t("shell.errors.crash")
