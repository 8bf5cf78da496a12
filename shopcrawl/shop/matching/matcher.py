"""Matches the pages that are marked as changed."""

from collections import defaultdict
from functools import cache

import sqlalchemy as sa

from shopcrawl.shop.matching.codes import code_in
from shopcrawl.shop.matching.families import Decided, Describe, Family, Shared, families_of
from shopcrawl.shop.matching.judging import judge, name_on, similar
from shopcrawl.shop.matching.keys import name_keys, page_keys
from shopcrawl.store.database import Database
from shopcrawl.store.shop import decisions, matches
from shopcrawl.store.shop.matches import Match, PageIdentity
from shopcrawl.store.shop.products import load_products
from shopcrawl.store.shop.tables import products

_PAGES_A_STEP = 2000
_SNAPSHOTS_A_STEP = 50
_COMMON_NAME = 100
"""A pair of words that more than so many products share tells none of them apart."""


def match_some(connection: sa.Connection) -> bool:
    """Matches one batch of the marked pages. Returns whether there were any."""
    if not (stale := matches.stale_pages(connection, _PAGES_A_STEP)):
        return False
    ids = matches.with_families(connection, stale)
    pages = [page for page in matches.load_identities(connection, ids) if not page.is_hidden]
    families, decided = families_of(pages), _decisions(connection, pages)
    describe = cache(lambda key: load_products(connection, products.c.id == key)[0])
    keys: dict[int, set[str]] = {key: set() for key in ids}
    found = _by_exact_keys(connection, pages, families, decided, keys, describe)

    matched = {match.page_id for match in found if not match.doubt}
    lost = {page.id for page in pages if page.is_lost}
    found = [match for match in found if not match.doubt or match.page_id not in lost]
    unmatched = [page for page in pages if page.id not in matched and not page.is_lost]
    # A product that is matched, proposed or decided on one row of a page is not proposed for another by its name.
    page_of = {page.id: page.item_of or page.id for page in pages}
    asked = {(match.product_id, page_of[match.page_id]) for match in found}
    asked |= {(product.id, page_of[key]) for key in page_of for product in decided[key]}
    proposed = _by_name(connection, unmatched, keys)
    proposed = [match for match in proposed if (match.product_id, page_of[match.page_id]) not in asked]
    found += _narrowed(proposed, families, matched, describe)
    matches.write_matches(connection, keys, found)
    matches.ask_for_snapshots(connection, [page.id for page in unmatched if _may_hide_a_code(page)])
    return True


def read_snapshots(database: Database) -> bool:
    """Searches the due snapshots for a manufacturer's code, outside the write lock. Returns whether there were any."""
    worked = False
    while due := matches.due_snapshots(database, _SNAPSHOTS_A_STEP):
        matches.write_codes(database, {key: code_in(html, url) for key, url, html in due})
        worked = True
    return worked


def _may_hide_a_code(page: PageIdentity) -> bool:
    known = page.sure | page.doubtful
    return page.is_unread and "mpn" not in known and ("brand" in known or page.is_primary)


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
    describe: Describe,
) -> list[Match]:
    fields = {page.id: list(page_keys(page)) for page in pages}
    owners = matches.products_by_key(connection, {key for own in fields.values() for key, _ in own})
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
    return found + [match for family in families for match in family.judge(shared, decided, describe)]


def _by_name(connection: sa.Connection, pages: list[PageIdentity], keys: dict[int, set[str]]) -> list[Match]:
    pairs = {page.id: name_keys(name_on(page)) for page in pages}
    owners = matches.products_by_key(connection, set().union(*pairs.values()), _COMMON_NAME)
    candidates = matches.load_candidates(connection, set().union(*owners.values()))
    found = []
    for page in pages:
        keys[page.id] |= pairs[page.id]
        near = {owner for key in pairs[page.id] for owner in owners.get(key, ())}
        found += similar(page, (candidates[key] for key in near))
    return found


def _narrowed(proposed: list[Match], families: list[Family], matched: set[int], describe: Describe) -> list[Match]:
    """Leaves one proposal for a product and a page with several items."""
    family_of = {row.id: family for family in families for row in family.rows}
    grouped = defaultdict(list)
    for match in proposed:
        grouped[family_of.get(match.page_id)].append(match)
    found = []
    for family, own in grouped.items():
        found += family.narrow(own, describe) if family else own
    return [match for match in found if match.page_id not in matched]
