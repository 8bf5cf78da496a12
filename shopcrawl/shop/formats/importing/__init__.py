"""The shop's products, read from its CSV, XLSX, JSON Lines or XML file."""

from collections.abc import Iterator
from pathlib import Path

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.files.text import Encoding, csv_encoding, unreadable
from shopcrawl.base.messages import as_message, message
from shopcrawl.shop.formats.importing.checks import checked
from shopcrawl.shop.formats.importing.csv_file import MAX_BYTES, read_csv
from shopcrawl.shop.formats.importing.jsonl_file import read_jsonl
from shopcrawl.shop.formats.importing.own_feed import read_xml
from shopcrawl.shop.formats.product import ShopProduct, Warn

__all__ = ["encoding_of", "format_of", "read_products"]

_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": message(
        "import.old_xls", "this is an old XLS file, or a workbook with a password; save it as XLSX without one"
    ),
    b"\x1f\x8b": message("import.compressed", "this file is compressed; unpack it first"),
    b"%PDF": message("import.pdf", "this is a PDF; import a CSV, XLSX or XML file"),
}


def encoding_of(path: Path, named: str | None = None) -> Encoding | None:
    """The encoding in which a CSV is read. None for the other formats, which state their own."""
    return csv_encoding(path, MAX_BYTES, named) if format_of(path) == "csv" else None


def read_products(path: Path, warn: Warn, encoding: Encoding | None = None) -> Iterator[ShopProduct]:
    """Yields each code once. A fault may show only at the end, so store the products in one transaction."""
    try:
        yield from checked(_unchecked(path, warn, encoding), warn)
    except OSError as error:
        raise unreadable(path, error) from error
    except FileError:
        raise
    except InputError as error:
        raise FileError(path, None, as_message(error)) from error


def _unchecked(path: Path, warn: Warn, encoding: Encoding | None) -> Iterator[ShopProduct]:
    match format_of(path):
        case "xlsx":
            from shopcrawl.shop.formats.importing.xlsx_file import read_xlsx  # openpyxl is slow to import.

            return read_xlsx(path, warn)
        case "xml":
            return read_xml(path, warn)
        case "jsonl":
            return read_jsonl(path)
    return read_csv(path, warn, (encoding or csv_encoding(path, MAX_BYTES)).name)


def format_of(path: Path) -> str:
    """Told by the content, since a downloaded feed has any name."""
    try:
        with path.open("rb") as file:
            head = file.read(4096)
    except OSError as error:
        raise unreadable(path, error) from error
    if not head:
        raise FileError(path, None, message("import.empty", "the file is empty"))
    if head.startswith(b"PK\x03\x04"):
        return "xlsx"
    for signature, cause in _UNREADABLE.items():
        if head.startswith(signature):
            raise FileError(path, None, cause)
    opening = head.translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    if opening.startswith(b"[{"):
        cause = message(
            "import.json_array",
            "this is a JSON array; write one product on each line, with no brackets or commas between",
        )
        raise FileError(path, None, cause)
    return {b"<": "xml", b"{": "jsonl"}.get(opening[:1], "csv")
