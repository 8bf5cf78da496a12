"""Answers that would withdraw stored values, kept out of the database until the crawl knows that the site is well."""

import os
import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from shopcrawl.crawl.stakes import Stake
from shopcrawl.extraction.reading import Reading
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.journal import Link

FEW = 3
_FEW_BLANKS, _SHARE_OF_BLANKS = 5, 0.2
_SHARE_OF_RETURNED = 0.1
_BATCH_PAGES = 50


@dataclass(slots=True)
class Loss:
    link: Link
    stake: Stake
    is_blank: bool = False
    """The address answers as if all were well, but not with its page. A 404 or a redirect says so itself."""
    missing: dict[str, bool] | None = None
    """For `Batch.missing`, where there is no page to store."""
    done: bool = True
    name: str | None = None
    """Of the page that came instead."""
    is_whole_product: bool = False
    """That page is one, and has had the same name at each look."""
    spooled: tuple[int, int] | None = None
    looked_twice: bool = False
    noted_after: int = 0
    """The number of the last request that had been made when this answer came."""
    confirmed: bool = False


def is_most(lost: int, among: int) -> bool:
    return lost > FEW and 2 * lost > among


def are_too_many(losses: list[Loss], among: int) -> bool:
    """Whether more products are lost than a shop removes between two crawls."""
    blanks = sum(loss.is_blank for loss in losses)
    many_blanks = blanks > max(_FEW_BLANKS, _SHARE_OF_BLANKS * among) or blanks > max(1, among / 2)
    return many_blanks or is_most(len(losses), among)


def is_unsteady(returned: int, among: int) -> bool:
    """Whether so many pages were back at a second look that two bad answers prove nothing."""
    return returned > max(1, _SHARE_OF_RETURNED * among)


class Spool:
    """Keeps the pages of losses in a temporary file, since there may be as many as the site has."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None

    def put(self, reading: Reading) -> tuple[int, int]:
        """Returns the offset and size of the reading in the file."""
        self._file = self._file or TemporaryFile()  # noqa: SIM115
        # With no validators, the next crawl downloads the page whole.
        freshness = replace(reading.freshness, etag=None, last_modified=None, sitemap_date=None)
        data = zlib.compress(pickle.dumps(replace(reading, freshness=freshness)), 1)
        return self._file.seek(0, os.SEEK_END), self._file.write(data)

    def batches(self, losses: Iterable[Loss]) -> Iterator[Batch]:
        rest = iter(losses)
        while chunk := list(islice(rest, _BATCH_PAGES)):
            batch = Batch()
            for loss in chunk:
                batch.readings += [self._take(*loss.spooled)] if loss.spooled else []
                batch.missing |= loss.missing or {}
                batch.tried[loss.link.url] = loss.done
            yield batch

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _take(self, offset: int, size: int) -> Reading:
        assert self._file
        self._file.seek(offset)
        reading: Reading = pickle.loads(zlib.decompress(self._file.read(size)))
        return reading
