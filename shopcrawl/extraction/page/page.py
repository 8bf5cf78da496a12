from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from functools import cached_property
from typing import Any, TypeVar

from lxml import etree
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from shopcrawl.base.messages import Message
from shopcrawl.extraction.page.headline import find_headline
from shopcrawl.extraction.page.language import page_language
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.page.text import Node, VisibleText, squeeze
from shopcrawl.extraction.pdf import is_pdf, pdf_to_html
from shopcrawl.extraction.pdf.envelope import PAGE_ATTRIBUTE, is_from_pdf, problem_of

T = TypeVar("T")
Results = dict[tuple[Callable[..., Any], tuple[Any, ...]], Any]


class Page:
    """An HTML page or a PDF, parsed once and shared by every extractor. `language` overrides what the page says.

    A PDF's bytes are turned into HTML at once, in another process; the call waits for that.
    """

    def __init__(self, body: bytes | str, url: str, *, language: str | None = None) -> None:
        self.url = url
        if isinstance(body, str):
            self.html = body
        else:
            self.html = pdf_to_html(body) if is_pdf(body) else html_to_unicode(None, body, url=url)[1]
        self._given_language = language
        self._results: Results = {}

    def __repr__(self) -> str:
        return f"<Page {self.url}>"

    @cached_property
    def is_pdf(self) -> bool:
        """Also for a page that is made again from a PDF's `html`."""
        return is_from_pdf(self.html)

    @property
    def problem(self) -> Message | None:
        """Why a PDF could not be read. Such a page has no text."""
        return problem_of(self.html)

    def pdf_page(self, offset: int) -> int | None:
        """The number of the PDF's page that prints this offset of the visible text."""
        if not self.is_pdf:
            return None
        sections = self.visible.tagged("section")
        numbers = (each.get(PAGE_ATTRIBUTE) for each in sections if each.start <= offset < each.end)
        return next((int(number) for number in numbers if number.isdecimal()), None)

    @cached_property
    def root(self) -> etree._Element:
        # lxml mends broken markup unlike a browser, and loses content by it; lexbor follows the HTML standard.
        mended = (LexborHTMLParser(self.html.lstrip("\ufeff")).html or "<html/>").encode().replace(b"\0", b"")
        return etree.fromstring(mended, etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False))

    @cached_property
    def references(self) -> dict[str, list[etree._Element]]:
        """By tag, the elements that name other files or carry metadata, in the head too. One search finds them all."""
        found: dict[str, list[etree._Element]] = {tag: [] for tag in ("a", "area", "img", "link", "meta", "script")}
        for element in self.root.iter(*found):
            found[element.tag].append(element)
        return found

    @cached_property
    def visible(self) -> VisibleText:
        return VisibleText(self.root)

    @cached_property
    def language(self) -> str | None:
        return self._given_language or page_language(self.root.get("lang") or "", self.visible.text)

    @cached_property
    def title(self) -> str:
        # A stray element in the head ends it, and leaves the title in the body.
        return squeeze(self.root.findtext("head/title") or self.root.findtext("body/title") or "")

    @cached_property
    def titles(self) -> list[str]:
        """Open Graph's title and the page's own, where it has them."""
        return [title for title in (self.once(Markup).meta.get("og:title"), self.title) if title]

    @cached_property
    def headline(self) -> Node | None:
        """The element that names the page: mostly the h1, and never the logo."""
        declared = (text_of(thing.get("name")) for thing in self.once(Markup).things("Product", "ProductGroup"))
        return find_headline(self.visible, self.titles, next(declared, ""), self.url)

    @cached_property
    def name(self) -> str:
        """The headline's text, else the title."""
        return self.visible.of(self.headline) if self.headline else self.title

    def release(self) -> None:
        """Frees the tree, which is many times the size of the source, for a page that waits to be stored."""
        # Without their cycles, the nodes go at once and the garbage collector has nothing to search.
        if "visible" in self.__dict__:
            for node in self.visible.nodes:
                node.parent = None
            self.visible.nodes.clear()
        self.__dict__ = {"language": self.language, "_results": {}} | {
            name: self.__dict__[name] for name in ("url", "html", "_given_language")
        }

    def once(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(page, *args)`, computed on first use and kept with the page."""
        key = (work, args)
        if key not in self._results:
            self._results[key] = work(self, *args)
        result: T = self._results[key]
        return result

    def results_of(self, works: Collection[object]) -> Results:
        return {key: result for key, result in self._results.items() if key[0] in works}

    def recall(self, language: str | None, results: Results) -> None:
        """Takes over results of `once` that another process worked out on a copy of this page."""
        self.language = language
        self._results |= results
