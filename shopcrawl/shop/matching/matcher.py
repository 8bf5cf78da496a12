"""Matches the pages that are marked as changed."""

from collections import defaultdict

import sqlalchemy as sa

from shopcrawl.shop.matching.codes import code_in
from shopcrawl.shop.matching.judging import judge, name_on, similar
from shopcrawl.shop.matching.keys import name_keys, page_keys
from shopcrawl.store.database import Database
from shopcrawl.store.shop import decisions, matches
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.matches import Candidate, Match, PageIdentity

_PAGES_A_STEP = 2000
_SNAPSHOTS_A_STEP = 50
_COMMON_NAME = 100
"""A pair of words that more than so many products share tells none of them apart."""


def match_some(connection: sa.Connection) -> bool:
    """Matches one batch of the marked pages. Returns whether there were any."""
    if not (ids := matches.stale_pages(connection, _PAGES_A_STEP)):
        return False
    pages = [page for page in matches.load_identities(connection, ids) if not page.is_hidden]
    decided: dict[int, dict[int, Decision]] = defaultdict(dict)
    for each in decisions.of_pages(connection, ids, "match"):
        assert each.page_id and each.product_id
        decided[each.page_id][each.product_id] = each
    keys: dict[int, set[str]] = {key: set() for key in ids}
    found = _by_exact_keys(connection, pages, decided, keys)

    matched = {match.page_id for match in found if not match.doubt}
    lost = {page.id for page in pages if page.is_lost}
    found = [match for match in found if not match.doubt or match.page_id not in lost]
    unmatched = [page for page in pages if page.id not in matched and not page.is_lost]
    asked = {match.pair for match in found} | {
        (product, page_id) for page_id, each in decided.items() for product in each
    }
    found += _by_name(connection, unmatched, asked, keys)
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


def _by_exact_keys(
    connection: sa.Connection,
    pages: list[PageIdentity],
    decided: dict[int, dict[int, Decision]],
    keys: dict[int, set[str]],
) -> list[Match]:
    fields = {page.id: list(page_keys(page)) for page in pages}
    owners = matches.products_by_key(connection, {key for own in fields.values() for key, _ in own})
    products = matches.load_candidates(connection, set().union(*owners.values(), *decided.values()))
    found = []
    for page in pages:
        shared: dict[Candidate, set[str]] = defaultdict(set)
        for key, field in fields[page.id]:
            keys[page.id].add(key)
            for owner in owners.get(key, ()):
                shared[products[owner]].add(field)
        found += judge(page, shared, {products[key]: each for key, each in decided.get(page.id, {}).items()})
    return found


def _by_name(
    connection: sa.Connection, pages: list[PageIdentity], asked: set[tuple[int, int]], keys: dict[int, set[str]]
) -> list[Match]:
    pairs = {page.id: name_keys(name_on(page)) for page in pages}
    owners = matches.products_by_key(connection, set().union(*pairs.values()), _COMMON_NAME)
    products = matches.load_candidates(connection, set().union(*owners.values()))
    found = []
    for page in pages:
        keys[page.id] |= pairs[page.id]
        near = {owner for key in pairs[page.id] for owner in owners.get(key, ())}
        found += [match for match in similar(page, (products[key] for key in near)) if match.pair not in asked]
    return found
