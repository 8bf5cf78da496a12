"""The shop's products, written to a file for a person, a program or a platform."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from shopcrawl.errors import InputError, did_you_mean
from shopcrawl.feeds.exporting.heureka import write_heureka
from shopcrawl.feeds.exporting.into import add_to_feed
from shopcrawl.feeds.exporting.jsonl import write_jsonl
from shopcrawl.feeds.exporting.output import Job, replacing
from shopcrawl.feeds.exporting.sheet import write_csv
from shopcrawl.feeds.exporting.shoptet import write_shoptet
from shopcrawl.feeds.exporting.woocommerce import write_woocommerce
from shopcrawl.feeds.exporting.xlsx import write_xlsx
from shopcrawl.feeds.product import ShopProduct, Warn

__all__ = ["FORMATS", "PLATFORM_FORMATS", "add_to_feed", "write_products"]

_WRITERS: dict[str, Callable[[BinaryIO, Job], None]] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "jsonl": write_jsonl,
    "heureka": write_heureka,
    "shoptet": write_shoptet,
    "woocommerce": write_woocommerce,
}
FORMATS = tuple(_WRITERS)
PLATFORM_FORMATS = ("heureka", "shoptet", "woocommerce")


def write_products(
    format: str, path: Path, products: Callable[[], Iterable[ShopProduct]], columns: Sequence[str], warn: Warn
) -> int:
    """Replaces the file in one step, and returns the number of products. `columns` names every attribute."""
    if format not in _WRITERS:
        raise InputError(f"'{format}' is no format{did_you_mean(format, FORMATS) or '; use ' + ', '.join(FORMATS)}")
    with replacing(path) as file:
        job = Job(products(), columns, path.parent)
        _WRITERS[format](file, job)
    job.notes.report(warn)
    return job.count
