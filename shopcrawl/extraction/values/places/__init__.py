"""Towns in running text, in any case and language."""

from shopcrawl.extraction.values.places.finder import Hint, Place, find_places
from shopcrawl.extraction.values.places.names import city_name, same_city, time_zone

__all__ = ["Hint", "Place", "city_name", "find_places", "same_city", "time_zone"]
