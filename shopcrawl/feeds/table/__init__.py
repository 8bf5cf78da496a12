"""The shop's own table, which takes the settled values."""

from shopcrawl.feeds.table.mapping import MAPPING_FILE, URL_VARIABLE, PushMapping, load_mapping
from shopcrawl.feeds.table.model import Change, Conflict, Misfit, PushResult, PushRow, PushValue
from shopcrawl.feeds.table.pushing import push

__all__ = [
    "MAPPING_FILE",
    "URL_VARIABLE",
    "Change",
    "Conflict",
    "Misfit",
    "PushMapping",
    "PushResult",
    "PushRow",
    "PushValue",
    "load_mapping",
    "push",
]
