"""How texts are put in cells and elements, and taken out again."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from shopcrawl.base.locales import fold

# XML cannot hold these, and PostgreSQL refuses NUL.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_FORMULA = re.compile(r"'*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")


def clean(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", _CONTROL.sub(" ", text)).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip()


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for two spellings of one attribute's name."""
    return " ".join(fold(name).split()).rstrip(": ")


def guarded(text: str) -> str:
    """For a CSV cell: an apostrophe keeps a spreadsheet from running the text as a formula."""
    risky = text and text[0] in "'=+-@" and _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text)
    return f"'{text}" if risky else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def joined(values: Iterable[str], mark: str = "|") -> str:
    """Several values in one cell. A backslash protects the mark inside a value."""
    gap = " | " if mark == "|" else f"{mark} "
    texts = [value.replace(mark, f"\\{mark}") for value in values]
    return gap.join([f"{text} " if text[-1:] == "\\" else text for text in texts]).rstrip()


def split(cell: str, mark: str = "|") -> tuple[str, ...]:
    if mark not in cell:
        return (cell,) if cell else ()
    parts = re.split(rf"(?<!\\){re.escape(mark)}", cell)
    return tuple(filter(None, (part.strip().replace(f"\\{mark}", mark) for part in parts)))


def printed(number: Decimal, decimal_mark: str = ",") -> str:
    text = format(number, "f")
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace(".", decimal_mark)


def escaped(text: str) -> str:
    """As the content of an XML element."""
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
