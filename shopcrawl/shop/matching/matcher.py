"""Matches the pages that are marked as changed."""

from collections import defaultdict

import sqlalchemy as sa

from shopcrawl.shop.matching.codes import code_in
from shopcrawl.shop.matching.judging import judge, name_on, similar
from shopcrawl.shop.matching.keys import name_keys, sheet_keys
from shopcrawl.store.database import Database
from shopcrawl.store.shop import decisions, matches
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.matches import Candidate, Match, Sheet

_PAGES_A_STEP = 2000
_SNAPSHOTS_A_STEP = 50
_COMMON_NAME = 100
"""A pair of words that more products share says nothing."""


def match_some(connection: sa.Connection) -> bool:
    """Returns whether there was anything to do."""
    if not (ids := matches.stale_pages(connection, _PAGES_A_STEP)):
        return False
    sheets = [sheet for sheet in matches.load_sheets(connection, ids) if not sheet.is_hidden]
    decided: dict[int, dict[int, Decision]] = defaultdict(dict)
    for each in decisions.of_pages(connection, ids, "match"):
        assert each.page_id and each.product_id
        decided[each.page_id][each.product_id] = each
    keys: dict[int, set[str]] = {key: set() for key in ids}
    found = _by_exact_keys(connection, sheets, decided, keys)

    matched = {match.page_id for match in found if not match.doubt}
    lost = {sheet.id for sheet in sheets if sheet.is_lost}
    found = [match for match in found if not match.doubt or match.page_id not in lost]
    unmatched = [sheet for sheet in sheets if sheet.id not in matched and not sheet.is_lost]
    asked = {match[:2] for match in found} | {(product, page) for page, each in decided.items() for product in each}
    found += _by_name(connection, unmatched, asked, keys)
    matches.write_matches(connection, keys, found)
    matches.ask_for_snapshots(connection, [sheet.id for sheet in unmatched if _may_hide_a_code(sheet)])
    return True


def read_snapshots(database: Database) -> bool:
    """Parsing is slow, so it happens outside the write lock. Returns whether there was anything to do."""
    worked = False
    while due := matches.due_snapshots(database, _SNAPSHOTS_A_STEP):
        matches.write_codes(database, {key: code_in(html, url) for key, url, html in due})
        worked = True
    return worked


def _may_hide_a_code(sheet: Sheet) -> bool:
    known = sheet.sure | sheet.doubtful
    return sheet.is_unread and "mpn" not in known and ("brand" in known or sheet.is_primary)


def _by_exact_keys(
    connection: sa.Connection, sheets: list[Sheet], decided: dict[int, dict[int, Decision]], keys: dict[int, set[str]]
) -> list[Match]:
    fields = {sheet.id: list(sheet_keys(sheet)) for sheet in sheets}
    owners = matches.products_by_key(connection, {key for own in fields.values() for key, _ in own})
    products = matches.load_candidates(connection, set().union(*owners.values(), *decided.values()))
    found = []
    for sheet in sheets:
        shared: dict[Candidate, set[str]] = defaultdict(set)
        for key, field in fields[sheet.id]:
            keys[sheet.id].add(key)
            for owner in owners.get(key, ()):
                shared[products[owner]].add(field)
        found += judge(sheet, shared, {products[key]: each for key, each in decided.get(sheet.id, {}).items()})
    return found


def _by_name(
    connection: sa.Connection, sheets: list[Sheet], asked: set[tuple[int, int]], keys: dict[int, set[str]]
) -> list[Match]:
    pairs = {sheet.id: name_keys(name_on(sheet)) for sheet in sheets}
    owners = matches.products_by_key(connection, set().union(*pairs.values()), _COMMON_NAME)
    products = matches.load_candidates(connection, set().union(*owners.values()))
    found = []
    for sheet in sheets:
        keys[sheet.id] |= pairs[sheet.id]
        near = {owner for key in pairs[sheet.id] for owner in owners.get(key, ())}
        found += [match for match in similar(sheet, (products[key] for key in near)) if match[:2] not in asked]
    return found
