"""Suppliers' feeds and price lists, read one entry at a time with the importers' own parts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.messages import as_message, message
from shopcrawl.extraction.sites.feed import Feed
from shopcrawl.shop.formats.importing import format_of
from shopcrawl.shop.formats.importing.checks import fault_of, with_true_codes
from shopcrawl.shop.formats.notices import at_line, placed
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.shop.formats.suppliers.faults import Faults
from shopcrawl.shop.formats.suppliers.proposal import Proposal, propose
from shopcrawl.shop.formats.suppliers.tables import open_table, read_table
from shopcrawl.shop.formats.suppliers.unpacking import unpacked
from shopcrawl.shop.formats.suppliers.xml_feed import ITEMS, read_xml_feed

__all__ = ["Faults", "Proposal", "entries_in", "looks_like_feed", "opened", "proposal_for"]

# Gzip, a workbook, one of the XML roots, or two lines of a table.
_OPENING = re.compile(
    rb"\A\x1f\x8b|\APK\x03\x04|<(?:%b)[\s>]|\A(?:[^<{\n]*[;,\t][^\n]*\n){2}" % "|".join(ITEMS).encode(), re.IGNORECASE
)


def looks_like_feed(body: bytes) -> bool:
    return bool(_OPENING.search(body[:1000]))


@contextmanager
def opened(path: Path) -> Iterator[Path]:
    """The feed, unpacked. Errors inside the block name no file, since it may be a temporary one."""
    try:
        with unpacked(path) as plain:
            if format_of(plain) == "jsonl":
                raise InputError(message("supplier.json", "this is JSON, and a feed is XML, CSV or XLSX"))
            yield plain
    except FileError as error:
        raise InputError(placed(at_line(error.line) if error.line else None, as_message(error.cause))) from error
    except OSError as error:
        raise InputError(
            message("supplier.unreadable", "the file cannot be read: {cause}", cause=error.strerror)
        ) from error


def entries_in(path: Path, feed: Feed, faults: Faults) -> Iterator[tuple[str, ShopProduct]]:
    """Each entry of an opened feed, with the key that it keeps from run to run. A fault may show only at the end."""
    for product in _products(path, feed, faults):
        if fault := fault_of(product):
            faults.skip(placed(product.place, fault), [product.code])
            continue
        entry = replace(with_true_codes(product, faults.warn), brand=product.brand or feed.brand)
        if key := _key(entry):
            yield key, entry
        else:
            faults.skip(placed(entry.place, message("supplier.no_code", "the item has no code and no EAN")))


def proposal_for(path: Path, feed: Feed) -> Proposal | None:
    """For an opened feed. None for XML and for a table with a header, unless the feed's columns override that."""
    if format_of(path) == "xml":
        return None
    with open_table(path, feed.encoding, Faults()) as table:
        return propose(table.opening) if feed.columns or not table.header else None


def _products(path: Path, feed: Feed, faults: Faults) -> Iterator[ShopProduct]:
    if format_of(path) == "xml":
        yield from read_xml_feed(path, faults.warn)
    else:
        with open_table(path, feed.encoding, faults) as table:
            yield from read_table(table, feed, faults)


def _key(entry: ShopProduct) -> str | None:
    """Older Zboží.cz feeds have only an address. It may hold a partner's secret, so its digest is used."""
    url = entry.fields.get("url")
    return entry.code or entry.mpn or entry.gtin or (url and sha256(url.encode()).hexdigest()[:16])
