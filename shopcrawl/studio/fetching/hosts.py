"""What the studio remembers of hosts between requests: their robots.txt, and when each may be asked again."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from shopcrawl.crawl.robots import Robots

ROBOTS_SECONDS = 600
_REMEMBERED = 4096
_LOCK = threading.Lock()


class Turns:
    """Spaces out requests, whichever threads make them."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._last = clock, float("-inf")

    def take(self, gap: float, longest_wait: float) -> float:
        """The seconds until the next free turn. It is booked unless that is more than `longest_wait`."""
        with _LOCK:
            now = self._clock()
            wait = max(self._last + gap - now, 0)
            if wait <= longest_wait:
                self._last = now + wait
            return wait


@dataclass
class Host:
    pages: Turns = field(default_factory=Turns)
    requests: Turns = field(default_factory=Turns)
    """Of every kind: pages, their files, redirects and robots.txt."""
    robots: dict[str, tuple[Robots, float]] = field(default_factory=dict)
    """By origin, with the time until which the copy holds."""


def host_named(workspace: Path, name: str) -> Host:
    # Alone, the cache could give two threads a new host each.
    with _LOCK:
        return _host(workspace, name)


@lru_cache(maxsize=_REMEMBERED)
def _host(_workspace: Path, _name: str) -> Host:
    return Host()
