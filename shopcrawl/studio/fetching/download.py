"""One request and its answer, within limits of size and time. Redirects are left to the caller."""

import mimetypes
import socket
import ssl
import threading
import time
import zlib
from contextlib import ExitStack, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import Request

from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from shopcrawl import settings
from shopcrawl.extraction.page.address import DEFAULT_PORTS
from shopcrawl.studio.fetching.guard import FetchError, PrivateAddressError, RefusedError, connect

MAX_BYTES = settings.DOWNLOAD_MAXSIZE
_HEADERS = settings.DEFAULT_REQUEST_HEADERS | {"User-Agent": settings.USER_AGENT, "Accept-Encoding": "gzip"}


def download(url: str, cookies: CookieJar, deadline: float, *, private: bool) -> Response:
    request = Request(url, headers=_HEADERS)
    cookies.add_cookie_header(request)
    try:
        with ExitStack() as stack:
            answer = _ask(request, deadline, private, stack)
            cookies.extract_cookies(answer, request)
            body = _body(url, answer)
        if time.monotonic() >= deadline:
            raise TimeoutError
    except PrivateAddressError:
        raise RefusedError(url, "private", "it is a private address, and no site file starts there") from None
    except (OSError, HTTPException, UnicodeError, zlib.error) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            raise FetchError(url, "slow", "it did not answer in time") from error
        raise FetchError(url, "unreachable", str(error)[:200] or type(error).__name__) from error
    return _response(url, answer.status, Headers(answer.getheaders(), encoding="latin-1"), body)


def from_mirror(folder: Path, url: str) -> Response:
    """What a crawl gets from its file server."""
    parts = urlsplit(url)
    try:
        path = (folder / unquote(parts.path).lstrip("/")).resolve()
        if not path.is_relative_to(folder.resolve()):
            return Response(url, 404)
        if path.is_dir():
            if not parts.path.endswith("/"):
                return Response(url, 301, {"Location": parts._replace(path=f"{parts.path}/").geturl()})
            path = path / "index.html" if (path / "index.html").exists() else path / "index.htm"
        with path.open("rb") as file:
            body = _within_limit(url, file.read(MAX_BYTES + 1))
    except FetchError:
        raise
    except (OSError, ValueError):
        return Response(url, 404)
    return _response(url, 200, Headers({"Content-Type": mimetypes.guess_type(path)[0] or ""}), body)


def _ask(request: Request, deadline: float, private: bool, stack: ExitStack) -> HTTPResponse:
    parts = urlsplit(request.full_url)
    host, port = parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]
    plain = stack.enter_context(connect(host, port, deadline, private=private))
    # A socket's timeout starts anew with every byte, so a server that drips them has to be cut off.
    timer = threading.Timer(deadline - time.monotonic(), _cut, [stack.enter_context(plain.dup())])
    timer.start()
    stack.callback(timer.cancel)
    connection = HTTPConnection(host, port)
    secure = parts.scheme == "https"
    connection.sock = stack.enter_context(_tls().wrap_socket(plain, server_hostname=host)) if secure else plain
    connection.request("GET", request.selector, headers={"Host": parts.netloc, **dict(request.header_items())})
    return stack.enter_context(connection.getresponse())


def _body(url: str, answer: HTTPResponse) -> bytes:
    body = _within_limit(url, answer.read(MAX_BYTES + 1))
    if answer.length:
        raise HTTPException("the answer broke off")
    if "gzip" in answer.getheader("Content-Encoding", "").lower() and body:
        return _unzipped(url, body)
    return body


def _unzipped(url: str, body: bytes) -> bytes:
    stream = zlib.decompressobj(16 + zlib.MAX_WBITS)
    unzipped = _within_limit(url, stream.decompress(body, MAX_BYTES + 1))
    if not stream.eof:
        raise HTTPException("the answer broke off")
    return unzipped


def _within_limit(url: str, body: bytes) -> bytes:
    if len(body) > MAX_BYTES:
        raise FetchError(url, "large", f"it is larger than {MAX_BYTES // 2**20} MB")
    return body


def _response(url: str, status: int, headers: Headers, body: bytes) -> Response:
    """Scrapy's, so that the bytes become the same text as in a crawl."""
    headers.pop("Content-Encoding", None)
    return responsetypes.from_args(headers, url, body=body)(url, status, headers, body)


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
