"""Where in the catalog a shop's product belongs."""

import re
from collections.abc import Iterable

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Catalog

_BETWEEN_PATHS = re.compile(r"(?<!\\)[,;]")
_BETWEEN_LEVELS = re.compile(r"[|>»›/]")


class Categories:
    def __init__(self, catalog: Catalog) -> None:
        self._all = catalog.categories
        self._by_name: dict[str, set[str]] = {}
        for key, category in catalog.categories.items():
            for name in (key, category.name) if key else ():
                self._by_name.setdefault(_plain(name or ""), set()).add(key or "")
        self._known: dict[str | None, str | None] = {None: None}

    def named(self, path: str | None) -> str | None:
        """The deepest category whose key or name is the shop's whole text, or a level of its path."""
        if path not in self._known:
            text = path or ""
            # A comma parts WooCommerce's paths, but it may also be part of a name.
            found = self._of_path(text) if _plain(text) in self._by_name else None
            several = [key for each in _BETWEEN_PATHS.split(text) if (key := self._of_path(each))]
            self._known[path] = found or self._common([*filter(None, [self._of_path(text)]), *several])
        return self._known[path]

    def narrowed(self, own: str | None, of_pages: Iterable[str | None]) -> str | None:
        """The shop's category, or one under it on which the product's pages agree."""
        return self._common([key for key in of_pages if key in self._all and own in self._all[key].lineage]) or own

    def _of_path(self, path: str) -> str | None:
        found = None
        for level in (path, *_BETWEEN_LEVELS.split(path)):
            named = self._by_name.get(_plain(level), set())
            fitting = {key for key in named if found in self._all[key].lineage} or named
            found = fitting.copy().pop() if len(fitting) == 1 else found
        return found

    def _common(self, keys: list[str | None]) -> str | None:
        """The deepest of the categories if all lie on one branch, else their nearest common ancestor."""
        lineages = [self._all[key].lineage for key in keys]
        ends = [each for each in lineages if not any(each[0] in other[1:] for other in lineages)]
        return next((key for key in ends[0] if all(key in each for each in ends)), None) if ends else None


def _plain(name: str) -> str:
    return " ".join(fold(name).replace("\\", "").split())
