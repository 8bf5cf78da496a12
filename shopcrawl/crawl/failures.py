"""Why a page was not read, and when failures mean that the site refuses us or is down."""

from enum import Enum, auto

from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.extraction.page.checks import ChallengeError

MOST_REFUSALS = 20
MOST_OUTAGES = 50
"""In a row; then the crawl stops, and the next one carries on."""


class Skipped(IgnoreRequest):
    """Left out by choice."""


class Forbidden(Skipped):
    """By robots.txt."""


class Duplicate(Skipped):
    pass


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
        return Fault.GONE if status in (404, 410) else Fault.OUTAGE if status >= 500 else Fault.OTHER
    if isinstance(error, Skipped):
        return Fault.SKIPPED
    if isinstance(error, ChallengeError):
        return Fault.REFUSED
    return Fault.OTHER if isinstance(error, IgnoreRequest | ShopcrawlError | DownloadCancelledError) else Fault.OUTAGE


def is_too_large(error: BaseException | None) -> bool:
    """Scrapy tells of a body that unpacks past the limit only in its message."""
    return isinstance(error, DownloadCancelledError) or (type(error) is IgnoreRequest and "MAXSIZE" in str(error))


def cause_of(failure: Failure) -> str:
    """Why a page was not read, in a few words."""
    error = failure.value
    if isinstance(error, HttpError):
        return f"HTTP {error.response.status}"
    if isinstance(error, IgnoreRequest | ShopcrawlError):
        return str(error)
    return f"{type(error).__name__}: {error}"[:200]
