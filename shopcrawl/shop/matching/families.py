"""Matches a page that has several items, or once had.

A product goes to the item that has its own code, or that its name or attributes tell. Failing that it goes to the
page's own row, which holds only what all items share.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from shopcrawl.extraction.names import name_of
from shopcrawl.shop.matching.faces import name_on
from shopcrawl.shop.matching.judging import contradiction, judge, stands
from shopcrawl.shop.matching.keys import page_keys, plain_code, plain_gtin
from shopcrawl.shop.matching.telling import Siblings
from shopcrawl.store.shop.decisions import Action, Decision
from shopcrawl.store.shop.matches import Candidate, Match, PageIdentity, candidate_of
from shopcrawl.store.shop.products import Product

Shared = dict[int, dict[Candidate, set[str]]]
"""By row and product, the row's fields that share a key with the product."""
Decided = dict[int, dict[Candidate, Decision]]
"""By row and product, the latest decision on their match."""
Describe = Callable[[int], Product]
_ADDRESS = {"url", "redirect"}


def families_of(rows: Iterable[PageIdentity]) -> list["Family"]:
    by_id = {row.id: row for row in rows}
    items = defaultdict(list)
    for row in by_id.values():
        if row.item_of in by_id:
            items[row.item_of].append(row)
    return [Family(by_id[key], own) for key, own in items.items()]


class Family:
    """A page's own row and those of its items, the dropped ones too. It completes their names, codes and flags."""

    def __init__(self, page: PageIdentity, items: list[PageIdentity]) -> None:
        self.page, self.items, self.rows = page, items, [page, *items]
        self._listed = [item for item in items if page.is_gone or not item.is_gone] if page.has_items else []
        page.had_items = len(self._listed) <= 1 and len(items) > len(self._listed)
        for item in items:
            _code_by_name(item)
            _name_fully(item)
        if self._listed:
            page.is_lost = all(item.is_lost for item in self._listed)
            if not name_on(page) and (first := self._listed[0].item) and first.parent:
                page.sure["name"] = first.parent

    def judge(self, shared: Shared, decided: Decided, describe: Describe) -> list[Match]:
        """The family's matches by addresses, codes and decisions."""
        hits: dict[Candidate, dict[int, set[str]]] = defaultdict(dict)
        for row in self.rows:
            for product, fields in shared[row.id].items():
                hits[product][row.id] = fields
        routed: Shared = defaultdict(dict)
        for product in dict.fromkeys([*hits, *decided[self.page.id]]):
            for row_id, fields in self._route(product, hits[product], decided, describe).items():
                routed[row_id][product] = fields
        found = judge(self.page, routed[self.page.id], decided[self.page.id], self._listed)
        for item in self.items:
            found += judge(item, routed[item.id], decided[item.id])
        return self._without_surplus(found)

    def rows_named(self, product: Product, hits: list[int]) -> list[int]:
        """The rows that a product may be, whose name resembles that of some: its variant, or else the page's own."""
        if not self._listed:
            return [self.page.id]
        if told := self._siblings.told(product, self.items):
            return [told.id]
        if not any(item.item and item.item.options for item in self.items):
            return [key for key in hits if key != self.page.id]
        return [] if all(contradiction(item, candidate_of(product)) for item in self._listed) else [self.page.id]

    def _route(
        self, product: Candidate, hits: Mapping[int, set[str]], decided: Decided, describe: Describe
    ) -> dict[int, set[str]]:
        """The rows that the product may be, each with the fields that speak for it."""
        address = hits.get(self.page.id, set()) & _ADDRESS
        if not self._listed and self.page.id in hits and hits[self.page.id] != address:
            return {self.page.id: hits[self.page.id]}
        own = {row_id: fields for row_id, fields in hits.items() if fields & self._own_fields.get(row_id, set())}
        own = {each.id: own[each.id] for each in self._listed if each.id in own} or own
        decision = decided[self.page.id].get(product)
        if decision and decision.action == Action.REJECTED:
            return {each.id: own[each.id] for each in self.items if each.id in own and not _covers(decision, each)}
        if decision and stands(decision, self.page, product):
            address = {"url"}
        chosen = (each for each in self.items if product in decided[each.id])
        if any(decided[each.id][product].action != Action.REJECTED for each in chosen if each.is_gone) and self._listed:
            # The product is a variant that has gone, and what the others share may not hold for it.
            return own
        if own:
            return {row_id: fields | address if len(own) == 1 else fields for row_id, fields in own.items()}
        fields = address.union(*hits.values())
        among = self.items if self.page.id in hits else [each for each in self.items if each.id in hits] or self.items
        told = self._siblings.told(describe(product.id), among) if self._listed else None
        return {told.id if told else self.page.id: fields}

    def _without_surplus(self, found: list[Match]) -> list[Match]:
        """A product that surely is a listed item needs no other row of the page."""
        current = {each.id for each in self._listed or [self.page]}
        placed = {match.product_id for match in found if not match.doubt and match.page_id in current}
        return [
            match for match in found if match.product_id not in placed or (match.page_id in current and not match.doubt)
        ]

    @cached_property
    def _own_fields(self) -> dict[int, set[str]]:
        """By item, its fields whose code no listed sibling has. Shops often give all variants one code."""
        keys = {item.id: list(page_keys(item)) for item in self.items}
        counts = Counter(key for item in self._listed for key in {key for key, _ in keys[item.id]})
        listed = {item.id for item in self._listed}
        return {
            row_id: {name for key, name in own if counts[key] == (row_id in listed)} for row_id, own in keys.items()
        }

    @cached_property
    def _siblings(self) -> Siblings:
        return Siblings(self.items)


def _code_by_name(row: PageIdentity) -> None:
    """A series' table calls a model by its code, such as ZP-40. That is the manufacturer's only on its own site."""
    name = row.sure.get("name", "")
    if row.item and not row.item.options and "sku" not in row.sure | row.doubtful and name_of(name).numbers:
        row.sure["sku"] = name


def _name_fully(row: PageIdentity) -> None:
    """Adds a variant's options to its name, so that the name of another colour or size contradicts it."""
    assert row.item
    name = name_on(row) or row.item.parent or ""
    lacking = [value for _, value in row.item.options if value.casefold() not in name.casefold().split()]
    (row.doubtful if "name" in row.doubtful else row.sure)["name"] = " ".join([name, *lacking]).strip()


def _covers(rejection: Decision, item: PageIdentity) -> bool:
    """Whether a page's rejection holds for an item: it was of all items, or of the single product that this one is."""
    then = rejection.evidence
    if then.get("has_items"):
        return True
    if then["page_gtin"]:
        return bool(then["page_gtin"] == plain_gtin(item.sure.get("gtin")))
    return bool(then["page_code"]) and then["page_code"] == plain_code(item.sure.get("mpn"))
