"""Unpacks compressed bodies, whole or not at all. Scrapy's own helpers pass off the part before a cut as the whole."""

import sys
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import brotli  # type: ignore[import-untyped]
from scrapy.exceptions import DownloadCancelledError, DownloadFailedError
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from shopcrawl.base.messages import Message, message

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPTED = "gzip, deflate, br, zstd"
GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_CHUNK = 16_384


class BrokenBodyError(DownloadFailedError):
    """Like a connection that breaks, it is worth another try."""

    def __init__(self) -> None:
        super().__init__(message("fetch.broke_off", "the answer broke off"))


class _Stream(Protocol):
    @property
    def eof(self) -> bool: ...

    @property
    def unused_data(self) -> bytes: ...

    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


def unpacked(response: Response, most_bytes: int) -> Response:
    """Without its Content-Encoding. Past `most_bytes`, unless that is 0, it raises `DownloadCancelledError`."""
    named = b",".join(response.headers.getlist("Content-Encoding")).decode("latin-1").lower().split(",")
    encodings = [name for name in map(str.strip, named) if name in _UNPACKERS]
    if not encodings:
        return response
    body, headers = response.body, response.headers.copy()
    del headers["Content-Encoding"]
    try:
        for encoding in reversed(encodings):
            body = unpack(body, encoding, most_bytes)
    except BrokenBodyError:
        if response.status == 200:
            raise
        body = b""  # The status says all that is needed.
    kind = responsetypes.from_args(headers, response.url, body=body)
    # Not `replace`, which would keep a text encoding that was guessed from the packed bytes.
    parts: dict[str, Any] = {name: getattr(response, name) for name in Response.attributes}
    parts.update(headers=headers, body=body)
    return kind(**parts)


def unpack(body: bytes, encoding: str, most_bytes: int) -> bytes:
    try:
        return _UNPACKERS[encoding](body, most_bytes or sys.maxsize - 1)
    except (zlib.error, zstd.ZstdError, brotli.error) as error:
        raise BrokenBodyError from error


def larger_than(most_bytes: int) -> Message:
    megabytes = f"{most_bytes / 2**20:g}"
    return message("fetch.large", "it is larger than {megabytes} MB", megabytes=megabytes)


def _streams(new: Callable[[], _Stream], magic: bytes | None, body: bytes, most: int) -> bytes:
    """Another stream follows where `magic` does. Anything else after the end is a server's litter."""
    whole, at, stream = bytearray(), 0, new()
    while not stream.eof:
        if not (chunk := body[at : at + _CHUNK]):
            raise BrokenBodyError
        whole += stream.decompress(chunk, most + 1 - len(whole))
        if len(whole) > most:
            raise DownloadCancelledError(larger_than(most))
        at += len(chunk) - len(stream.unused_data)
        if stream.eof and magic and body.startswith(magic, at):
            stream = new()
    return bytes(whole)


def _inflate(body: bytes, most: int) -> bytes:
    try:
        return _streams(zlib.decompressobj, None, body, most)
    except zlib.error:
        # Some servers leave out zlib's header.
        return _streams(partial(zlib.decompressobj, -zlib.MAX_WBITS), None, body, most)


def _unbrotli(body: bytes, most: int) -> bytes:
    stream, whole = brotli.Decompressor(), bytearray()
    while not stream.is_finished():
        piece, body = stream.process(body, output_buffer_limit=_CHUNK), b""
        if not (piece or stream.is_finished()):
            raise BrokenBodyError
        whole += piece
        if len(whole) > most:
            raise DownloadCancelledError(larger_than(most))
    return bytes(whole)


_gunzip = partial(_streams, partial(zlib.decompressobj, 16 + zlib.MAX_WBITS), GZIP_MAGIC)
_UNPACKERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gunzip,
    "x-gzip": _gunzip,
    "deflate": _inflate,
    "br": _unbrotli,
    "zstd": partial(_streams, zstd.ZstdDecompressor, _ZSTD_MAGIC),
}
