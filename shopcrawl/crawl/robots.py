"""robots.txt as RFC 9309 has it. Crawls and the studio download the file in their own ways, and read it here."""

import re

from protego import Protego
from scrapy.http import Response

from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.network import redirect_in
from shopcrawl.extraction.page.address import joined_url

MOST_REDIRECTS = 5
"""Behind more, the site counts as having no file."""
FORBIDDEN = message("robots.forbidden", "forbidden by robots.txt")
robots_read = object()
"""A Scrapy signal for each file read, with `robots`, its `url`, and whether the host has `closed` since the last."""

_TRY_LATER = (408, 429)
# In every spelling that Protego takes for this field.
_AGENT_LINE = re.compile(r"\s*user(?:-|\s*)agent(?:\s*:|\s)\s*(\*(?![^\s#])|[\w-]*)", re.IGNORECASE)
_PRODUCT = re.compile(r"^[\w-]+|[\w-]+(?=/\d)")
_US, _OTHERS = "us", "others"


class RobotsUnreadableError(Exception):
    """A file that cannot be had is no consent, so the host is left alone. It is an outage, and no fault of a page."""

    def __init__(self, cause: Message) -> None:
        super().__init__(message("robots.unreadable", "robots.txt could not be read: {cause}", cause=cause))
        self.cause = cause


class Robots:
    """What one file asks of the crawler with the user agent `agent`. With no body, everything is allowed."""

    def __init__(self, body: bytes = b"", agent: str = "") -> None:
        tokens = set(_PRODUCT.findall(agent.lower()))
        lines = body.decode("utf-8-sig", "replace").splitlines()
        self._rules = Protego.parse("\n".join(_with_exact_agent(line, tokens) for line in lines))
        self.delay = self._rules.crawl_delay(_US) or 0.0
        self.sitemaps = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, _US)


def read_answer(response: Response, agent: str) -> Robots | str:
    """The rules in the answer to a request for robots.txt, or the address to ask next, on whatever host."""
    if response.status >= 500 or response.status in _TRY_LATER:
        raise RobotsUnreadableError(message("fetch.status", "HTTP {status}", status=response.status))
    if location := redirect_in(response):
        return joined_url(response.url, location) or Robots()
    return Robots(response.body, agent) if 200 <= response.status < 300 else Robots()


def _with_exact_agent(line: str, tokens: set[str]) -> str:
    """Protego would take the group of "shop" for that of "shopcrawl", so it is told whose each group is."""
    if not (found := _AGENT_LINE.match(line)):
        return line
    name = found[1].lower()
    return f"User-agent: {name if name == '*' else _US if name in tokens else _OTHERS}"
