"""A limit on guessing passwords."""

import math
import threading
import time
from collections.abc import Callable

from shopcrawl.store.studio.users import LONGEST_NAME, folded

WINDOW_SECONDS = 300
TRIES_A_NAME = 5
TRIES_AN_ADDRESS = 30


class Throttle:
    """A try is counted before it is judged, so that many at once get no further than one after another."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._tries: list[tuple[float, str, str]] = []

    def wait(self, name: str, address: str) -> int:
        """The seconds until a try is allowed. At 0 it is, and has been counted."""
        name = _key(name)
        with self._lock:
            now = self._clock()
            self._tries = [each for each in self._tries if each[0] > now - WINDOW_SECONDS]
            by_name = [at for at, who, _ in self._tries if who == name]
            by_address = [at for at, _, where in self._tries if where == address]
            for times, most in ((by_name, TRIES_A_NAME), (by_address, TRIES_AN_ADDRESS)):
                if len(times) >= most:
                    return math.ceil(times[0] + WINDOW_SECONDS - now)
            self._tries.append((now, name, address))
            return 0

    def forgive(self, name: str) -> None:
        with self._lock:
            self._tries = [each for each in self._tries if each[1] != _key(name)]


def _key(name: str) -> str:
    return folded(name)[:LONGEST_NAME]
