"""Matches what is marked as changed, in three steps: it indexes products, pairs pages with them, and links."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.extraction import comparing
from shopcrawl.extraction.trained.model import WEIGHTS
from shopcrawl.shop.matching.faces import add_rows, face_of
from shopcrawl.shop.matching.families import Decided, Family, Shared, families_of
from shopcrawl.shop.matching.judging import ONE_LEFT, is_weak, judge
from shopcrawl.shop.matching.keys import page_keys, product_keys
from shopcrawl.shop.matching.linking import link_some
from shopcrawl.shop.matching.naming import Namer, term_keys
from shopcrawl.shop.matching.offers import offer_of
from shopcrawl.shop.matching.shortlist import COMMON
from shopcrawl.shop.matching.ties import MOST_TIED, tie_between, tie_keys
from shopcrawl.store.shop import decisions, index, matches, pairings
from shopcrawl.store.shop.marks import Step, mark_products, pages_of, take_marked, touch_pages
from shopcrawl.store.shop.matches import REJECTED, Match, PageIdentity
from shopcrawl.store.shop.pairings import Ties
from shopcrawl.store.shop.products import products_by_id
from shopcrawl.store.snapshots import digest

_A_STEP = 1000


@cache
def matching_digest() -> str:
    """Of the code and the weights that match. When it changes, all is matched again."""
    files = [path for file in (__file__, comparing.__file__) for path in sorted(Path(file).parent.glob("*.py"))]
    files += [*sorted(WEIGHTS.glob("match*.json")), *(WEIGHTS / f"{name}.json" for name in ("links", "sheets", "ties"))]
    return digest("".join(path.read_text("utf-8") for path in files))


class Matcher:
    def __init__(self) -> None:
        self._namer, self._terms, self._tied = Namer(), index.of_products(COMMON), index.of_pages(MOST_TIED)

    @property
    def steps(self) -> list[Callable[[sa.Connection], bool]]:
        """In order. Each does one batch, and returns whether there was any."""
        return [self._index_some, self._pair_some, link_some]

    def _index_some(self, connection: sa.Connection) -> bool:
        if not (ids := take_marked(connection, Step.INDEX, _A_STEP)):
            return False
        products = products_by_id(connection, ids).values()
        exact = {each.id: product_keys(each) for each in products}
        terms = {each.id: term_keys(offer_of(each)).keys() for each in products}
        index.write_product_keys(connection, {key: exact[key] | terms[key] for key in exact})
        touch_pages(connection, pages_of(ids))
        mark_products(connection, Step.LINK, ids)
        if matches.has_page_keys(connection):
            rare = self._terms.without_common(connection, set().union(*terms.values()))
            for pages in index.pages_with(set(rare).union(*exact.values())):
                touch_pages(connection, pages)
        return True

    def _pair_some(self, connection: sa.Connection) -> bool:
        if not (stale := matches.stale_pages(connection, _A_STEP)):
            return False
        ids = matches.with_families(connection, stale)
        rows = matches.load_identities(connection, ids)
        add_rows(connection, rows)
        marks, before = {row.id: digest(repr(row)) for row in rows}, pairings.fingerprints(connection, ids)
        # A new price or figure changes no match.
        changed = {row.item_of or row.id for row in rows if marks[row.id] != before[row.id]}
        if rows := [row for row in rows if (row.item_of or row.id) in changed]:
            self._pair(connection, rows, marks)
        pairings.finish_pages(connection, ids)
        return True

    def _pair(self, connection: sa.Connection, rows: list[PageIdentity], marks: dict[int, str]) -> None:
        pages = [row for row in rows if not row.is_hidden]
        families, decided = families_of(pages), _decisions(connection, pages)
        keys: dict[int, set[str]] = {row.id: set() for row in rows}
        exact = _by_exact_keys(connection, pages, families, decided, keys)
        matched = {match.page_id for match in exact if not match.doubt}
        unmatched = [page for page in pages if page.id not in matched or page.has_items]
        named = self._namer.pairings(connection, unmatched, families, keys)
        pairings.write_faces(connection, map(face_of, pages), {key: marks[key] for key in keys})
        tied = self._ties(connection, keys)
        pairings.write_pairings(connection, keys, _merged(pages, exact, named, decided), tied)

    def _ties(self, connection: sa.Connection, keys: dict[int, set[str]]) -> Ties:
        """Also stores the rows' keys."""
        faces = pairings.load_faces(connection, keys)
        own = {key: tie_keys(face) for key, face in faces.items()}
        index.write_page_keys(connection, {key: keys[key] | own[key] for key in keys})
        holders = self._tied.holders(connection, set().union(*own.values()))
        near = {key: {other for each in own[key] for other in holders.get(each, ())} - {key} for key in own}
        faces |= pairings.load_faces(connection, set().union(*near.values()) - faces.keys())
        pairs = {(min(key, other), max(key, other)) for key in near for other in near[key]}
        found: Ties = defaultdict(dict)
        for key, other in pairs:
            if code := tie_between(faces[key], faces[other]):
                found[key][other] = code
        return found


