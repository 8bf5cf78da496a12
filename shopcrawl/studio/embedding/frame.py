"""The HTTP response that shows an untrusted page in an iframe."""

from collections.abc import Sequence

from fastapi import Request
from fastapi.responses import HTMLResponse

from shopcrawl.extraction.page import Page
from shopcrawl.studio.embedding.files import FOLDER, proxy_for
from shopcrawl.studio.embedding.inert import inert_html
from shopcrawl.studio.embedding.places import Span


def embedded(
    request: Request, page: Page, domain: str, marks: Sequence[Span] = (), *, plain: bool = False
) -> HTMLResponse:
    html = inert_html(page, proxy_for(request, domain), marks, plain=plain)
    return HTMLResponse(html.encode(errors="replace"), headers=confining_headers(request))


def confining_headers(request: Request) -> dict[str, str]:
    """The page may load only from the proxy: any other address of the studio would get the user's cookie."""
    # With no scheme, the source also holds behind a server that adds TLS.
    files = f"{request.url.netloc}{FOLDER}"
    policy = (
        f"sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline' {files}; img-src data: {files}; "
        f"font-src data: {files}; form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
    return {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "X-DNS-Prefetch-Control": "off"}
