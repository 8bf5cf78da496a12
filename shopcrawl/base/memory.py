"""Remembers what functions have said of short texts. A site's template repeats its names and labels on every page."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
_LONGEST_TEXT = 200
_MOST_TEXTS = 4_096


def remembered(work: Callable[[str], T]) -> Callable[[str], T]:
    """Like `lru_cache`, but a page's long texts cannot fill the memory. What it returns must not be changed."""
    return _Memory(work).__getitem__


class _Memory(dict[str, T]):
    def __init__(self, work: Callable[[str], T]) -> None:
        self._work = work

    def __missing__(self, text: str) -> T:
        result = self._work(text)
        if len(text) <= _LONGEST_TEXT:
            if len(self) >= _MOST_TEXTS:
                self.clear()
            self[text] = result
        return result
