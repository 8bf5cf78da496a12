"""Why a connection failed, in words for people. Crawls meet Twisted's errors, and the studio Python's own."""

import socket
import ssl
from collections.abc import Iterator
from http.client import BadStatusLine

from OpenSSL import SSL
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError, ResponseDataLossError
from service_identity import CertificateError, VerificationError
from twisted.internet import error as twisted

from shopcrawl.base.messages import Message, as_message, message

_UNTRUSTED = message("run.untrusted", "the site's certificate has expired, is self-signed or is another site's")
# The first that fits any error of the chain holds, so the telling ones stand before those that wrap them.
_CAUSES: tuple[tuple[tuple[type[BaseException], ...], Message], ...] = (
    ((ssl.SSLCertVerificationError, VerificationError, CertificateError), _UNTRUSTED),
    (
        (ssl.SSLError, SSL.Error),
        message("run.no_tls", "a secure connection could not be set up; the site may not offer HTTPS at this address"),
    ),
    ((socket.gaierror, twisted.DNSLookupError), message("run.unknown_host", "no site of this name was found")),
    ((ConnectionRefusedError, twisted.ConnectionRefusedError), message("run.refused", "the connection was refused")),
    (
        (TimeoutError, DownloadTimeoutError, twisted.TCPTimedOutError),
        message("run.timeout", "the site did not answer in time"),
    ),
    (
        (ConnectionError, BadStatusLine, DownloadFailedError, ResponseDataLossError, twisted.ConnectError),
        message("run.no_connection", "the connection to the site failed"),
    ),
)


def connection_cause(error: BaseException) -> Message | None:
    """An error's own message where it has one with a code. None for one that is not of a connection."""
    if (own := as_message(error)).code:
        return own
    chain = list(_chain(error))
    # OpenSSL has one class for all its errors.
    if any(isinstance(each, SSL.Error) and "certificate verify failed" in str(each) for each in chain):
        return _UNTRUSTED
    return next((cause for kinds, cause in _CAUSES if any(isinstance(each, kinds) for each in chain)), None)


def _chain(error: BaseException) -> Iterator[BaseException]:
    """Scrapy raises its error from Twisted's, whose `reasons` hold the first one."""
    yield error
    for inner in filter(None, (error.__cause__, *(each.value for each in getattr(error, "reasons", ())))):
        yield from _chain(inner)
