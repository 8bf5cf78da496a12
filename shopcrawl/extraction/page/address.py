"""Addresses: which site a page belongs to, and when two spellings are one address."""

import ipaddress
import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from w3lib.url import safe_url_string

from shopcrawl.base.errors import InputError
from shopcrawl.base.memory import remembered
from shopcrawl.base.messages import message

if TYPE_CHECKING:
    from tldextract import TLDExtract

DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    r"(?:utm_\w+|gclid|gclsrc|gad_\w+|gbraid|wbraid|dclid|fbclid|msclkid|yclid|ttclid|igshid|srsltid|sznclid|hgtid"
    r"|mc_cid|mc_eid|_ga|_gl|phpsessid|jsessionid|oscsid|zenid|force_sid|cftoken)(?:=|$)"
    r"|(?:sid|sess(?:ion)?[-_]?(?:id)?)=[\w-]{16,}",  # A short one may number a category.
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*|[0-9a-f:]+", re.ASCII)
_NO_ADDRESS = ("javascript:", "mailto:", "tel:")
# Most links: nothing in them needs escaping or resolving, which takes twenty times as long as this test.
_PLAIN_LINK = re.compile(
    r"(?P<origin>https?://[\w.:-]+)?(?P<path>(?:/[\w~-][\w.,~=&+%-]*)+/?|/)(?:\?(?P<query>[\w=&.,+/%:~-]*))?(?:#[\w=&/.-]*)?",
    re.ASCII,
)


def clean_url(url: str) -> str:
    """One spelling of a web address, without its fragment, tracking parameters and session id."""
    try:
        parts = urlsplit(safe_url_string(url.strip()))
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError as error:
        raise InputError(
            message("address.malformed", "'{url}' is not a web address: {cause}", url=url, cause=error)
        ) from error
    if parts.scheme not in DEFAULT_PORTS or not _HOST.fullmatch(host):
        raise InputError(
            message("address.not_web", "'{url}' is not a web address such as https://shop.example/", url=url)
        )
    netloc = f"[{host}]" if ":" in host else host
    if port not in (None, DEFAULT_PORTS[parts.scheme]):
        netloc += f":{port}"
    return f"{parts.scheme}://{netloc}{_SESSION_IN_PATH.sub('', parts.path) or '/'}{_kept(parts.query)}"


def _kept(query: str) -> str:
    kept = query and "&".join([pair for pair in query.split("&") if pair and not _TRACKING.match(pair)])
    return f"?{kept}" if kept else ""


def typed_url(text: str) -> str:
    """An address as people type it, perhaps without its https://."""
    return clean_url(text if "://" in text else f"https://{text.strip()}")


def joined_url(base: str, href: str) -> str | None:
    """None for what is no web address, such as mailto: links."""
    try:
        if plain := _PLAIN_LINK.fullmatch(href):
            return _origin(plain["origin"] or base) + plain["path"] + _kept(plain["query"] or "")
        if href.startswith(_NO_ADDRESS):
            return None
        return _cleaned(base) if href.startswith("#") else clean_url(urljoin(base, href))
    except ValueError:
        return None


_cleaned = remembered(clean_url)


@remembered
def _origin(url: str) -> str:
    return clean_url(urljoin(url, "/"))[:-1]


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def is_under(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def registrable_domain(host: str) -> str:
    """alza.cz for www.alza.cz; an IP address stays as it is."""
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        # Reserved endings such as .example are not on the public suffix list.
        return _suffixes()(host).top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None)
