"""The items around some products, in groups that are one product each."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable

import sqlalchemy as sa

from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.trained import shares
from shopcrawl.shop.matching.judging import is_weak
from shopcrawl.shop.matching.keys import plain_gtin
from shopcrawl.shop.matching.ties import without_shared_codes
from shopcrawl.store.shop import pairings
from shopcrawl.store.shop.matches import Match
from shopcrawl.store.shop.pairings import Face, grouped
from shopcrawl.store.shop.products import products_by_id


class Group:
    """Items that codes tie together, with their twins at other addresses. What speaks for one speaks for all."""

    def __init__(self, faces: list[Face], paired: Iterable[Match]) -> None:
        self.ids = sorted(face.id for face in faces)
        self.is_shared = all(face.has_items for face in faces)
        """It stands for what a page's variants share, which holds for several products."""
        self.sites = {face.domain for face in faces if not face.is_lost}
        self._all_sites = {face.domain for face in faces}
        self._barcodes = {plain_gtin(face.gtin) for face in faces if face.gtin}
        self.odds: dict[int, float] = {}
        """By product, of its most alike name."""
        self.owners: set[int] = set()
        """The products that an address, a code or a person proves it to be."""
        self.claimants: set[int] = set()
        """Those with such a proof that is contradicted."""
        for match in paired:
            if match.score is not None:
                self.odds[match.product_id] = max(math.exp(match.score), self.odds.get(match.product_id, 0.0))
            elif match.is_proven and not self.is_shared:
                self.owners.add(match.product_id)
            elif match.doubt and match.method == "gtin" and not is_weak(match.doubt):
                self.claimants.add(match.product_id)

    def excludes(self, other: "Group") -> bool:
        """Whether the other one being the product rules this one out. An item that has gone rules out none."""
        if other is self or not other.sites:
            return False
        have_barcodes = bool(self._barcodes and other._barcodes)
        return self._barcodes.isdisjoint(other._barcodes) if have_barcodes else bool(self._all_sites & other.sites)

    def contradicts(self, gtin: str | None) -> bool:
        return bool(gtin and self._barcodes) and plain_gtin(gtin) not in self._barcodes


class Neighbourhood:
    """Loads the products' pairings, the groups that those are in, and the pairings of their rivals for the groups."""

    def __init__(self, connection: sa.Connection, ids: Collection[int]) -> None:
        self.of_product = grouped(pairings.of_products(connection, ids), "product_id")
        tied = pairings.load_ties(connection, {match.page_id for own in self.of_product.values() for match in own})
        near = pairings.of_pages(connection, tied)
        rivals = {match.product_id for match in near} - set(ids)
        self.of_product.update(grouped(pairings.of_products(connection, rivals), "product_id"))
        further = {match.page_id for key in rivals for match in self.of_product[key]} - tied.keys()
        self._of_page = grouped([*near, *pairings.of_pages(connection, further)], "page_id")
        self.faces = pairings.load_faces(connection, tied.keys() | further)
        self.products = products_by_id(connection, {*ids, *rivals})
        self.ties = without_shared_codes(tied, self.faces)
        self._twins = defaultdict(list)
        for key in tied:
            self._twins[self.faces[key].thing].append(key)
        self._groups: dict[int, Group] = {}

    def group(self, page_id: int) -> Group:
        if page_id not in self._groups:
            found, seen = [page_id], {page_id}
            for key in found:
                found += (new := {*self.ties[key], *self._twins[self.faces[key].thing]} - seen)
                seen |= new
            group = Group([self.faces[key] for key in found], (each for key in found for each in self._of_page[key]))
            self._groups |= dict.fromkeys(found, group)
        return self._groups[page_id]

    def rivals(self, group: Group, product_id: int) -> dict[int, float]:
        """The odds of the other products for a group. One that has a better page on the group's sites counts less."""
        others = (key for key in group.odds if key != product_id and not group.contradicts(self.products[key].gtin))
        return {} if group.is_shared else {key: group.odds[key] * self._freedom(key, group) for key in others}

    def is_named_as_another(self, page_id: int, product_id: int) -> bool:
        """Whether an item's own name makes it surely another product."""
        return any(key != product_id and share >= TRUSTED for key, share in self._shares(page_id).items())

    def _freedom(self, product_id: int, group: Group) -> float:
        """The chance that a product is none of the other items on the group's sites."""
        taken, things = 0.0, {self.faces[key].thing for key in group.ids}
        for match in self.of_product[product_id]:
            face = self.faces[match.page_id]
            if face.domain in group.sites and face.thing not in things and not face.is_lost:
                if match.is_proven:
                    return 0.0
                # Two products that fit two items alike must not each leave the way free for the other.
                if match.score is not None and math.exp(match.score) > group.odds[product_id]:
                    taken = max(taken, self._shares(match.page_id)[product_id])
        return 1 - taken

    def _shares(self, page_id: int) -> dict[int, float]:
        scored = {match.product_id: match.score for match in self._of_page[page_id] if match.score is not None}
        return dict(zip(scored, shares(list(scored.values())), strict=True))
