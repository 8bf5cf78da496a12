"""One request and its answer, within limits of size and time. Redirects are left to the caller."""

import mimetypes
import socket
import ssl
import threading
import time
from contextlib import ExitStack, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from http.cookiejar import CookieJar
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import Request

from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from shopcrawl import settings
from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.crawl.connections import connection_cause
from shopcrawl.crawl.packing import ACCEPTED, BrokenBodyError, larger_than, unpacked
from shopcrawl.extraction import pdf
from shopcrawl.extraction.page.address import DEFAULT_PORTS
from shopcrawl.extraction.sites.datasheets import names_pdf
from shopcrawl.extraction.sites.local import LocalFiles
from shopcrawl.studio.fetching.guard import FetchError, PrivateAddressError, RefusedError, check_for_proxy, connect
from shopcrawl.studio.fetching.proxy import proxy_for

MAX_BYTES = settings.DOWNLOAD_MAXSIZE
_HEADERS = settings.DEFAULT_REQUEST_HEADERS | {"User-Agent": settings.USER_AGENT, "Accept-Encoding": ACCEPTED}


def download(url: str, cookies: CookieJar, deadline: float, *, private: bool) -> Response:
    request = Request(url, headers=_HEADERS)
    cookies.add_cookie_header(request)
    try:
        with ExitStack() as stack:
            answer, peer = _ask(request, deadline, private, stack)
            cookies.extract_cookies(answer, request)
            body = _body(url, answer)
        if time.monotonic() >= deadline:
            raise TimeoutError
        response = _response(url, answer.status, Headers(answer.getheaders(), encoding="latin-1"), body)
        response.ip_address = ip_address(peer)
        return unpacked(response, _most_bytes(url))
    except PrivateAddressError:
        cause = message("fetch.private", "it is a private address, and no site file starts there")
        raise RefusedError(url, "private", cause) from None
    except DownloadCancelledError as error:
        raise FetchError(url, "large", as_message(error)) from error
    except (OSError, HTTPException, UnicodeError, BrokenBodyError) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            raise FetchError(url, "slow", message("fetch.slow", "it did not answer in time")) from error
        cause = connection_cause(error) or Message(str(error)[:200] or type(error).__name__)
        raise FetchError(url, "unreachable", cause) from error


def from_mirror(folder: Path, url: str) -> Response:
    """The answer that a crawl of this mirror would get."""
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
            body = _within_limit(url, file.read(_most_bytes(url) + 1))
    except FetchError:
        raise
    except (OSError, ValueError):
        return Response(url, 404)
    return _response(url, 200, Headers({"Content-Type": mimetypes.guess_type(path)[0] or ""}), body)


def from_files(files: LocalFiles, url: str) -> Response:
    try:
        return Response(url, body=files.read(url))
    except InputError:
        return Response(url, 404)


def _ask(request: Request, deadline: float, private: bool, stack: ExitStack) -> tuple[HTTPResponse, str]:
    """Returns the answer, and the IP address that gives it."""
    parts, proxy = urlsplit(request.full_url), proxy_for(request.full_url)
    host, port = parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]
    if proxy and not private:
        check_for_proxy(host, port)
    # The proxy is the operator's own choice, so it may be private.
    peer = (proxy.host, proxy.port) if proxy else (host, port)
    plain = stack.enter_context(connect(*peer, deadline, private=private or proxy is not None))
    # A socket's timeout starts anew with every byte, so a server that drips them has to be cut off.
    timer = threading.Timer(deadline - time.monotonic(), _cut, [stack.enter_context(plain.dup())])
    timer.start()
    stack.callback(timer.cancel)
    connection, address = HTTPConnection(host, port), plain.getpeername()[0]
    connection.sock = plain
    target, headers = request.selector, {"Host": parts.netloc, **dict(request.header_items())}
    if parts.scheme == "https":
        if proxy:
            proxy.open_tunnel(plain, host, port)
        connection.sock = stack.enter_context(_tls().wrap_socket(plain, server_hostname=host))
    elif proxy:
        target, headers = request.full_url, headers | proxy.headers
    connection.request("GET", target, headers=headers)
    return stack.enter_context(connection.getresponse()), address


def _body(url: str, answer: HTTPResponse) -> bytes:
    body = _within_limit(url, answer.read(_most_bytes(url) + 1))
    if answer.length:
        raise BrokenBodyError
    return body


def _within_limit(url: str, body: bytes) -> bytes:
    if len(body) > _most_bytes(url):
        raise FetchError(url, "large", larger_than(_most_bytes(url)))
    return body


def _most_bytes(url: str) -> int:
    return pdf.MAX_BYTES if names_pdf(url) else MAX_BYTES


def _response(url: str, status: int, headers: Headers, body: bytes) -> Response:
    """Scrapy's own class, so that the bytes become the same text as in a crawl."""
    return responsetypes.from_args(headers, url, body=body)(url, status, headers, body)


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
