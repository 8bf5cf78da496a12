"""One entry of a supplier's feed as a tiny page: how it is written, and how its values are read back.

The page is the entry's snapshot, so review shows it and `reextract` reads it. It is read with one regular expression,
because the readers of real pages would take hours over a large feed.
"""

import re
from collections.abc import Iterable, Mapping
from html import escape, unescape

from shopcrawl.base.locales import words
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import breadcrumbs
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.within import row_values
from shopcrawl.extraction.prose import with_prose
from shopcrawl.extraction.reading import KeptRow, Reading
from shopcrawl.extraction.sites.site import Site

_STATED = 0.98
_ROW = re.compile(r'<tr data-field="(\w*)"><th>([^<]*)</th><td>([^<]*)</td><td>([^<]*)</td></tr>')
_STYLE = "<style>body{font-family:sans-serif}th,td{text-align:left;padding:.2em .8em .2em 0}</style>"
_OFFER = ("price", "availability")


def entry_html(fields: Mapping[str, str | None], rows: Iterable[Row], language: str | None) -> str:
    """`fields` has the name, the codes and the like, by their keys in feeds.toml."""
    labels = words("cs" if language in (None, "cs", "sk") else "en", "feeds")
    lines = [_line(key, Row(labels[key][0], text)) for key, text in fields.items() if text]
    lines += [_line("", row) for row in rows]
    name = escape(fields.get("name") or "")
    return f'<!doctype html><meta charset="utf-8">{_STYLE}<h1>{name}</h1><table>\n{"".join(lines)}</table>'


def _line(field: str, row: Row) -> str:
    label, value, section = escape(row.label), escape(row.value), escape(row.section or "")
    return f'<tr data-field="{field}"><th>{label}</th><td>{value}</td><td>{section}</td></tr>\n'


class EntryPage(Page):
    """Knows its rows, name and language without being parsed."""

    def __init__(self, html: str, url: str, language: str | None = None) -> None:
        super().__init__(html, url, language=language)
        self.fields: dict[str, Row] = {}
        rows = []
        for field, label, value, section in _ROW.findall(html):
            row = Row(unescape(label), unescape(value), (unescape(section),) if section else ())
            if field:
                self.fields[field] = row
            else:
                rows.append(row)
        trail = [part.strip() for part in re.split("[>|/]", self.field("category") or "")]
        self.recall(language, {(find_rows, ()): rows, (find_items, ()): [], (breadcrumbs, ()): trail})

    @property
    def name(self) -> str:
        return self.field("name") or ""

    def field(self, key: str) -> str | None:
        return self.fields[key].value if key in self.fields else None


def as_entry(page: Page, language: str | None = None) -> EntryPage:
    return page if isinstance(page, EntryPage) else EntryPage(page.html, page.url, language)


def read_entry(site: Site, page: Page, matched: str | None = None) -> Reading:
    """`matched` is the category of the shop's own product that the entry is of."""
    entry = as_entry(page, site.file.language)
    category = site.category_of(entry, matched)
    parameters = site.catalog.parameters(category)
    values = row_values(entry, parameters)
    for field, row in entry.fields.items():
        key = "sku" if field == "code" else field
        if field == "category" or key not in parameters:
            continue
        found = parameters[key].read(Finding(row.value, _STATED, "label", label=row.label), entry.language)
        # A supplier's price and stock never become the shop's, so an unclear one is not worth a question.
        if found and not (found.note and key in _OFFER):
            values[key] = [found]
    values = with_prose(values, parameters, entry.language)
    rows = tuple(KeptRow(row.label, row.one_line, row.sections) for row in entry.once(find_rows))
    return Reading(entry, entry.url, site.domain, category, Kind.PRODUCT, values, rows=rows)
