"""The shop's products, read from its CSV, XLSX, JSON Lines or XML file."""

from collections.abc import Callable, Iterator
from pathlib import Path

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.shop.formats.importing.checks import checked
from shopcrawl.shop.formats.importing.csv_file import read_csv
from shopcrawl.shop.formats.importing.jsonl_file import read_jsonl
from shopcrawl.shop.formats.importing.xml_file import read_xml
from shopcrawl.shop.formats.product import ShopProduct, Warn

__all__ = ["read_products"]

_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "this is an old XLS file, or a workbook with a password; save it as XLSX without one",
    b"\x1f\x8b": "this file is compressed; unpack it first",
    b"%PDF": "this is a PDF; import a CSV, XLSX or XML file",
}


def read_products(path: Path, warn: Warn) -> Iterator[ShopProduct]:
    """Each code once. A fault may show only at the end, so store the products in one transaction."""
    try:
        yield from checked(_reader(path)(path, warn), warn)
    except OSError as error:
        raise FileError(path, None, error.strerror or "the file cannot be read") from error
    except FileError:
        raise
    except InputError as error:
        raise FileError(path, None, str(error)) from error


def _reader(path: Path) -> Callable[[Path, Warn], Iterator[ShopProduct]]:
    """By content, since a downloaded feed has any name."""
    with path.open("rb") as file:
        head = file.read(4096)
    if not head:
        raise InputError("the file is empty")
    if head.startswith(b"PK\x03\x04"):
        from shopcrawl.shop.formats.importing.xlsx_file import read_xlsx  # openpyxl is slow to import.

        return read_xlsx
    for signature, cause in _UNREADABLE.items():
        if head.startswith(signature):
            raise InputError(cause)
    opening = head.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    if opening.startswith(b"[{"):
        raise InputError("this is a JSON array; write one product on each line, with no brackets or commas between")
    first = opening[:1]
    return read_xml if first == b"<" else read_jsonl if first == b"{" else read_csv
