"""Tells a picture's address from the parts of its query that only make browsers download it again."""

import re
from urllib.parse import unquote

_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|bmp|tiff?)$", re.IGNORECASE)
_STAMP_NAME = re.compile(
    r"_*(?:|v|ver|version|rev|revision|t|ts|time|timestamp|mtime|lm|lastmod|modified|updated(?:_?at)?"
    r"|cb|(?:no_?)?cache(?:[_-]?bust(?:er)?)?|bust|rand|random|rnd)",
    re.IGNORECASE,
)
_SELECTING_NAME = re.compile(r".*(?:id|sku|ean|code|key|file|name|src|url|path|img|image|photo|variant|colou?r)", re.I)
# Any letters and digits with at least one digit: `3`, `1.2.0`, `2027-03-05T10:00`, `k3x9`.
_STAMP = re.compile(r"(?=.*\d)[\w.:+ -]+")
# What is a stamp under any name: a Unix time, a date, or a hash.
_PLAIN_STAMP = re.compile(r"1\d{9}(?:\d{3}|\.\d+)?|20\d\d-?[01]\d-?[0-3]\d[\dTZ:+ .-]*|[\da-f]{8,}", re.IGNORECASE)


def same_picture(left: str, right: str) -> bool:
    """Whether two addresses differ only in cache-busters. In doubt, they are different pictures."""
    return without_cache_busters(left) == without_cache_busters(right)


def is_picture_address(text: str) -> bool:
    return text.startswith(("http://", "https://", "/")) and bool(_PICTURE_FILE.search(text.partition("?")[0]))


def without_cache_busters(address: str) -> str:
    path, _, query = address.partition("?")
    names_file = bool(_PICTURE_FILE.search(path))
    kept = "&".join(part for part in query.split("&") if not _is_cache_buster(unquote(part), names_file))
    return f"{path}?{kept}" if kept else path


def _is_cache_buster(part: str, names_file: bool) -> bool:
    """Where the path is a script's and not a picture's, a hash or a lone number may be what selects the picture."""
    name, has_name, value = part.partition("=")
    if not has_name:
        return names_file and bool(_STAMP.fullmatch(part) or _PLAIN_STAMP.fullmatch(part))
    if _STAMP_NAME.fullmatch(name):
        return bool(_STAMP.fullmatch(value) or _PLAIN_STAMP.fullmatch(value))
    return names_file and not _SELECTING_NAME.fullmatch(name) and bool(_PLAIN_STAMP.fullmatch(value))
