"""Serves an embedded page's stylesheets, pictures and fonts, so that the browser talks to the studio alone."""

import hmac
from urllib.parse import urlencode

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from scrapy.http import TextResponse

from shopcrawl.base.errors import InputError
from shopcrawl.studio.access import fresh_workspace
from shopcrawl.studio.embedding.styles import Proxy, proxied_css
from shopcrawl.studio.fetching import Fetcher

FOLDER = "/embedded/"
# How fonts and pictures begin. Servers often send them under no type, or a wrong one.
_SIGNS = (b"wOFF", b"wOF2", b"OTTO", b"\0\1\0\0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
# An SVG picture that is opened by its address is a document.
_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
    "Cache-Control": "private, max-age=3600",
}
# Threads of their own, so that slow pictures hold up no other request.
_THREADS = CapacityLimiter(12)

public = APIRouter()


def proxy_for(request: Request, domain: str) -> Proxy:
    """Addresses are signed: only what a shown page names is fetched, and a frame needs no cookie."""
    return lambda url: f"{FOLDER}{_signature(request, domain, url)}?{urlencode({'domain': domain, 'url': url})}"


@public.get(FOLDER + "{signature}")
async def file(request: Request, signature: str, domain: str, url: str) -> Response:
    if not hmac.compare_digest(signature.encode(), _signature(request, domain, url).encode()):
        return Response(status_code=403)
    return await to_thread.run_sync(_served, request, domain, url, limiter=_THREADS)


def _served(request: Request, domain: str, url: str) -> Response:
    try:
        got = Fetcher(fresh_workspace(request)).file(url, domain, remote=request.app.state.remote_files)
    except InputError:
        return Response(status_code=404)
    kind = (got.headers.get("Content-Type") or b"").decode("latin-1").partition(";")[0].strip().lower()
    if kind == "text/css" and isinstance(got, TextResponse):
        return Response(proxied_css(got.text, got.url, proxy_for(request, domain)), 200, _HEADERS, kind)
    if kind.startswith("image/") and kind[6:].replace("+", "").replace("-", "").replace(".", "").isalnum():
        return Response(got.body, 200, _HEADERS, kind)
    if got.body.startswith(_SIGNS):
        return Response(got.body, 200, _HEADERS, "application/octet-stream")
    return Response(status_code=404)


def _signature(request: Request, domain: str, url: str) -> str:
    return hmac.new(request.app.state.secret, ascii(("file", domain, url)).encode(), "sha256").hexdigest()[:32]
