"""Words are data: a folder for each language, with a TOML file for each topic."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted({path.parent.name for path in _FOLDER.glob("*/*.toml")}))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LONG, _FEW_LETTERS = 2_000, 60


@cache
def words(language: str, topic: str) -> dict[str, Any]:
    """One language's file on a topic; empty where there is none."""
    path = _FOLDER / language / f"{topic}.toml"
    return tomllib.loads(path.read_text("utf-8")) if language in LANGUAGES and path.exists() else {}


@cache
def folded_words(topic: str, key: str) -> frozenset[str]:
    """One word list, of all languages together."""
    return frozenset(fold(word) for language in LANGUAGES for word in words(language, topic).get(key, ()))


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        base = unicodedata.normalize("NFD", chr(code).lower())[0]
        self[code] = base if base.isalpha() else chr(code)
        return self[code]


# Letters with a stroke have no decomposition.
_FOLDING = _Folding({ord(stroked): plain for stroked, plain in zip("łŁđĐøØ", "llddoo", strict=True)})


def fold(text: str) -> str:
    """Lower case without diacritics. The length is kept, so offsets hold for the original."""
    if text.isascii():
        return text.lower()
    if len(text) < _LONG or len(others := set(_NOT_ASCII.findall(text))) > _FEW_LETTERS:
        return text.translate(_FOLDING)
    # For a whole page, a pass for each accented letter is several times as fast.
    for letter in others:
        text = text.replace(letter, _FOLDING[ord(letter)])
    return text.encode("utf-8", "surrogatepass").lower().decode("utf-8", "surrogatepass")
