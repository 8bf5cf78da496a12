"""The studio's cookies, and the CSRF token that is derived from them."""

import hmac
import secrets

from fastapi import HTTPException, Request, Response

SESSION, VISITOR, FLASH = "session", "visitor", "flash"


def cookie_name(request: Request, kind: str) -> str:
    """Browsers share cookies between ports, so each workspace names its own."""
    return f"shopcrawl_{kind}_{request.app.state.mark}"


def read_cookie(request: Request, kind: str) -> str:
    return request.cookies.get(cookie_name(request, kind), "")


def set_cookie(request: Request, response: Response, kind: str, value: str, seconds: int | None = None) -> None:
    """An empty value removes it."""
    secure = request.url.scheme == "https"
    name = cookie_name(request, kind)
    response.set_cookie(name, value, seconds if value else 0, httponly=True, samesite="lax", secure=secure)


def csrf_token(request: Request) -> str:
    """Bound to the session; before signing in, to a random cookie that `keep_visitor` sets."""
    secret = read_cookie(request, SESSION) or read_cookie(request, VISITOR)
    if not secret:
        secret = request.state.visitor = getattr(request.state, "visitor", None) or secrets.token_urlsafe(32)
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


def keep_visitor(request: Request, response: Response) -> None:
    if secret := getattr(request.state, "visitor", None):
        set_cookie(request, response, VISITOR, secret)


async def check_csrf(request: Request) -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    given = request.headers.get("x-csrf-token") or str((await request.form()).get("csrf", ""))
    # A page on another port of this host is 'same-site', and could have planted a cookie.
    foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign or not hmac.compare_digest(given.encode(errors="replace"), csrf_token(request).encode()):
        raise HTTPException(403, "shell.errors.csrf")
