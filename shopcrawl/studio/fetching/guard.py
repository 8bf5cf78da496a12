"""Connects only to public addresses."""

import ipaddress
import socket
import time

from shopcrawl.base.errors import InputError

_CONNECT_SECONDS = 5
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class FetchError(InputError):
    """`reason` is a key, by which the studio words it in the user's language."""

    def __init__(self, url: str, reason: str, cause: str) -> None:
        super().__init__(f"{url} could not be fetched: {cause}")
        self.url, self.reason, self.cause = url, reason, cause


class RefusedError(FetchError):
    """By us and not by the site."""


class PrivateAddressError(Exception):
    pass


def is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        # These forms carry an IPv4 address, which is where the packets end.
        inner = parsed.ipv4_mapped or parsed.sixtofour
        if inner or parsed in _NAT64:
            return is_public(str(inner or ipaddress.IPv4Address(parsed.packed[-4:])))
        if parsed.is_site_local:
            return False
    return parsed.is_global and not parsed.is_multicast and not parsed.is_reserved


def connect(host: str, port: int, deadline: float, *, private: bool) -> socket.socket:
    """The name is resolved once, so the address that is checked is the one that is connected to."""
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not private and not all(map(is_public, addresses)):
        raise PrivateAddressError
    failure: OSError = TimeoutError()
    for address in addresses:
        if (left := deadline - time.monotonic()) > 0:
            try:
                connection = socket.create_connection((address, port), min(left, _CONNECT_SECONDS))
            except OSError as error:
                failure = error
            else:
                connection.settimeout(left)
                return connection
    raise failure
