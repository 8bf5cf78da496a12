"""Gives a page a new template, and keeps what it says."""

import copy
import zlib

from lxml import etree

from shopcrawl.extraction.page import Page

_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "th", "td", "dl", "dt", "dd")


def redesigned(page: Page) -> Page:
    """With other class names and ids, rows in reverse, grids for tables, deeper nesting and a new block on top."""
    root = copy.deepcopy(page.root)
    for element in root.iter(etree.Element):
        for attribute in {"class", "id"} & set(element.keys()):
            names = element.get(attribute, "").split()
            element.set(attribute, " ".join(f"x{zlib.crc32(name.encode()):x}" for name in names))
    for rows in list(root.iter("tbody")):
        rows[:] = reversed(rows)
    for element in list(root.iter("h1", "table", "dl", "ul")):
        _wrap(element)
    for element in list(root.iter(*_PARTS)):
        element.tag = "div"
    for body in root.iter("body"):
        body.insert(0, etree.XML("<div><p>★ ★ ★</p></div>"))
    return Page(etree.tostring(root, method="html", encoding="unicode"), page.url)


def _wrap(element: etree._Element) -> None:
    box = etree.Element("div")
    element.addprevious(box)
    box.tail, element.tail = element.tail, None
    box.append(element)
