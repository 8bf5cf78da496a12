"""Which of a page's values hold for each of its items. A value in which items may differ never crosses to a sibling."""

from collections.abc import Iterable, Sequence

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, GUESSED, Finding
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.variants.axes import Axes, is_own_label, traits_of
from shopcrawl.extraction.products.variants.notes import NONE_SHOWN, OF_THE_PAGE

_OF_ALL = ("brand", "description")
_CODES = ("sku", "gtin", "mpn")
_OF_OFFER = ("price", "availability")


class Sharing:
    def __init__(self, items: Sequence[Item]) -> None:
        self._shown = next((item for item in items if item.is_described), None)
        self._traits = {item.key: dict(traits_of(item)) for item in items}
        self._axes = Axes([tuple(each.items()) for each in self._traits.values()])
        self._stated = {key for item in items for key in item.findings}

    def inherited(self, item: Item, key: str, findings: list[Finding], labels: Iterable[str] = ()) -> list[Finding]:
        """What an item gets of the page's findings for a parameter. `labels` are the parameter's names."""
        if key in _OF_ALL:
            return findings
        if item.is_described or (item.is_model and item.shown):
            return findings
        if key in _CODES or key == "name" or (item.is_model and key in (*_OF_OFFER, "image")):
            return []
        if item.is_model:
            return [each.at_most(DOUBTFUL, OF_THE_PAGE) for each in findings if each.rule]
        if key in _OF_OFFER:
            # A buy button says that some variant is on sale, and not which.
            is_mute = key in self._stated or findings[0].method == "button"
            return [] if is_mute else [each.at_most(DOUBTFUL, OF_THE_PAGE) for each in findings]
        if key == "image":
            return findings if self._is_like_shown(item, self._axes.of_looks) else []
        deciding = self._axes.deciding((findings[0].label or "", *labels), findings[0].text)
        if self._is_like_shown(item, deciding):
            return findings
        return [] if self._shown else [each.at_most(GUESSED, NONE_SHOWN) for each in findings]

    def combined(self, item: Item, own: Values, inherited: Values) -> Values:
        """An item's own values, and the page's where it has none or the page knows better."""
        return inherited | own | {key: found for key, found in inherited.items() if _page_leads(item, key, found[0])}

    def rows_of(self, item: Item, rows: Iterable[Row]) -> list[Row]:
        """An item's specifications: its own rows, then those of the page that hold for it."""
        if item.is_model:
            return list(item.rows)
        own = {fold(row.label) for row in item.rows}
        return [*item.rows, *(row for row in rows if fold(row.label) not in own and self._holds(item, row))]

    def of_parent(self, values: Values, each_items: Sequence[Values], ceiling: float) -> Values:
        """The page's values where it shows no one item. Those that do not hold for all get at most `ceiling`."""
        shared = {
            key: found for key, found in each_items[0].items() if all(_same(found, one.get(key)) for one in each_items)
        }
        kept = {}
        for key, found in values.items():
            # The name and a code that no item has are the whole product's.
            is_parents = key == "name" or (key == "sku" and not any(_same(found, one.get(key)) for one in each_items))
            if is_parents or (key in _OF_OFFER and key not in self._stated):
                kept[key] = found
            elif key not in shared or shared[key][0].relevance < ANSWERED:
                kept[key] = [each.at_most(ceiling, NONE_SHOWN) for each in found]
            elif found[0].relevance > shared[key][0].relevance:
                kept[key] = (
                    found if _same(found, shared[key]) else [each.at_most(DOUBTFUL, NONE_SHOWN) for each in found]
                )
        return shared | kept

    def _holds(self, item: Item, row: Row) -> bool:
        if item.is_described:
            return True
        return not is_own_label(row.label) and self._is_like_shown(item, self._axes.deciding([row.label], row.value))

    def _is_like_shown(self, item: Item, axes: frozenset[str]) -> bool:
        """Whether an item has the shown one's options on these axes."""
        if not axes:
            return True
        mine, shown = self._traits[item.key], self._traits[self._shown.key] if self._shown else {}
        return all(axis in mine and mine[axis] == shown.get(axis) for axis in axes)


def _page_leads(item: Item, key: str, finding: Finding) -> bool:
    if finding.relevance < ANSWERED:
        return False
    if key in _OF_ALL:
        return True
    if not (item.is_described or item.is_model):
        return False
    # The page's offer has already taken in the shown variant's.
    if key in ("sku", "gtin", "image", *_OF_OFFER):
        return True
    # A taught rule leads too, but not over an option: the row "Barva: černá" may stay when red is chosen.
    return bool(finding.rule) and (item.is_model or key in item.findings)


def _same(one: list[Finding], other: list[Finding] | None) -> bool:
    return bool(other and one[0].content == other[0].content)
