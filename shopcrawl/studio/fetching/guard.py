"""Lets the studio reach only public addresses, directly or through a proxy."""

import socket
import time

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message
from shopcrawl.crawl.network import is_public, looks_public
from shopcrawl.spiders.fetch import not_fetched

_CONNECT_SECONDS = 5


class FetchError(InputError):
    """`reason` is a short key for the kind of failure, which the API publishes."""

    def __init__(self, url: str, reason: str, cause: Message) -> None:
        super().__init__(not_fetched(url, cause))
        self.url, self.reason, self.cause = url, reason, cause


class RefusedError(FetchError):
    """The studio would not ask the site."""


class PrivateAddressError(Exception):
    pass


def connect(host: str, port: int, deadline: float, *, private: bool) -> socket.socket:
    """The name is resolved once, so the address that is checked is the one that is connected to."""
    failure: OSError = TimeoutError()
    for address in _checked_addresses(host, port, private=private):
        if (left := deadline - time.monotonic()) > 0:
            try:
                connection = socket.create_connection((address, port), min(left, _CONNECT_SECONDS))
            except OSError as error:
                failure = error
            else:
                connection.settimeout(left)
                return connection
    raise failure


def check_for_proxy(host: str, port: int) -> None:
    """A proxy would fetch a private address too. Behind one, this machine may resolve no outside name at all."""
    try:
        _checked_addresses(host, port, private=False)
    except socket.gaierror:
        if not looks_public(host):
            raise PrivateAddressError from None


def _checked_addresses(host: str, port: int, *, private: bool) -> list[str]:
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not private and not all(map(is_public, addresses)):
        raise PrivateAddressError
    return addresses
