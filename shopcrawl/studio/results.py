"""What a form has brought about, shown once on the page that it redirects to, so that a reload repeats nothing.

It waits in memory: a secret belongs in no address or cookie, and an import's warnings would not fit.
"""

from typing import Any

from fastapi import Request, Response

from shopcrawl.studio.cookies import SESSION, read_cookie
from shopcrawl.studio.pages import redirect

NOT_KEPT = {"Cache-Control": "no-store"}
"""For a page that may show a secret."""


def redirect_showing(request: Request, path: str, **result: Any) -> Response:
    request.app.state.results[read_cookie(request, SESSION), path] = result
    return redirect(request, path)


def take_result(request: Request) -> dict[str, Any]:
    result: dict[str, Any] = request.app.state.results.pop((read_cookie(request, SESSION), request.url.path), {})
    return result
