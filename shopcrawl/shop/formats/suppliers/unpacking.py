"""Gzipped feeds, unpacked to a temporary file within limits."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message

MAX_BYTES = 2_000_000_000
MAX_PACKING = 200
_SMALL_BYTES = 20_000_000
_CHUNK = 1 << 20
_MOST_LAYERS = 2  # A server may compress a .gz file again for the way.


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """The file itself, unless it is gzipped."""
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise InputError(message("text.too_large", "the file is larger than {limit} MB", limit=MAX_BYTES // 1_000_000))
    with TemporaryDirectory(prefix="shopcrawl-feed-") as folder:
        for layer in range(_MOST_LAYERS):
            with path.open("rb") as file:
                if file.read(2) != b"\x1f\x8b":
                    break
            packed, path = path, Path(folder, str(layer))
            _gunzip(packed, path, min(MAX_BYTES, max(_SMALL_BYTES, MAX_PACKING * size)))
        yield path


def _gunzip(packed: Path, target: Path, most: int) -> None:
    try:
        with gzip.open(packed) as source, target.open("wb") as file:
            while chunk := source.read(_CHUNK):
                file.write(chunk)
                if file.tell() > most:
                    cause = message(
                        "supplier.bomb",
                        "the file unpacks to more than {limit} MB, which is too much for its size",
                        limit=most // 1_000_000,
                    )
                    raise InputError(cause)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(message("supplier.broken_gzip", "the compressed file is cut off or damaged")) from None
