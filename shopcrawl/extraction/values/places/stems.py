"""What the inflected forms of a name have in common."""

import re
from functools import cache, lru_cache

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.extraction.values.vocabulary import LETTER, any_of

WORD = re.compile(rf"{LETTER}+")
# Plzeň and Plzni, Liberec and Liberci, Loket and Lokti.
_FLEETING_E = re.compile(r"(?<=[^aeiouy])e(?=[ckntv]\Z)")
Key = tuple[str, ...]


def spelling(name: str) -> Key:
    return tuple(WORD.findall(fold(name)))


def stems(name: Key) -> Key:
    return tuple(map(stem, name))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """A folded word without the ending that inflection changes."""
    return _settled(_ending().sub("", word))


def adjective_stems(word: str) -> list[str]:
    """The stems of the names from which a folded adjective may come."""
    bare = _ending().sub("", word)
    suffixes = sorted(folded_words("places", "adjectives"), key=len)
    # Only -cký drops a bare k: Olomoucký, but not Mostek.
    fitting = (each for each in suffixes if bare.endswith(each) and (each != "k" or bare.endswith("ck")))
    return [_settled(bare.removesuffix(suffix)) for suffix in fitting]


def _settled(bare: str) -> str:
    bare = _FLEETING_E.sub("", bare)
    return next((bare.removesuffix(old) + new for old, new in _alternations() if bare.endswith(old)), bare)


@cache
def _ending() -> re.Pattern[str]:
    return re.compile(rf"(?<=..){any_of(folded_words('places', 'endings'))}\Z")


@cache
def _alternations() -> list[tuple[str, str]]:
    return [pair for language in LANGUAGES for pair in words(language, "places").get("alternations", {}).items()]
