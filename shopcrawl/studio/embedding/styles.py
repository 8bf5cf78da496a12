"""Sends what a stylesheet loads through the studio. An address that is missed here is stopped by the policy."""

import re
from collections.abc import Callable
from urllib.parse import urljoin, urlsplit

Proxy = Callable[[str], str]
"""From a file's address to the one at which the studio serves it."""

_ADDRESS = re.compile(
    r"""url\(\s{0,20}(?:"([^"\n]{0,2000})"|'([^'\n]{0,2000})'|([^\s"'()]{1,2000}))\s{0,20}\)"""
    r"""|@import\s{0,20}(?:"([^"\n]{0,2000})"|'([^'\n]{0,2000})')""",
    re.IGNORECASE,
)


def proxied(address: str, base: str, proxy: Proxy) -> str | None:
    """The address by which the frame loads a file. None unless it is http, https or data."""
    address = address.strip()
    if address[:5].lower() == "data:":
        return address
    try:
        url = urljoin(base, address)
        return proxy(url) if address and urlsplit(url).scheme in ("http", "https") else None
    except ValueError:
        return None


def proxied_css(css: str, base: str, proxy: Proxy) -> str:
    def swap(match: re.Match[str]) -> str:
        address = next(filter(None, match.groups()), "")
        if address.lower().startswith(("#", "data:")):
            return match[0]
        url = f'url("{proxied(address, base, proxy) or "data:,"}")'
        return f"@import {url}" if match[0][0] == "@" else url

    return _ADDRESS.sub(swap, css)
