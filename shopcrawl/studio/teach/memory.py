"""What is kept between requests. All of it can be fetched or computed again."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Self, TypeVar

from shopcrawl.extraction.rules import RuleSpec
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store.snapshots import digest, pack, unpack
from shopcrawl.teaching.denial import Absences

V = TypeVar("V")
_COPY_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Copy:
    """A page as it was shown. Node numbers mean something only together with its `digest`."""

    url: str
    digest: str
    body: bytes
    stored_at: datetime | None
    """None for one that the studio has downloaded."""

    @classmethod
    def of(cls, url: str, html: str, stored_at: datetime | None = None) -> Self:
        return cls(url, digest(html), pack(html), stored_at)

    @property
    def html(self) -> str:
        return unpack(self.body)


class Recent(Generic[V]):
    """Forgets what was used longest ago."""

    def __init__(self, room: int, size: Callable[[V], int] = lambda _: 1) -> None:
        self._room, self._size = room, size
        self._values: OrderedDict[Hashable, V] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: Hashable, value: V) -> V:
        with self._lock:
            if key in self._values:
                self._room += self._size(self._values.pop(key))
            self._values[key] = value
            self._room -= self._size(value)
            while self._room < 0:
                self._room += self._size(self._values.popitem(last=False)[1])
        return value


class Memory:
    def __init__(self) -> None:
        self.copies: Recent[Copy] = Recent(_COPY_BYTES, lambda copy: len(copy.body) + 1000)
        self.rules: Recent[tuple[tuple[RuleSpec, ...], Absences]] = Recent(2000)
        self.products: Recent[KnownProducts] = Recent(4)
        self.saving: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
