"""The shop's products, written to a file for a person, a program or a platform."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.google import write_google
from shopcrawl.shop.formats.exporting.heureka import write_heureka, write_zbozi
from shopcrawl.shop.formats.exporting.into import add_to_feed
from shopcrawl.shop.formats.exporting.jsonl import write_jsonl
from shopcrawl.shop.formats.exporting.output import Job, replacing
from shopcrawl.shop.formats.exporting.sheet import write_csv
from shopcrawl.shop.formats.exporting.shoptet import write_shoptet
from shopcrawl.shop.formats.exporting.shoptet_csv import write_shoptet_csv
from shopcrawl.shop.formats.exporting.upgates import write_upgates
from shopcrawl.shop.formats.exporting.woocommerce import write_woocommerce
from shopcrawl.shop.formats.exporting.xlsx import write_xlsx
from shopcrawl.shop.formats.product import ShopProduct, Warn

__all__ = ["FORMATS", "PLATFORM_FORMATS", "add_to_feed", "write_products"]

_WRITERS: dict[str, Callable[[BinaryIO, Job], None]] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "jsonl": write_jsonl,
    "heureka": write_heureka,
    "zbozi": write_zbozi,
    "google": write_google,
    "shoptet": write_shoptet,
    "shoptet-csv": write_shoptet_csv,
    "upgates": write_upgates,
    "woocommerce": write_woocommerce,
}
FORMATS = tuple(_WRITERS)
PLATFORM_FORMATS = ("heureka", "zbozi", "google", "shoptet", "shoptet-csv", "upgates", "woocommerce")


def write_products(
    format: str, path: Path, products: Callable[[], Iterable[ShopProduct]], columns: Sequence[str], warn: Warn
) -> int:
    """Replaces the file in one step, and returns the number of products. `columns` names every attribute."""
    if format not in _WRITERS:
        hint = did_you_mean(format, FORMATS) or message(
            "export.use_format", "; use {formats}", formats=", ".join(FORMATS)
        )
        raise InputError(message("export.no_format", "'{format}' is no format{hint}", format=format, hint=hint))
    with replacing(path) as file:
        job = Job(products(), columns, path.parent)
        _WRITERS[format](file, job)
    job.notes.report(warn)
    return job.count
