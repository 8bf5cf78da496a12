"""When a stored page need not be asked for, downloaded or read again."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from dateutil.parser import isoparse
from scrapy.http import Response

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Freshness
from shopcrawl.store.crawls.known import KnownPage

TRUSTED_FOR = timedelta(days=7)
"""Then a page is downloaded whole whatever its dates say, for shops also change prices without moving them."""
SPOT_CHECK = 20
"""Of the pages that a sitemap calls unchanged, one in so many is asked for anyway."""
DOUBTED_FOR = timedelta(days=30)
"""A page that has lost a value is downloaded whole for so long: what is stored may be the page of an outage."""
_MOST_DOUBTED = 0.2
"""Past this share of the products, the site's other pages are doubted too."""


def validators_in(response: Response) -> Freshness:
    etag, modified = (response.headers.get(name) for name in ("ETag", "Last-Modified"))
    return Freshness(etag.decode("latin-1") if etag else None, modified.decode("latin-1") if modified else None)


def conditions_of(freshness: Freshness) -> dict[str, str]:
    headers = {"If-None-Match": freshness.etag, "If-Modified-Since": freshness.last_modified}
    return {name: value for name, value in headers.items() if value}


class Revisits:
    def __init__(self) -> None:
        self.trusts_sitemap = True
        self._stored: set[int] = set()
        self._dates: dict[int, str] = {}
        self._vouched = 0
        self._doubted: set[int] = set()
        self._doubts_all = False

    def remember(self, urls: Iterable[str]) -> None:
        self._stored.update(map(hash, urls))

    def doubt(self, urls: Iterable[str], products: int) -> None:
        """`urls` are the pages that have lately lost values, and `products` is how many the site has."""
        self._doubted = set(map(hash, urls))
        self._doubts_all = len(self._doubted) > _MOST_DOUBTED * products

    def is_stored(self, url: str) -> bool:
        return hash(url) in self._stored

    def note_dates(self, dates: Mapping[str, str | None]) -> None:
        self._dates.update((hash(url), date) for url, date in dates.items() if date)

    def date_of(self, url: str) -> str | None:
        return self._dates.get(hash(url))

    def conditions(self, known: KnownPage) -> dict[str, str]:
        """Headers that let the site answer 304."""
        return conditions_of(known.freshness) if self._is_trusted(known) else {}

    def sitemap_vouches(self, known: KnownPage) -> bool:
        """Whether the sitemap's date saves the request."""
        if not (self.trusts_sitemap and self._is_trusted(known) and self.has_same_date(known)):
            return False
        self._vouched += 1
        return self._vouched % SPOT_CHECK != 0

    def has_same_date(self, known: KnownPage) -> bool:
        """Whether the sitemap's date is the stored one, and was past at the download, so a change would move it."""
        date, checked_at = self.date_of(known.url), known.freshness.checked_at
        if not date or date != known.freshness.sitemap_date or not checked_at:
            return False
        try:
            moment = isoparse(date)
        except (ValueError, OverflowError):
            return False
        # With no zone it may mean any hour of that day, anywhere; a bare month or year says too little.
        slack = timedelta() if moment.tzinfo else timedelta(hours=36)
        return len(date) >= len("2027-04-14") and moment.replace(tzinfo=moment.tzinfo or UTC) < checked_at - slack

    def freshness(
        self, url: str, headers: Freshness, same: KnownPage | None, now: datetime, *, downloaded: bool
    ) -> Freshness:
        """The validators and times to store for a page. `same` is the stored page, if this one is equal to it."""
        date = self.date_of(url)
        if same and not downloaded:
            return replace(same.freshness, sitemap_date=date or same.freshness.sitemap_date)
        return replace(
            headers, sitemap_date=date, checked_at=now, changed_at=same.freshness.changed_at if same else now
        )

    def _is_trusted(self, known: KnownPage) -> bool:
        if hash(known.url) in self._doubted or (self._doubts_all and known.kind is not Kind.PRODUCT):
            return False
        checked_at = known.freshness.checked_at
        return known.present and checked_at is not None and datetime.now(UTC) - checked_at < TRUSTED_FOR
