"""The proxy that `http_proxy`, `https_proxy` and `no_proxy` choose for an address."""

import socket
from base64 import b64encode
from dataclasses import dataclass, field
from http.client import HTTPException, HTTPResponse
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import getproxies, proxy_bypass

from shopcrawl.base.messages import message


@dataclass(frozen=True)
class Proxy:
    host: str
    port: int
    headers: dict[str, str] = field(repr=False)
    """With its password. They are for the proxy, and must never go through a tunnel."""

    def open_tunnel(self, connection: socket.socket, host: str, port: int) -> None:
        target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        headers = "".join(f"{name}: {value}\r\n" for name, value in ({"Host": target} | self.headers).items())
        connection.sendall(f"CONNECT {target} HTTP/1.1\r\n{headers}\r\n".encode("ascii"))
        with HTTPResponse(connection, method="CONNECT") as answer:
            answer.begin()
            if answer.status != 200:
                raise HTTPException(
                    message("fetch.proxy_refuses", "the proxy answers HTTP {status}", status=answer.status)
                )


def proxy_for(url: str) -> Proxy | None:
    """A proxy that cannot be used is an error, for going round it is what the operator has ruled out."""
    parts = urlsplit(url)
    named = getproxies().get(parts.scheme)
    if not named or proxy_bypass(parts.netloc):
        return None
    unusable = message("fetch.bad_proxy", "{scheme}_proxy is not of the form http://host:port", scheme=parts.scheme)
    try:
        proxy = urlsplit(named if "://" in named else f"http://{named}")
        port = proxy.port or 80
    except ValueError:
        # The library's message could show the password.
        raise HTTPException(unusable) from None
    if proxy.scheme != "http" or not proxy.hostname:
        raise HTTPException(unusable)
    login = b64encode(unquote_to_bytes(f"{proxy.username}:{proxy.password or ''}")).decode()
    return Proxy(proxy.hostname, port, {"Proxy-Authorization": f"Basic {login}"} if proxy.username else {})
