"""Events on a page: a whole programme, or the one on a given day in a given city."""

from shopcrawl.extraction.events.model import Event, Refusal
from shopcrawl.extraction.events.search import find_event, find_events, search_event

__all__ = ["Event", "Refusal", "find_event", "find_events", "search_event"]
