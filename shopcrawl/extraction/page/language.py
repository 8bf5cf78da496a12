"""The language of a page, which decides whether 1,250 is one and a quarter."""

import re
from collections import Counter
from functools import cache

from shopcrawl.base.locales import LANGUAGES, words

_SAMPLE_CHARS = 20_000
_FEWEST_WORDS = 3
_FEWEST_TO_CONTRADICT = 20


def page_language(attribute: str, text: str) -> str | None:
    """The language in the `lang` attribute, else the one that the text's common words show; None if it is unclear."""
    counts = Counter(filter(None, map(_languages_by_word().get, text[:_SAMPLE_CHARS].lower().split())))
    (likeliest, most), (_, second) = [*counts.most_common(2), (None, 0), (None, 0)][:2]
    if declared := re.match(r"[a-z]{2,3}\b", attribute.strip().lower().replace("_", "-")):
        # Templates often keep their author's lang="en". Unknown beats reading numbers the wrong way.
        contradicted = most >= _FEWEST_TO_CONTRADICT and most > 10 * counts[declared[0]]
        return None if contradicted else declared[0]
    return likeliest if most >= _FEWEST_WORDS and most >= 2 * second else None


@cache
def _languages_by_word() -> dict[str, str]:
    return {word: language for language in LANGUAGES for word in words(language, "page").get("common", ())}
