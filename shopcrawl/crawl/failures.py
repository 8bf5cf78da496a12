"""Why a page was not read, and when failures mean that the site refuses us or is down."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.messages import Message, as_message, message
from shopcrawl.crawl.connections import connection_cause
from shopcrawl.extraction.page.checks import ChallengeError

MOST_REFUSALS = 20
MOST_OUTAGES = 50
"""In a row; then the crawl stops, and the next one carries on."""
LONGEST_ABSENCE = 7 * 24 * 3600
_TRANSIENT = (408, 409, 421, 423, 425)
"""Like a 5xx, these tell of the server's state and not of the page."""


class Skipped(IgnoreRequest):
    """A request that the crawl chooses not to make."""


class Forbidden(Skipped):
    """A request that robots.txt forbids."""


class Duplicate(Skipped):
    """A redirect to a page that the crawl visits anyway."""


class Fault(Enum):
    SKIPPED = auto()
    GONE = auto()
    REFUSED = auto()
    OUTAGE = auto()
    OTHER = auto()


def fault_of(error: BaseException | None) -> Fault:
    if isinstance(error, HttpError):
        status = error.response.status
        if status in (401, 403, 429, 451) or b"cf-mitigated" in error.response.headers:
            return Fault.REFUSED
        if status in (404, 410):
            return Fault.GONE
        return Fault.OUTAGE if status >= 500 or status in _TRANSIENT else Fault.OTHER
    if isinstance(error, Skipped):
        return Fault.SKIPPED
    if isinstance(error, ChallengeError):
        return Fault.REFUSED
    return Fault.OTHER if isinstance(error, IgnoreRequest | ShopcrawlError | DownloadCancelledError) else Fault.OUTAGE


def is_too_large(error: BaseException | None) -> bool:
    return isinstance(error, DownloadCancelledError)


def cause_of(failure: Failure) -> Message:
    """Why a page was not read, in a few words."""
    error = failure.value
    if isinstance(error, HttpError):
        return message("run.http_status", "HTTP {status}", status=error.response.status)
    if isinstance(error, IgnoreRequest | ShopcrawlError) or as_message(error).code:
        return as_message(error)
    return unforeseen(error)


def unforeseen(error: BaseException | None) -> Message:
    """An error of a library. Unless it is of a connection, it stays in its own English."""
    detail = f"{type(error).__name__}: {error}"[:200]
    return (connection_cause(error) if error else None) or message("run.unforeseen", "{detail}", detail=detail)


def asked_seconds(header: str) -> float | None:
    """Retry-After holds seconds or a date."""
    try:
        if header.strip().replace(".", "", 1).isdecimal():
            return min(float(header), LONGEST_ABSENCE)
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return min(max(seconds, 0), LONGEST_ABSENCE)
