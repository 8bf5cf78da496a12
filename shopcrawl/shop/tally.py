"""What passes into an export: private columns are kept out of feeds, and the values are counted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from shopcrawl.base.messages import plural
from shopcrawl.shop.columns import Privacy, Standing, inherited_warning
from shopcrawl.shop.formats.notices import listed
from shopcrawl.shop.formats.product import Attribute, ShopProduct, Warn
from shopcrawl.shop.scope import Scope
from shopcrawl.store.database import Database
from shopcrawl.store.shop.exports import Export, last_counts, note_export

_COMPARABLE = {"sheet": ("sheet", "platform"), "platform": ("sheet", "platform")}
_COLUMNS_NAMED = 5


class Tally:
    def __init__(self, connection: sa.Connection, kind: str, target: str) -> None:
        self._before = last_counts(connection, _COMPARABLE.get(kind, (kind,)), target)
        self._export = Export(kind, target, datetime.now(UTC))
        self._privacy, self._is_feed = Privacy(connection), kind in ("platform", "into")
        self._counts: Counter[tuple[str, Standing]] = Counter()

    def products(self, products: Iterable[ShopProduct]) -> Iterator[ShopProduct]:
        for product in products:
            for name, text in (("EAN", product.gtin), ("brand", product.brand), ("MPN", product.mpn)):
                self._counts[name, Standing.PARAMETER] += bool(text)
            attributes = []
            for each in product.attributes:
                if self.admits(each):
                    attributes.append(each)
                elif not self._is_feed:
                    # So that it is private in any workspace that imports the file.
                    attributes.append(replace(each, from_platform=False))
            yield replace(product, attributes=tuple(attributes))

    def admits(self, attribute: Attribute) -> bool:
        """Counts an attribute, and returns whether a feed may hold it."""
        standing = self._privacy.standing(attribute, is_parameter=bool(attribute.parameter))
        self._counts[attribute.name, standing] += 1
        return standing.is_public

    def close(self, database: Database, warn: Warn, scope: Scope) -> None:
        """Once the file is written: gives the warnings, and records the export. A filtered one is no yardstick."""
        counts: dict[str, Counter[str]] = {"all": Counter(), "public": Counter()}
        for (name, standing), count in self._counts.items():
            counts["all"][name] += count
            counts["public"][name] += count * standing.is_public
        if self._before and not scope.is_filtered:
            held = "public" if self._is_feed else "all"
            _warn_if_fewer(Counter(self._before[held]), counts[held], warn)
        if self._export.kind == "platform":
            self._warn_of_undecided(warn)
        if not scope.is_trial:
            kept = None if scope.is_filtered else {key: dict(+each) for key, each in counts.items()}
            note_export(database, self._export, kept)

    def _warn_of_undecided(self, warn: Warn) -> None:
        if names := [name for name, standing in self._counts if standing is Standing.INHERITED]:
            warn(inherited_warning(names))
        if names := [name for name, standing in self._counts if standing is Standing.OWN]:
            warn(
                plural(
                    "columns.left_out",
                    "{n} column of your own sheet is private, and left out until you publish it: {names}",
                    "{n} columns of your own sheet are private, and left out until you publish them: {names}",
                    n=len(names),
                    names=", ".join(names),
                )
            )


def _warn_if_fewer(before: Counter[str], now: Counter[str], warn: Warn) -> None:
    if now.total() >= before.total():
        return
    lost = before - now
    columns = listed([f"{name} (-{count})" for name, count in lost.most_common(_COLUMNS_NAMED)], len(lost))
    warn(
        plural(
            "export.fewer_values",
            "this export holds fewer values than the last one ({now}, not {before}); check: {columns}",
            "this export holds fewer values than the last one ({now}, not {before}); check: {columns}",
            n=before.total() - now.total(),
            now=now.total(),
            before=before.total(),
            columns=columns,
        )
    )
