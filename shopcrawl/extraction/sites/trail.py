"""The catalog's category that a page's breadcrumbs lead to, in any of the vocabulary's languages."""

from collections.abc import Sequence
from functools import cached_property

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Catalog, Category
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import breadcrumbs
from shopcrawl.extraction.vocabulary.kinds import Goods, goods_named, goods_of_trail, lineage, names_accessories


def category_steps(page: Page) -> list[str]:
    """The page's trail without a last step that is its own name."""
    steps = page.once(breadcrumbs)
    is_own = bool(steps) and not goods_named(steps[-1]) and fold(page.name).startswith(fold(steps[-1]).rstrip(".…"))
    return steps[:-1] if is_own else steps


class Trails:
    def __init__(self, catalog: Catalog) -> None:
        self._all = catalog.categories
        self._by_name: dict[str, list[Category]] = {}
        for category in (each for each in catalog.categories.values() if each.key):
            self._by_name.setdefault(fold(category.name), []).append(category)

    def category_of(self, steps: Sequence[str]) -> str | None:
        """The one that a step has the name of, or a deeper one of the kind of goods that the trail names."""
        named, alike = self._named(steps), self._of_goods(goods_of_trail(steps))
        return alike if alike and named in self._all[alike].lineage else named

    def _named(self, steps: Sequence[str]) -> str | None:
        found: str | None = None
        for step in steps:
            namesakes = self._by_name.get(fold(step), [])
            # `Accessories` alone are those of whatever stands before them.
            is_relative = len(namesakes) > 1 or (" " not in step and names_accessories(step))
            fitting = [each for each in namesakes if not is_relative or each.lineage[1] == found]
            if len(fitting) == 1:
                found = fitting[0].key
            elif found and self._leaves(step, found):
                found = None
        return found

    def _leaves(self, step: str, key: str) -> bool:
        """Whether a step leads from a category's goods to other ones."""
        own, goods = self._goods.get(key), goods_named(step)
        return bool(own and own.kind not in lineage(goods.kind)) if goods else names_accessories(step)

    def _of_goods(self, goods: Goods | None) -> str | None:
        holding = {key: own for key, own in self._goods.items() if goods and own.holds(goods)}
        narrowest = [key for key, own in holding.items() if all(other.holds(own) for other in holding.values())]
        return narrowest[0] if len(narrowest) == 1 else None

    @cached_property
    def _goods(self) -> dict[str, Goods]:
        """Of the categories whose own name is a kind."""
        found = {}
        for key, category in self._all.items():
            names = [self._all[each].name for each in reversed(category.lineage) if each]
            if key and goods_named(category.name) and (goods := goods_of_trail(names)):
                found[key] = goods
        return found
