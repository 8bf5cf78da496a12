"""The database: runs, pages with their snapshots, and values with their history."""

from shopcrawl.store.database import StoreError
from shopcrawl.store.queries import KnownValue, StoredPage, StoredValue
from shopcrawl.store.store import Store

__all__ = ["KnownValue", "Store", "StoreError", "StoredPage", "StoredValue"]
