"""Events are told in local days and hours, and runs in UTC."""

from datetime import datetime
from zoneinfo import ZoneInfo

from shopcrawl.extraction.values.places import time_zone

_CENTRAL_EUROPE = "Europe/Prague"


def local_time(moment: datetime, city: str | None = None) -> datetime:
    """By the city's clock, and by that of Central Europe where the city is unknown."""
    return moment.astimezone(ZoneInfo((city and time_zone(city)) or _CENTRAL_EUROPE))