def _decisions(connection: sa.Connection, pages: list[PageIdentity]) -> Decided:
    """A decision on a variant holds at each of the site's addresses that list it."""
    by_twin = defaultdict(list)
    for page in pages:
        if page.twin:
            by_twin[page.twin].append(page.id)
    concerned = {page.id: [page.id] for page in pages}
    concerned |= {key: by_twin[twin] for key, twin in matches.decided_twins(connection, by_twin).items()}
    made = decisions.of_pages(connection, concerned, "match")
    candidates = matches.load_candidates(connection, {each.product_id or 0 for each in made})
    decided: Decided = defaultdict(dict)
    for each in made:
        assert each.page_id and each.product_id
        for key in concerned[each.page_id]:
            decided[key][candidates[each.product_id]] = each
    return decided


def _by_exact_keys(
    connection: sa.Connection,
    pages: list[PageIdentity],
    families: list[Family],
    decided: Decided,
    keys: dict[int, set[str]],
) -> list[Match]:
    fields = {page.id: list(page_keys(page)) for page in pages}
    owners = index.of_products().holders(connection, {key for own in fields.values() for key, _ in own})
    candidates = matches.load_candidates(connection, set().union(*owners.values()))
    shared: Shared = {page.id: defaultdict(set) for page in pages}
    for page in pages:
        for key, field in fields[page.id]:
            keys[page.id].add(key)
            for owner in owners.get(key, ()):
                shared[page.id][candidates[owner]].add(field)
    of_families = {row.id for family in families for row in family.rows}
    plain = (page for page in pages if page.id not in of_families)
    found = [match for page in plain for match in judge(page, shared[page.id], decided[page.id])]
    describe = cache(lambda key: products_by_id(connection, [key])[key])
    return found + [match for family in families for match in family.judge(shared, decided, describe)]


def _merged(pages: list[PageIdentity], exact: list[Match], named: list[Match], decided: Decided) -> list[Match]:
    """One pairing for a product and a row. A name adds nothing where a person, an address or a sure code has spoken."""
    by_id, found = {page.id: page for page in pages}, {match.pair: match for match in exact}
    on_page = {(match.product_id, by_id[match.page_id].item_of or match.page_id) for match in exact}
    for page in pages:
        for product, decision in (decided[page.item_of or page.id] | decided[page.id]).items():
            if decision.action == decisions.Action.REJECTED:
                found.setdefault((product.id, page.id), Match(product.id, page.id, REJECTED))
    for match in named:
        page, known = by_id[match.page_id], found.get(match.pair)
        if known and is_weak(known.doubt):
            found[match.pair] = known._replace(score=match.score)
        elif not known and (match.product_id, page.item_of or page.id) not in on_page:
            found[match.pair] = match._replace(doubt=ONE_LEFT if page.had_items else None)
    return list(found.values())
