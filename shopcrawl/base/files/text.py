"""Text files, in the encodings that people save them in."""

import re
from pathlib import Path
from typing import TextIO

import charset_normalizer

from shopcrawl.base.errors import FileError

_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1250": "cp1250"}
# á, é, í, ý, ř, š, ů and ž.
_CZECH_UTF_8 = re.compile(rb"\xc3[\xa1\xa9\xad\xbd]|\xc5[\x99\xa1\xaf\xbe]")


def open_text(path: Path, limit: int) -> TextIO:
    """A text file as Windows editors and Czech Excel save it, with its line ends as they are."""
    try:
        if path.stat().st_size > limit:
            raise FileError(path, None, f"the file is larger than {limit // 1_000_000} MB")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, None, error.strerror or "the file cannot be read") from error
    # The first that fits. The library's own ranking suits prose, and believes a `charset=` in a description.
    matches = charset_normalizer.from_bytes(data, cp_isolation=list(_CODECS), threshold=99, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    codec = next((codec for name, codec in _CODECS.items() if name in fitting), None)
    if codec is None or (codec == "cp1250" and _CZECH_UTF_8.search(data)):
        cause = "this is not text in one of UTF-8, UTF-16 and Windows-1250; it may be damaged, or mix two"
        raise FileError(path, None, cause)
    return path.open(encoding=codec, newline="")


def read_text(path: Path, limit: int) -> str:
    with open_text(path, limit) as file:
        return file.read()
