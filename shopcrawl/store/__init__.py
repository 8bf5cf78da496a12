"""The database: runs, pages with their snapshots, and values with their history."""

from shopcrawl.store.database import StoreError
from shopcrawl.store.queries import StoredPage, StoredValue
from shopcrawl.store.store import Store

__all__ = ["Store", "StoreError", "StoredPage", "StoredValue"]
