"""The proposals and the backlog. In a large shop they take seconds, so they are worked out beside the request."""

from functools import partial

from fastapi import Request

from shopcrawl.base.errors import InputError
from shopcrawl.monitoring.overview.backlog import Backlog, backlog_of
from shopcrawl.shop.proposals import Proposals
from shopcrawl.store.studio.stamp import data_stamp
from shopcrawl.studio.access import fresh_workspace, open_store
from shopcrawl.studio.catalog.suggestions import kept_proposals
from shopcrawl.studio.kept import kept


def proposals_for(request: Request, wait: float | None = None) -> Proposals | InputError | None:
    """None while they are being worked out. One faulty site file must not take the whole screen down."""
    try:
        return kept_proposals(request, fresh_workspace(request), open_store(request), wait)
    except InputError as fault:
        return fault


def backlog_for(request: Request, wait: float | None = None) -> Backlog | None:
    store = open_store(request)
    # With the stamp in its name, one from before the last answer is never served.
    name = "backlog", data_stamp(store.database)
    return kept(request, name, partial(backlog_of, store, fresh_workspace(request)), wait)
