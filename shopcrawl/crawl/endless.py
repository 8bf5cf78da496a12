"""What an address gives away about the endless spaces of shops: carts, sort orders, filters and calendars."""

import re
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import fold, folded_words

_DEEPEST_PATH = 12
_VIEWS = ("grid", "list", "table", "tiles", "gallery")
_DATE = re.compile(
    r"(?<!\d)(?:19|2[01])\d\d(?:[-/_.]\d\d?){1,2}(?![\d-])|(?<!\d)(?:\d\d?[-/_.]){1,2}(?:19|2[01])\d\d(?!\d)"
)
_FILTER_SYNTAX = re.compile(r"[:=;|~]")


def is_action(url: str) -> bool:
    """Carts, logins and the like, which hold no products and may change something when fetched."""
    parts, actions = urlsplit(url), folded_words("addresses", "actions")
    segments = _segments(parts.path)
    if len(segments) > _DEEPEST_PATH or any(
        segments.count(segment) > 2 and not segment.isdigit() for segment in segments
    ):
        return True  # Relative links that grow with every step.
    names = [segment.partition(".")[0] for segment in segments]
    for name, value in _pairs(parts.query):
        names += [name, *(value.split("/") if name in ("action", "do", "route", "controller", "task") else ())]
    return any(name.replace("_", "-") in actions for name in names)


def unsorted(url: str) -> str:
    """The address without the parameters that only reorder or resize a list."""
    base, _, query = url.partition("?")
    if not query:
        return url
    ordering = folded_words("addresses", "ordering")
    pairs = zip(query.split("&"), _pairs(query), strict=True)
    kept = [pair for pair, (name, value) in pairs if not (name.replace("_", "-") in ordering or _is_view(name, value))]
    return f"{base}?{'&'.join(kept)}" if kept else base


def family_of(url: str) -> str:
    """A key that one page keeps under all its filters, page numbers and dates."""
    parts, words = urlsplit(url), folded_words("addresses", "filters")
    segments = []
    for segment in _segments(_DATE.sub("0", parts.path)):
        if _FILTER_SYNTAX.search(segment) or segment in words:
            break
        segments.append(segment)
    path = re.sub(
        rf"/?\b(?:{'|'.join(folded_words('addresses', 'paging'))})[-/_]?\d+(?:\.\w+)?$", "", "/".join(segments)
    )
    return f"{parts.netloc}/{path}"


def is_variation(url: str, of: str) -> bool:
    """Whether a link shows the same page with one thing changed. index.php?product=1 is no variation of ?category=2."""
    if family_of(url) != family_of(of):
        return False
    own, other = (dict(_pairs(urlsplit(each).query)) for each in (url, of))
    return (
        own.keys() >= other.keys()
        or own.keys() <= other.keys()
        or sum(own.get(name) != other[name] for name in other) < len(other) > 2
    )


def filters_in(url: str) -> int:
    """How many filters the address applies. A page number is not one."""
    parts, paging = urlsplit(url), folded_words("addresses", "paging")
    in_path = sum(bool(_FILTER_SYNTAX.search(segment)) for segment in _segments(parts.path))
    return in_path + sum(1 + value.count(",") for name, value in _pairs(parts.query) if name not in paging)


def shape_of(url: str) -> tuple[object, ...]:
    """A key that addresses of one kind of page tend to share: their depth, ending and parameter names."""
    parts = urlsplit(url)
    *folders, last = _segments(parts.path) or [""]
    ending = re.sub(r"\d+", "0", re.split("[-_]", last)[-1]) if re.search(r"\d{3}", last) else last.partition(".")[2]
    return len(folders), ending, *sorted(name for name, _ in _pairs(parts.query))


def _segments(path: str) -> list[str]:
    return [fold(unquote(segment)) for segment in path.split("/") if segment]


def _pairs(query: str) -> list[tuple[str, str]]:
    return [fold(unquote(pair)).partition("=")[::2] for pair in query.split("&")] if query else []


def _is_view(name: str, value: str) -> bool:
    return value in _VIEWS and name in ("display", "mode", "view-mode", "viewmode", "product_list_mode")
