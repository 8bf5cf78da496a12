"""Pairs that share a box. They are specifications, or are not, together."""

import re
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from math import log1p

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.pdf.envelope import UNSURE_ATTRIBUTE
from shopcrawl.extraction.products.specs.features import build_features, is_telling, text_features
from shopcrawl.extraction.products.specs.row import Layout, Pair, Row
from shopcrawl.extraction.products.specs.setting import Setting, is_beside_product, lead_of, setting_of
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import find_prices

_UNALIGNED = message("pdf.unaligned", "The text does not line up with the columns of its table.")
_UNSURE = message("spec.unsure_block", "It is not certain that this list holds the product's own specifications.")
_CONTACT = re.compile(r"\w@\w+\.|\+\d{2,3}[ \d]{9}")
_PLACEHOLDER = re.compile(r"\{\{|\{%|\$\{|<%|\[\[|\{[a-z_.]+\}|%[A-Z_]{3,}%|^(?:undefined|null|NaN)$")
_LONGEST_PRICE = 60
_MOST_TWINS = 12
_MANY = 4


class Block:
    def __init__(self, page: Page, pairs: list[Pair]) -> None:
        self._page, self.pairs = page, pairs
        self.layout = pairs[len(pairs) // 2].layout
        self.is_loose = self.layout in (Layout.BARE, Layout.LINE)
        self.twins: Sequence[Block] = ()
        """The page's blocks that are built alike, as the sections of one specification are, this one among them."""
        self.rivals = 0
        """How many other blocks have its first two labels with other rows, as the boxes of several products do."""
        self.probability = 0.0

    @cached_property
    def own(self) -> list[Pair]:
        """Without those about the sale, and a template's unfilled ones."""
        return [pair for pair in self.pairs if pair.value and not _is_foreign(self._page, pair)]

    @cached_property
    def telling(self) -> int:
        return sum(is_telling(pair.label, pair.value) for pair in self.own)

    @cached_property
    def setting(self) -> Setting:
        return setting_of(self._page, self.pairs[0])

    @cached_property
    def template(self) -> Hashable:
        cell, box = self.pairs[0].cell, self.pairs[0].block
        names = cell.get("class"), cell.parent.get("class") if cell.parent else "", box.get("class")
        return cell.tag, box.tag, names if any(names) else box.parent, self.layout

    @property
    def opening(self) -> tuple[str, ...]:
        return tuple(pair.label for pair in self.pairs[:2])

    @cached_property
    def stands_alone(self) -> bool:
        """Whether it is worth judging even with no twin. A page has hundreds of loose pairs that tell nothing."""
        return (
            (len(self.pairs) >= _MANY or (len(self.pairs) > 1 and self.telling > 0))
            if self.is_loose
            else bool(self.own)
        )

    def is_about_product(self) -> bool:
        return bool(self.own) and not is_beside_product(self._page, self.pairs[0])

    def features(self) -> dict[str, float]:
        return {
            f"layout:{self.layout.name.lower()}": 1,
            "under_specifications": self.setting is Setting.SPECIFICATIONS,
            "under_foreign": self.setting is Setting.FOREIGN,
            "about_sale": 1 - len(self.own) / sum(bool(pair.value) for pair in self.pairs),
            "stands_alone": self.stands_alone,
            "rivals": log1p(min(max(self.rivals - 1, 0), _MOST_TWINS)),
            **text_features(self.own),
            **build_features(self._page, self.own),
            **self._twin_features(),
        }

    def _twin_features(self) -> dict[str, float]:
        """Sections have labels of their own. Boxes that repeat each other's are about several products."""
        others = [each for each in self.twins[:_MOST_TWINS] if each is not self and each.own]
        sections = [each for each in others if each.opening != self.opening and len(each.own) > 1]
        labels = {pair.label: pair.value for each in others for pair in each.own}
        rivalled = sum(labels.get(pair.label, pair.value) != pair.value for pair in self.own)
        telling = sum(each.telling for each in sections)
        return {
            "twins_telling_pairs": log1p(min(telling, _MOST_TWINS)),
            "twins_telling": telling / (sum(len(each.own) for each in sections) or 1),
            "twins_differ": rivalled / len(self.own),
        }

    def row(self, pair: Pair) -> Row:
        headings = [each.text for each in self._page.once(Outline).above(pair.start) if each.level > 1]
        sections = tuple(dict.fromkeys(filter(None, (pair.group, self._lead, *headings))))
        cells = pair.cell.parent.children if self._page.is_pdf and pair.cell.parent else ()
        is_unaligned = any(cell.element.get(UNSURE_ATTRIBUTE) is not None for cell in cells)
        doubt = _UNALIGNED if is_unaligned else _UNSURE if self.probability < TRUSTED else None
        return Row(pair.label, pair.value, sections, pair.start, doubt, (self.twins or [self])[0].pairs[0].start)

    @cached_property
    def _lead(self) -> str:
        return lead_of(self._page, self.pairs[0])


@remembered
def _is_shops_label(label: str) -> bool:
    folded = fold(label)
    return bool(
        listed("sale_words").search(folded) or listed("shop_labels").fullmatch(folded) or _PLACEHOLDER.search(label)
    )


def _is_foreign(page: Page, pair: Pair) -> bool:
    if _is_shops_label(pair.label) or _is_shops_value(pair.value):
        return True
    return len(pair.value) <= _LONGEST_PRICE and _has_price(pair.value, page.language)


@remembered
def _is_shops_value(value: str) -> bool:
    if _CONTACT.search(value) or _PLACEHOLDER.search(value):
        return True
    return len(value) <= _LONGEST_PRICE and bool(listed("sale_values").match(fold(value)))


@lru_cache(maxsize=4096)
def _has_price(value: str, language: str | None) -> bool:
    return any(price.currency for price in find_prices(value, language))
