"""Which addresses are public, and where an answer redirects. Crawls, the browser and the studio all ask here."""

import ipaddress

from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future

ANY_HOST = "shopcrawl_any_host"
"""In a request's meta: it asks for a sitemap, a datasheet or robots.txt, which may be on another host."""
SOURCE = "shopcrawl_source"
"""In a request's meta: its answer, downloaded already, which the browser is to render."""
_REDIRECTS = (301, 302, 303, 307, 308)
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_LOCAL_ENDINGS = ("arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost", "private")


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


def looks_public(host: str) -> bool:
    """Judges a name that only a proxy can resolve. A single word, a number or an ending such as .lan is private."""
    name, _, ending = host.lower().rstrip(".").rpartition(".")
    return bool(name) and ending[:1].isalpha() and ending not in _LOCAL_ENDINGS


async def address_of(host: str) -> str:
    """Through Scrapy's resolver, whose cache then gives the download this very address."""
    from twisted.internet import reactor

    if ":" in host:
        return str(ipaddress.ip_address(host))
    return await maybe_deferred_to_future(reactor.resolve(host))  # type: ignore[arg-type]


def redirect_in(response: Response) -> str | None:
    """The Location of a redirect, as it was sent."""
    location = response.headers.get("Location") if response.status in _REDIRECTS else None
    return location.decode("utf-8", "replace") if location else None
