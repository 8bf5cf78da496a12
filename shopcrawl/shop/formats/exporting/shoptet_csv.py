"""Shoptet's import CSV: a row for each variant, and a column for each axis and filter."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.output import Job, Notes, as_text
from shopcrawl.shop.formats.exporting.shoptet_items import Item, items_of
from shopcrawl.shop.formats.exporting.slots import COULD_ERASE, padded
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.texts import clean

_OF_ALL = ("name", "ean", "manufacturer", "warranty", "weight")
"""A blank cell may erase, so each of these is written only if every product has it."""
_KINDS = ("variant:", "filteringProperty:", "textProperty")
_SEMICOLON = message("export.shoptet_semicolon", "Shoptet's CSV parts values at a semicolon, so it became a comma")


def write_shoptet_csv(file: BinaryIO, job: Job) -> None:
    known: Counter[str] = Counter()
    pairs: dict[str, None] = {}
    places = []
    with job.spool() as spool, as_text(file, "utf-8-sig") as text:
        for item in items_of(job):
            pairs[item.group or ""] = None
            for cells in _rows(item, job.notes):
                known.update(cells.keys())
                places.append(spool.put((item.group or "", cells)))
        titles = [title for title in _OF_ALL if known[title] == len(places)]
        if known["weight"] and "weight" not in titles:
            job.notes.add(COULD_ERASE, "weight")
        titles += [title for kind in _KINDS for title in known if title.startswith(kind)]
        # The groups of an XML file have no pair codes.
        free = (str(number) for number in count(1) if str(number) not in pairs)
        codes = {group: next(free) if " " in group else group for group in pairs}
        writer = csv.writer(text, delimiter=";")
        writer.writerow(["code", "pairCode", *titles])
        for group, cells in map(spool.get, places):
            writer.writerow(map(padded, [cells["code"], codes[group], *(cells.get(title, "") for title in titles)]))


def _rows(item: Item, notes: Notes) -> Iterator[dict[str, str]]:
    def whole(text: str, name: str) -> str:
        if ";" in text:
            notes.add(_SEMICOLON, of_product(name, item.variants[0].code))
        return clean(text).replace(";", ",")

    common = {"name": item.name, "manufacturer": item.brand, "warranty": item.warranty}
    numbers = count(1)
    for each in item.attributes:
        if each.is_filter:
            common[f"filteringProperty:{clean(each.name)}"] = ";".join(whole(one, each.name) for one in each.values)
        else:
            title = f"textProperty{number if (number := next(numbers)) > 1 else ''}"
            common[title] = f"{whole(each.name, each.name)};{', '.join(each.values)}"
    for variant in item.variants:
        own = {"code": variant.code, "ean": variant.gtin, "weight": (variant.weight or "").replace(".", ",")}
        axes = {f"variant:{clean(name)}": value for name, value in variant.axes}
        yield {title: clean(text) for title, text in (common | own | axes).items() if text}
