"""The shop's own table, which takes the settled values."""

from shopcrawl.shop.formats.table.mapping import MAPPING_FILE, URL_VARIABLE, PushMapping, load_mapping
from shopcrawl.shop.formats.table.model import Change, Conflict, Misfit, PushResult, PushRow, PushValue
from shopcrawl.shop.formats.table.pushing import push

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
