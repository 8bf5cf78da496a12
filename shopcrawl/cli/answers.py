"""The CSV of values that `learn` and `evaluate` take with --from."""

from pathlib import Path
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import say

if TYPE_CHECKING:
    from shopcrawl.extraction.catalog import Catalog
    from shopcrawl.teaching.answers import Answer


def answers_in(path: Path, catalog: "Catalog", named_encoding: str | None) -> list["Answer"]:
    """Says which encoding was read, where that is a guess."""
    from shopcrawl.base.files.text import csv_encoding
    from shopcrawl.teaching.answers import MAX_BYTES, read_answers

    encoding = csv_encoding(path, MAX_BYTES, named_encoding)
    if encoding.sample:
        say(f"{encoding.notice} (--encoding NAME)", err=True)
    return read_answers(path, catalog, encoding)
