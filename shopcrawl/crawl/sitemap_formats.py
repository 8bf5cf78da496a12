"""Reads a sitemap in each format that the protocol allows: XML, an index, RSS, Atom or text, plain or gzipped."""

import html
import re
from dataclasses import dataclass, field
from html.entities import html5
from io import BytesIO
from urllib.parse import urljoin

from lxml import etree
from scrapy.exceptions import DownloadCancelledError
from w3lib.encoding import html_to_unicode

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.crawl.packing import GZIP_MAGIC, BrokenBodyError, unpack
from shopcrawl.extraction.page.address import joined_url

MAX_SITEMAP_BYTES = 50 * 1024 * 1024  # The limit of the sitemap protocol.
_BROKEN = message("sitemap.broken", "a sitemap that is broken or too large")
_NO_SITEMAP = message("sitemap.other_document", "not a sitemap")
_TAIL_CHARACTERS = 10_000
_ENTRIES = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
"""The tag of an entry, by the tag of the root."""
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
# Sections to leave alone, and then what XML forbids: HTML's entities, a bare ampersand and control characters.
_TO_MEND = re.compile(
    r"(?P<kept><!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))"
    r"|&(?!amp;)(?P<entity>\w{1,32};|#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};)?|[\x00-\x08\x0b\x0c\x0e-\x1f]",
    re.DOTALL,
)


@dataclass
class Sitemap:
    pages: dict[str, str | None] = field(default_factory=dict)
    """Each with the date of its last change, if one is given."""
    sitemaps: list[str] = field(default_factory=list)
    is_feed: bool = False
    """RSS and Atom list only what is recent."""
    is_damaged: bool = False
    """Some entries may have been lost."""


def read_sitemap(body: bytes, url: str) -> Sitemap:
    """The content decides the format, for names and content types are often wrong."""
    try:
        body = unpack(body, "gzip", MAX_SITEMAP_BYTES) if body.startswith(GZIP_MAGIC) else body
        if not (text := html_to_unicode(None, body)[1].lstrip("\ufeff \t\r\n")):
            raise InputError(_BROKEN)
        return _from_xml(text, url) if text.startswith("<") else _from_text(text, url)
    except (BrokenBodyError, DownloadCancelledError, etree.LxmlError, StopIteration) as error:
        raise InputError(_BROKEN) from error


def _from_text(text: str, base: str) -> Sitemap:
    lines = (line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#"))
    urls = [_address(base, line) if _WEB_ADDRESS.match(line) else None for line in lines]
    if not any(urls):
        raise InputError(_NO_SITEMAP)
    return Sitemap(dict.fromkeys(filter(None, urls)), is_damaged=not all(urls))


def _from_xml(text: str, base: str) -> Sitemap:
    mended = BytesIO(_TO_MEND.sub(_mend, text).encode(errors="replace"))
    parser = etree.iterparse(
        mended, ("start", "end"), encoding="utf-8", recover=True, resolve_entities=False, remove_comments=True
    )
    root = _name(next(parser)[1])
    if root not in _ENTRIES:
        raise InputError(_NO_SITEMAP)
    # The parser would take the part before the cut for the whole, and the rest of the shop for gone.
    if not re.search(rf"</(?:\w+:)?{root}\s*>|<{root}[^<>]*/>", text[-_TAIL_CHARACTERS:]):
        raise InputError(message("sitemap.cut_short", "a sitemap that is cut short"))
    found: dict[str, str | None] = {}
    for event, element in parser:
        if event == "end" and _name(element) == _ENTRIES[root]:
            href, date = _atom_entry(element, base) if root == "feed" else _entry(element)
            if href and (url := _address(base, href)):
                found[url] = date
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    # What a server prints after the document's end costs no entry.
    damaged = any(each.type_name != "ERR_DOCUMENT_END" for each in parser.error_log.filter_from_fatals())
    if root == "sitemapindex":
        return Sitemap(sitemaps=list(found), is_damaged=damaged)
    return Sitemap(found, is_feed=root != "urlset", is_damaged=damaged)


def _mend(found: re.Match[str]) -> str:
    if found["kept"]:
        return found[0]
    entity = found["entity"] or ""
    if entity in html5 or entity.startswith("#"):
        return html.escape(html.unescape(found[0]))
    return f"&amp;{entity}" if found[0].startswith("&") else ""


def _entry(entry: etree._Element) -> tuple[str | None, str | None]:
    """The address and date in XML or RSS. RSS dates the publication, which tells nothing of later changes."""
    texts = {_name(child): text for child in reversed(entry) if (text := (child.text or "").strip())}
    guid = texts.get("guid", "")
    href = texts.get("loc") or texts.get("link") or (guid if _WEB_ADDRESS.match(guid) else None)
    return href, texts.get("lastmod")


def _atom_entry(entry: etree._Element, base: str) -> tuple[str | None, str | None]:
    for link in entry.iterfind("{*}link[@href]"):
        if link.get("rel", "alternate") == "alternate":
            try:
                href = urljoin(urljoin(base, link.base or ""), link.get("href", "").strip())
            except ValueError:
                continue
            return href, (entry.findtext("{*}updated") or "").strip() or None
    return None, None


def _address(base: str, href: str) -> str | None:
    """Generators escape twice, or inside CDATA; no real address holds "&amp;"."""
    return joined_url(base, href.replace("&amp;", "&"))


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
