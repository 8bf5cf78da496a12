"""Lists the products with their links, and those that have no source with the pages nearest to them."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from shopcrawl.base.messages import joined
from shopcrawl.shop.matching.faces import identity_of
from shopcrawl.shop.matching.judging import differing_codes
from shopcrawl.shop.matching.naming import term_keys
from shopcrawl.shop.matching.offers import compared, offer_of
from shopcrawl.shop.matching.shortlist import COMMON, shortlist
from shopcrawl.store.database import Database
from shopcrawl.store.items import StoredItem
from shopcrawl.store.shop import index, pairings
from shopcrawl.store.shop.links import HAS_SOURCE, Link, load_links, stored_items, taken_pages
from shopcrawl.store.shop.matches import REJECTED, candidate_of
from shopcrawl.store.shop.pairings import Face
from shopcrawl.store.shop.products import Product, load_products, product_by_code
from shopcrawl.store.shop.tables import products

Listed = tuple[Product, list[Link]]
_A_CHUNK, _NEAREST = 200, 3
_FAINTEST = 0.01


def linked_products(database: Database, code: str | None = None) -> Iterator[Listed]:
    with database.reading() as connection:
        for some in [[product_by_code(connection, code)]] if code else _chunks(connection, sa.true()):
            links = load_links(connection, [each.id for each in some], proposed=False)
            yield from ((each, links[each.id]) for each in some)


def unmatched_products(database: Database) -> Iterator[Listed]:
    finder = Nearest()
    with database.reading() as connection:
        for some in _chunks(connection, ~HAS_SOURCE):
            yield from finder.of(connection, some)


class Nearest:
    """Finds the free pages that are most like a product. They are worked out when asked for, and never stored."""

    def __init__(self) -> None:
        self._index = index.of_pages(COMMON)

    def of(self, connection: sa.Connection, some: Sequence[Product]) -> list[Listed]:
        """Those that wait for review come first. A page that a person has rejected is left out."""
        terms = {each.id: term_keys(offer_of(each)) for each in some}
        spelled = {key: term for own in terms.values() for key, term in own.items()}
        holders = {spelled[key]: ids for key, ids in self._index.holders(connection, spelled).items()}
        taken = taken_pages(connection, {key for ids in holders.values() for key in ids})
        holders = {term: [key for key in ids if key not in taken] for term, ids in holders.items()}
        near = {key: shortlist(own.values(), holders) for key, own in terms.items()}
        faces = pairings.load_faces(connection, {key for own in near.values() for key in own})
        items, proposed = stored_items(connection, faces), load_links(connection, terms, proposed=True)
        seen = {match.pair for match in pairings.of_products(connection, terms) if match.method == REJECTED}
        seen |= {(key, link.page_id) for key, links in proposed.items() for link in links}
        found = []
        for product in some:
            new = (faces[key] for key in near[product.id] if (product.id, key) not in seen and not faces[key].is_lost)
            links = [_link(product, face, items[face.id]) for face in {face.thing: face for face in new}.values()]
            links = [link for link in links if (link.probability or 0) >= _FAINTEST or link.doubt]
            links.sort(key=lambda link: -(link.probability or 0))
            found.append((product, [*proposed[product.id], *links][: max(_NEAREST, len(proposed[product.id]))]))
        return found


def _link(product: Product, face: Face, item: StoredItem | None) -> Link:
    comparison = compared(product, face)
    is_alike = comparison.probability >= _FAINTEST
    doubt = differing_codes(identity_of(face), candidate_of(product)) if is_alike else None
    probability = 0.0 if doubt else round(comparison.probability, 3)
    return Link(face.id, face.url, item, face.name, "name", joined(comparison.reasons()) or None, doubt, probability)


def _chunks(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> Iterator[list[Product]]:
    last = 0
    while some := load_products(connection, condition & (products.c.id > last), _A_CHUNK):
        yield some
        last = some[-1].id
