"""Brings matches and settled values up to date. It works only on what has changed, in short transactions."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.learning.learner import learn
from shopcrawl.shop.matching.matcher import Matcher, matching_digest
from shopcrawl.shop.rereading import read_again
from shopcrawl.shop.review.standing import sort_some
from shopcrawl.shop.settling.outliers import fence_some
from shopcrawl.shop.settling.settler import Settler
from shopcrawl.shop.settling.voting import trust_some
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from shopcrawl.store.learning.lessons import has_due, sync_pins
from shopcrawl.store.learning.values import reteach_some
from shopcrawl.store.shop import changes
from shopcrawl.store.shop.bulk import Row, seldom_collecting, widen_cache
from shopcrawl.store.shop.marks import has_marks
from shopcrawl.store.shop.products import has_products
from shopcrawl.store.shop.questions import has_unsorted_doubts
from shopcrawl.store.snapshots import digest
from shopcrawl.store.solitude import alone
from shopcrawl.workspace import Workspace

_TURN_SECONDS = 5
_PAUSE_SECONDS = 0.12
"""A pause lets other writers in. On SQLite they do not queue, but try again every 0.1 s."""


def refresh(store: Store, workspace: Workspace, crawled: str | None = None) -> None:
    """Matches and settles what crawls (killed ones too) and edits of the catalog or of site files have changed."""
    if not has_products(store.database):
        return
    database, known = store.database, changes.load_sources(store.database)
    for domain, (run_id, has_ended) in changes.crawled_domains(database).items():
        _note_site(database, workspace, domain, known.get(domain))
        if domain == crawled or domain not in known or known[domain].run_id != run_id:
            changes.note_pages(database, domain, run_id if has_ended else None)
    before, mark = _digests_in(known), _digest_of(workspace.catalog)
    if before == (mark, matching_digest()) and not _has_work(database):
        return
    # One at a time: settling clears the marks that learning goes by, and an older study could replace a newer one.
    with alone(database):
        catalog, matching = _digests_in(changes.load_sources(database))
        if catalog not in (before[0], mark):
            return  # The catalog was edited during the wait, and another process has done the work with the new one.
        if catalog != mark:
            store.sync_catalog(workspace.catalog)
            changes.note_catalog(database, mark)
        if matching != matching_digest():
            changes.note_matching(database, matching_digest())
        _work_off(database, workspace, crawled)


def _digests_in(known: dict[str, Row]) -> tuple[str | None, ...]:
    """Those of the catalog and of the matching code that the values were last settled with."""
    return tuple(known[each].digest if each in known else None for each in (changes.CATALOG, changes.MATCHING))


def _has_work(database: Database) -> bool:
    return has_marks(database) or has_due(database) or has_unsorted_doubts(database)


def _work_off(database: Database, workspace: Workspace, crawled: str | None) -> None:
    if has_marks(database):
        _match_marked(database)
        if read_again(database, workspace, crawled):
            _match_marked(database)
    if (decided := has_due(database)) or has_marks(database):
        learn(database, workspace.catalog, decided=decided)
        _in_turns(database, reteach_some)
    _settle_marked(database, workspace.catalog)


@seldom_collecting()
def _match_marked(database: Database) -> None:
    for step in Matcher().steps:
        _in_turns(database, step)


@seldom_collecting()
def _settle_marked(database: Database, catalog: Catalog) -> None:
    if not has_marks(database) and not has_unsorted_doubts(database):
        return
    settler = Settler(catalog)
    _in_turns(database, settler.settle_some)
    _in_turns(database, trust_some)
    _in_turns(database, fence_some)
    if _in_turns(database, settler.settle_some):
        # An outlier counts whether it is held or not, so this moves no fence unless another process has been at work.
        _in_turns(database, fence_some)
    # Standing answers decide some of the new doubts, and those products are then settled again.
    while _in_turns(database, partial(sort_some, catalog=catalog)) and _in_turns(database, settler.settle_some):
        _in_turns(database, fence_some)


def _in_turns(database: Database, step: Callable[[sa.Connection], bool]) -> bool:
    """Repeats a step while it finds work, and returns whether it found any."""
    worked, since = False, time.monotonic()
    while True:
        with database.writing() as connection:
            widen_cache(connection)
            if not step(connection):
                return worked
        worked = True
        if time.monotonic() - since > _TURN_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            since = time.monotonic()


def _digest_of(catalog: Catalog) -> str:
    return digest(repr([(each.lineage, each.name, each.own) for each in catalog.categories.values()]))


def _note_site(database: Database, workspace: Workspace, domain: str, known: Row | None) -> None:
    """Stores the site's pins, and whether it is the manufacturer's. While its file is faulty, they stay as they are."""
    mark, is_primary = (known.digest, known.is_primary) if known else (None, False)
    with suppress(OSError, InputError):
        text = digest(workspace.site_path(domain).read_text("utf-8", "replace"))
        if text != mark:
            file = workspace.site(domain).file
            with database.writing() as connection:
                sync_pins(connection, domain, file.labels)
            mark, is_primary = text, file.source == "primary"
    if not known or mark != known.digest:
        changes.note_site(database, domain, mark, is_primary=is_primary)
