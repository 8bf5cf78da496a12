"""Barcode numbers: EAN, UPC and ISBN-13."""

import re

from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.model import Converted

_DIGITS = re.compile(r"[0-9]{8}|[0-9]{12,14}")
_SEPARATORS = re.compile(r"[\s\-‐‑–\u200e\u200f]")
_CODE_IN_TEXT = re.compile(r"(?<!\w)[0-9]++(?:[-‐‑–][0-9]++)*+(?!\w)")


def valid_gtin(text: str) -> str | None:
    """The digits, where the text is nothing but a GTIN with a right check digit."""
    digits = _SEPARATORS.sub("", text)
    if not _DIGITS.fullmatch(digits) or not digits.strip("0"):
        return None
    total = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(reversed(digits)))
    return None if total % 10 else digits


def read_gtin(text: str) -> Converted | None:
    codes = list(filter(None, map(valid_gtin, [text, *_CODE_IN_TEXT.findall(text)])))
    if not codes:
        return None
    # A UPC and its EAN differ by a leading zero.
    several = len({code.lstrip("0") for code in codes}) > 1
    return Converted(value=codes[0], doubt=doubts.SEVERAL_CODES if several else None)
