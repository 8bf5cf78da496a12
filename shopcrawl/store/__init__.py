"""The database: runs, pages with their snapshots, values with their history, and events."""

from shopcrawl.store.database import StoreError
from shopcrawl.store.events.queries import StoredEvent
from shopcrawl.store.queries import KnownValue, StoredPage, StoredValue
from shopcrawl.store.store import Store

__all__ = ["KnownValue", "Store", "StoreError", "StoredEvent", "StoredPage", "StoredValue"]
