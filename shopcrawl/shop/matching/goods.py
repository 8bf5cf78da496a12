"""The words of an item's name that only say what the product's category says: `Granule`, `Kurtka`, `Dog`."""

import re
from functools import lru_cache

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.extraction.comparing.vocabulary import PLAIN, shipped_vocabulary
from shopcrawl.extraction.vocabulary.kinds import goods_of_trail
from shopcrawl.extraction.vocabulary.phrases import stem_of

_WORD = re.compile(r"(?<![\w-])[^\W\d_]{3,}(?![\w-])")
_BETWEEN_LEVELS = re.compile(r"[|>»›]")


def in_own_words(name: str, own: str, category: str | None) -> str:
    """An item's name with the product's own word for its kind of goods, or with none if the product's name has none."""
    if not category or not (stems := _kind_stems(category)):
        return name
    said = {_stem(word): word for word in _WORD.findall(own) if _stem(word) in stems}
    printed = stems.intersection(map(_stem, _WORD.findall(name)))
    unsaid = (word for stem, word in said.items() if stem not in printed)
    foreign = printed - said.keys()
    return _WORD.sub(lambda found: next(unsaid, "") if _stem(found[0]) in foreign else found[0], name)


@lru_cache(maxsize=4096)
def _kind_stems(category: str) -> frozenset[str]:
    if not (goods := goods_of_trail(_BETWEEN_LEVELS.split(category))):
        return frozenset()
    entries = " ".join(words(language, "kinds").get("kinds", {}).get(goods.kind, "") for language in LANGUAGES)
    # A word in capitals, such as SSD, tells two of a kind apart.
    named = (word for word in _WORD.findall(entries) if not word.isupper())
    return frozenset(_stem(word) for word in named if shipped_vocabulary().word(fold(word)).kind == PLAIN)


def _stem(word: str) -> str:
    """Categories are in the plural, and names in the singular."""
    return stem_of(re.sub(r"(?<=\w\we)n\Z|(?<=\w{3})s\Z", "", fold(word)))
