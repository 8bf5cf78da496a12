"""Text files, in the encodings that people save them in."""

import codecs
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import Message, message

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1250": "Windows-1250",
    "iso8859-2": "ISO-8859-2",
    "cp1252": "Windows-1252",
}
"""Those that are recognised unasked: Python's name, and the one that people know."""
_CODE_PAGES = ("cp1250", "iso8859-2", "cp1252")
# á, é, í, ý, ř, š, ů and ž.
_CZECH_UTF_8 = re.compile(rb"\xc3[\xa1\xa9\xad\xbd]|\xc5[\x99\xa1\xaf\xbe]")
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]{0,40}+[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
# µm, ±5, Bosch® and m² as Windows writes them. They are no words, though chardet would judge them as such.
_SIGN = re.compile(rb"\xb5(?:[mglsAFHVW]|mol|Sv?)|\xb1|[A-Za-z]*[a-z]\xae|(?P<power>[cdkm]?m[\xb2\xb3])")
_WORDS_JUDGED = 20_000
_WORDS_SHOWN = 3


class Encoding(NamedTuple):
    name: str
    sample: str = ""
    """Where the encoding is a guess, words of the file by which a person can check it."""

    @property
    def notice(self) -> Message:
        if not self.sample:
            return message("encoding.read", "Read as {encoding}.", encoding=self.name)
        return message(
            "encoding.guessed",
            "The encoding seems to be {encoding}, which gives: {sample}. If that is garbled, name the right one.",
            encoding=self.name,
            sample=self.sample,
        )


def csv_encoding(path: Path, limit: int, named: str | None = None) -> Encoding:
    """The encoding that the user has named, else the likeliest of ENCODINGS. The whole file fits it."""
    data = _content(path, limit)
    if named:
        if not _fits(data, codec := _codec(named)):
            raise FileError(path, None, message("encoding.misfit", "this is not text in {encoding}", encoding=named))
        return Encoding(ENCODINGS.get(codec, codec))
    fitting = _candidates(path, data, _CODE_PAGES)
    if fitting[0] not in _CODE_PAGES:
        return Encoding(ENCODINGS[fitting[0]])

    # Only the words in which code pages differ: among English names, "Kč" would pass for "Kè".
    words = list(dict.fromkeys(found[0] for found in islice(_ACCENTED_WORD.finditer(data), _WORDS_JUDGED)))
    codec = _likeliest(words, fitting)
    words.sort(key=_reads_alike)
    return Encoding(ENCODINGS[codec], b", ".join(words[:_WORDS_SHOWN]).decode(codec))


def _likeliest(words: list[bytes], code_pages: list[str]) -> str:
    """The words decide. Where they read alike in all code pages, the signs do: only Windows-1252 has ² and ³."""
    import chardet

    signs = {word: sign for word in words if (sign := _SIGN.fullmatch(word))}
    words = [word for word in words if word not in signs]
    if all(map(_reads_alike, words)):
        has_powers = any(sign["power"] for sign in signs.values())
        return "cp1252" if has_powers and "cp1252" in code_pages else code_pages[0]
    # ISO-8859-2 would read µm as ľm. A power rules nothing out: m³ has the bytes of the Polish abbreviation mł.
    if any(not sign["power"] for sign in signs.values()):
        code_pages = [each for each in code_pages if each != "iso8859-2"] or code_pages
    guess = chardet.detect(b" ".join(words), include_encodings=code_pages, compat_names=False, no_match_encoding=None)
    return guess["encoding"] or code_pages[0]


def _reads_alike(word: bytes) -> bool:
    return len({word.decode(each, "replace") for each in _CODE_PAGES}) == 1


def open_text(path: Path, encoding: str) -> TextIO:
    """Without a byte order mark, and with the line ends as they are."""
    return path.open(encoding="utf-8-sig" if _codec(encoding) == "utf-8" else encoding, newline="")


def read_text(path: Path, limit: int) -> str:
    """A workspace's own file, as Czech Windows editors save it: in UTF-8, UTF-16 or Windows-1250."""
    with open_text(path, _candidates(path, _content(path, limit), ("cp1250",))[0]) as file:
        return file.read()


def unreadable(path: Path, error: OSError) -> FileError:
    return FileError(path, None, error.strerror or message("text.unreadable", "the file cannot be read"))


def _content(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            cause = message("text.too_large", "the file is larger than {limit} MB", limit=limit // 1_000_000)
            raise FileError(path, None, cause)
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def _candidates(path: Path, data: bytes, code_pages: tuple[str, ...]) -> list[str]:
    """UTF-16 or UTF-8 where the bytes show it; else the code pages that can decode them."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if _fits(data, codec := "utf-16" if is_wide else "utf-8"):
        return [codec]
    fitting = [each for each in code_pages if _fits(data, each)]
    if fitting and not is_wide and not _CZECH_UTF_8.search(data):
        return fitting
    cause = message(
        "encoding.unknown", "this is not text in one of UTF-8, UTF-16 and Windows-1250; it may be damaged, or mix two"
    )
    raise FileError(path, None, cause)


def _fits(data: bytes, codec: str) -> bool:
    """ISO-8859-2 decodes anything, but has only control characters where Windows keeps š and ž."""
    try:
        data.decode(codec)
    except UnicodeError:
        return False
    return not (codec.startswith("iso8859") and re.search(rb"[\x80-\x9f]", data))


def _codec(name: str) -> str:
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        known = ", ".join(ENCODINGS.values())
        raise InputError(
            message("encoding.no_such", "'{name}' is no encoding; use one such as {known}", name=name, known=known)
        ) from None
