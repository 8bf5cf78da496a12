"""Pairs the items that no address or code has matched with the products that their names suggest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from shopcrawl.extraction.comparing import Description
from shopcrawl.extraction.trained import shares
from shopcrawl.shop.matching.faces import face_of
from shopcrawl.shop.matching.families import Family
from shopcrawl.shop.matching.judging import is_excluded
from shopcrawl.shop.matching.keys import key_of
from shopcrawl.shop.matching.offers import compared, offer_on
from shopcrawl.shop.matching.scoring import scores
from shopcrawl.shop.matching.sheets import Sheet
from shopcrawl.shop.matching.shortlist import COMMON, Holders, shortlist, terms_of
from shopcrawl.store.shop import index
from shopcrawl.store.shop.matches import Match, PageIdentity, candidate_of
from shopcrawl.store.shop.products import Product, products_by_id

_FAINT = 0.03
"""A smaller share is not kept."""
_MOST_PRODUCTS = 12


def term_keys(offer: Description) -> dict[str, str]:
    """By key, its term."""
    return {key_of("name", term): term for term in terms_of(offer)}


class Namer:
    def __init__(self) -> None:
        self._index = index.of_products(COMMON)

    def pairings(
        self,
        connection: sa.Connection,
        pages: list[PageIdentity],
        families: Iterable[Family],
        keys: dict[int, set[str]],
    ) -> list[Match]:
        """Also adds the keys of the pages' names to `keys`."""
        terms = {page.id: term_keys(offer_on(face_of(page))) for page in pages}
        spelled = {key: term for own in terms.values() for key, term in own.items()}
        holders = {spelled[key]: ids for key, ids in self._index.holders(connection, spelled).items()}
        near = {key: shortlist(own.values(), holders) for key, own in terms.items()}
        products = products_by_id(connection, {each for own in near.values() for each in own})
        for key, own in terms.items():
            keys[key].update(own)
        for family in families:
            near |= _routed(family, near, products)
        return [match for page in pages for match in _scored(page, [products[key] for key in near[page.id]], holders)]


def _routed(family: Family, near: Mapping[int, list[int]], products: Mapping[int, Product]) -> dict[int, list[int]]:
    """Gives each product that resembles some of a page's rows to the rows that it may be."""
    hits = defaultdict(list)
    for row in family.rows:
        for key in near.get(row.id, ()):
            hits[key].append(row.id)
    routed: dict[int, list[int]] = {row.id: [] for row in family.rows}
    for key, rows in hits.items():
        for row_id in family.rows_named(products[key], rows):
            routed[row_id].append(key)
    return {key: own[:_MOST_PRODUCTS] for key, own in routed.items()}


def _scored(page: PageIdentity, products: list[Product], holders: Holders) -> list[Match]:
    face = face_of(page)
    products = [each for each in products if not is_excluded(page, candidate_of(each))]
    comparisons = [compared(each, face) for each in products]
    sheet = Sheet(page.sheet if products else "")
    if page.has_items:
        # What variants share holds for each of the shop's products among them, so those are no rivals.
        found = [scores([each], holders, sheet)[0] for each in comparisons]
        chances = [shares([score])[0] for score in found]
    else:
        chances = shares(found := scores(comparisons, holders, sheet))
    return [
        Match(product.id, page.id, "name", score=score)
        for product, score, chance in zip(products, found, chances, strict=True)
        if chance >= _FAINT or score > 0
    ]
