"""The word lists of specs.toml as patterns for folded text."""

import re
from functools import cache

from shopcrawl.base.locales import folded_words


@cache
def listed(key: str) -> re.Pattern[str]:
    """Matches an entry as whole words; a ~ in an entry stands for any ending or beginning."""
    entries = sorted(folded_words("specs", key))
    inner = [_entry(entry[1:]) for entry in entries if entry[0] == "~"]
    opening = [_entry(entry) for entry in entries if entry[0] != "~"]
    return re.compile(rf"(?:\b(?:{'|'.join(opening)}){''.join(f'|{entry}' for entry in inner)})(?!\w)")


def _entry(entry: str) -> str:
    return re.escape(entry).replace(r"\~", r"\w{0,20}")
