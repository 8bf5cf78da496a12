"""Kinds of goods: which one a breadcrumb names, and which ones a specification's meanings point to."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import fold, words
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.vocabulary.meanings import meanings
from shopcrawl.extraction.vocabulary.phrases import Phrases, Words, neutral_file, phrases_in, words_of

_FEWEST_SIGNS = 2
_MOST_WORDS = 5
_listed = WordLists("kinds").listed


class Goods(NamedTuple):
    """`Herní monitory` are the kind `monitors`, of the sort `gaming`."""

    kind: str
    sorts: frozenset[str] = frozenset()

    def holds(self, other: "Goods") -> bool:
        return self.kind in lineage(other.kind) and self.sorts <= other.sorts


def lineage(kind: str | None) -> Iterator[str]:
    """The kind, and then the broader ones."""
    while kind:
        yield kind
        kind = neutral_file("kinds")[kind].get("within")


def kind_name(kind: str, language: str) -> str:
    entries = (words(each, "kinds").get("kinds", {}).get(kind) for each in (language, "en"))
    return phrases_in(next(filter(None, entries)))[0]


@lru_cache(maxsize=4096)
def goods_named(name: str) -> Goods | None:
    """What a category's name or a breadcrumb's step stands for. `Monitor arms` are no monitors."""
    phrase = words_of(name)
    readings = {(phrase, frozenset[str]())} if len(phrase) <= _MOST_WORDS else set()
    while readings:
        if found := {Goods(kind, sorts) for rest, sorts in readings for kind in _kinds().keys_of(rest)}:
            return found.pop() if len(found) == 1 else None
        readings = {
            (left, sorts | {key}) for rest, sorts in readings for key, left in _sorts().taken_from(rest) if left
        }
    return None


def goods_of_trail(steps: Sequence[str]) -> Goods | None:
    """The last kind that a trail names, with the sorts of all its steps; none where it goes on to accessories."""
    kind, sorts = None, set[str]()
    for step in steps:
        if goods := goods_named(step):
            kind = goods.kind
            sorts |= goods.sorts
        elif named := _sort_named(words_of(step)):
            sorts |= named
        elif names_accessories(step):
            kind = None
    return Goods(kind, frozenset(sorts)) if kind else None


def names_accessories(step: str) -> bool:
    return bool(_listed("accessories").search(fold(step)))


def likeliest_kinds(signs: Collection[str]) -> list[str]:
    """The kinds that have the most of these meanings; none where too few of them tell anything."""
    counts = {kind: len(meanings_of(kind).intersection(signs)) for kind in neutral_file("kinds")}
    most = max(_FEWEST_SIGNS, *counts.values())
    return [kind for kind, count in counts.items() if count == most]


@cache
def meanings_of(kind: str) -> frozenset[str]:
    """Those that are particular to it, so not the general ones."""
    entries = [neutral_file("kinds")[each] for each in lineage(kind)]
    groups = {group for entry in entries for group in entry.get("groups", ())}
    single = (key for entry in entries for key in entry.get("meanings", ()))
    return frozenset((*single, *(key for key, meaning in meanings().items() if meaning.group in groups)))


def _sort_named(phrase: Words) -> set[str]:
    return _sorts().keys_of(phrase) if phrase else set()


@cache
def _kinds() -> Phrases:
    return Phrases("kinds", "kinds")


@cache
def _sorts() -> Phrases:
    return Phrases("kinds", "sorts")
