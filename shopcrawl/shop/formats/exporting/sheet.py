"""The table for people: a row for each product and a column for each attribute."""

import csv
from collections.abc import Iterator
from typing import BinaryIO

from shopcrawl.shop.formats.exporting.output import Job, as_text
from shopcrawl.shop.formats.headers import FIELDS, header_of
from shopcrawl.shop.formats.texts import clean, guarded, joined

_FIXED = ("code", "name", "ean", "brand", "mpn", "category", "source urls")
_FIELD_TITLES = {"url": "shop url"}


def sheet_rows(job: Job) -> Iterator[list[str]]:
    """The header, then a row for each product."""
    names = list(dict.fromkeys(job.columns))
    header = [*_FIXED, *(_FIELD_TITLES.get(field, field) for field in FIELDS)]
    positions = {name: index for index, name in enumerate(names, len(header))}
    yield header + [header_of(clean(name)) for name in names]
    for product in job.products():
        identity = (product.code, product.name, product.gtin, product.brand, product.mpn, product.category)
        row = [clean(text or "") for text in (*identity, " ".join(product.urls), *map(product.fields.get, FIELDS))]
        row += [""] * len(names)
        for attribute in product.attributes:
            index, values = positions[attribute.name], attribute.values
            text = clean(values[0] if len(values) == 1 and "|" not in values[0] else joined(values))
            row[index] = f"{row[index]} | {text}" if row[index] else text
        yield row


def write_csv(file: BinaryIO, job: Job) -> None:
    """Czech Excel wants semicolons, and takes a file without a byte order mark for Windows-1250."""
    with as_text(file, "utf-8-sig") as text:
        writer = csv.writer(text, delimiter=";")
        for row in sheet_rows(job):
            writer.writerow(map(guarded, row))
