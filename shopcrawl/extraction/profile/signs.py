"""What one page shows of its site. Signs are taken with no profile, so a profile can never confirm itself."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shopcrawl.extraction.trained.model import shares

_LEAST_LIKENESS = 0.6


class Sign(NamedTuple):
    """A candidate for a field."""

    place: str
    value: str
    """Equal for the spellings of one value."""
    text: str
    score: float = 0
    is_unseen: bool = False
    """Whether only the markup or the page's source gives it."""


class Seen(NamedTuple):
    """One field of one page."""

    signs: tuple[Sign, ...]
    sure: str | None = None
    """The value that the page alone is sure of."""
    markup_agrees: bool | None = None
    """None unless both the markup and the text speak."""
    is_held: bool = False
    """Whether the best value waits for what only the site can tell: a price in the markup, a brand like the shop."""


class Signs(NamedTuple):
    product: str
    """Equal for the pages of one product, which count once."""
    skeleton: frozenset[int]
    """The kinds of elements around the headline."""
    fields: dict[str, Seen]
    blocks: dict[str, str]
    """By digest, the opening of each block of rows, and of each row that is a sentence."""
    habits: frozenset[str]
    """How its unambiguous numbers are written; see `numbers.habits_of`."""
    open_marks: str
    """The marks of its numbers such as 1.250."""


@dataclass(frozen=True)
class Evidence:
    """What is stored with a page: its signs, and what the site's profile did with them."""

    signs: Signs
    profile: str
    advice: str
    """These two are digests."""
    withdrawn: frozenset[tuple[str | None, str]] = frozenset()
    """The labels and texts that proved to be furniture. A value that was stored from one is not missed."""


def short_digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def are_alike(one: frozenset[int], other: frozenset[int]) -> bool:
    """Whether two skeletons are of one layout."""
    return len(one & other) >= _LEAST_LIKENESS * len(one | other)


def value_shares(signs: Sequence[Sign]) -> dict[str, float]:
    """Each value's probability, the likeliest first."""
    totals = defaultdict[str, float](float)
    for sign, share in zip(signs, shares([each.score for each in signs]), strict=True):
        totals[sign.value] += share
    return dict(sorted(totals.items(), key=lambda each: -each[1]))


def printed_values(seen: Seen) -> set[str]:
    """Those that a reader sees, and that would be likelier than not with no rival."""
    return {sign.value for sign in seen.signs if sign.score > 0 and not sign.is_unseen}


def by_place(signs: Iterable[Sign]) -> dict[str, set[str]]:
    values = defaultdict[str, set[str]](set)
    for sign in signs:
        values[sign.place].add(sign.value)
    return values
