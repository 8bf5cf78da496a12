"""The categories that proposed parameters go into, new ones among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Catalog, Category
from shopcrawl.extraction.catalog.editing import free_key
from shopcrawl.shop.proposals.model import Item, NewCategory, Place

Path = tuple[str, ...]
"""The keys of categories, from the top down."""

_STRAYS = 0.1


def path_of(category: Category) -> Path:
    return tuple(filter(None, reversed(category.lineage)))


def overlap(some: Iterable[Path], others: Sequence[Path]) -> bool:
    """Whether one of them lies above or below one of the others."""
    return any(one[: len(other)] == other[: len(one)] for one in some for other in others)


class Tree:
    """The catalog's categories, and new ones for the items' places if it `grows`."""

    def __init__(self, catalog: Catalog, items: Sequence[Item], *, grows: bool) -> None:
        self._catalog, self._grows = catalog, grows
        self._new: dict[tuple[str | None, str], tuple[str, str]] = {}
        self._keys = {"", *filter(None, catalog.categories)}
        self._paths = {place: self._path(place) for place in dict.fromkeys(each.place for each in items) if place}
        self._children: dict[Path, set[str]] = defaultdict(set)
        self._held: dict[str, set[object]] = defaultdict(set)
        for item in (each for each in items if each.place):
            for depth, key in enumerate(path := self._paths[item.place or Place()]):
                self._children[path[:depth]].add(key)
                self._held[key].add(item.product or item.url)

    @property
    def new(self) -> dict[str, NewCategory]:
        entries = self._new.items()
        return {key: NewCategory(key, name, parent, len(self._held[key])) for (parent, _), (key, name) in entries}

    def paths_for(self, items: Iterable[Item]) -> list[Path]:
        """Where a parameter of these items is defined: once above them all, unless most there have no use for it."""
        return self._spread(Counter(self._paths[each.place] for each in items if each.place), ())

    def _spread(self, paths: Counter[Path], here: Path) -> list[Path]:
        below: dict[str, Counter[Path]] = defaultdict(Counter)
        for path in (each for each in paths if each != here):
            below[path[len(here)]][path] = paths[path]
        is_common = len(below) > 1 and (not self._grows or 2 * len(below) > len(self._children[here]))
        if not below or is_common or paths[here] > _STRAYS * paths.total() * self._grows:
            return [here]
        return [path for key, rest in below.items() for path in self._spread(rest, (*here, key))]

    def _path(self, place: Place) -> Path:
        known = self._catalog.categories.get(place.category, self._catalog.categories[None])
        path = list(path_of(known))
        for name in place.new if self._grows else ():
            entry = (path[-1] if path else None, fold(name))
            if entry not in self._new:
                self._new[entry] = free_key(name, self._keys), name
                self._keys.add(self._new[entry][0])
            path.append(self._new[entry][0])
        return tuple(path)
