"""Writes a page anew from our own tree, with only the elements and attributes that are known to do nothing."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from lxml import etree

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.page.sources import sources_of
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.studio.embedding.places import Span, letters_in, node_numbers
from shopcrawl.studio.embedding.styles import Proxy, proxied, proxied_css

FIRST_MARK = "shopcrawl-value"
"""The id of the first highlight, to scroll to."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VOID = _words("br col hr img input wbr")
_KEPT = _VOID | _words(
    """a abbr address article aside b bdi bdo big blockquote body button caption center cite code colgroup data dd del
    details dfn dialog div dl dt em fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup html i
    ins kbd label legend li main mark menu nav nobr ol optgroup option p picture pre q rp rt ruby s samp section select
    small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var"""
)
_DROPPED = _words("head script style noscript template iframe textarea datalist link meta base param area")
# lxml does not know that these are empty, and nests in them what follows, such as the <img> of a <picture>.
_UNWRAPPED = _words("source track")
_DROPDOWN = _words("select optgroup option")
_SHAPES = _words("svg g path circle ellipse rect line polyline polygon defs symbol use")
_CUSTOM = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)+")
_ATTRIBUTES = _words(
    """align alt bgcolor border cellpadding cellspacing checked class clear color colspan dir disabled face height
    hidden id lang nowrap placeholder role rowspan selected size span start title type valign value width
    cx cy d fill fill-rule clip-rule points r rx ry stroke stroke-linecap stroke-linejoin stroke-width transform
    viewbox x x1 x2 y y1 y2"""
)
_FOR_SELECTORS = re.compile(r"(?:aria|data)-(?!shopcrawl)[a-z0-9-]+")
_LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-lazy")
# Browsers and Python disagree on whether these are white space.
_ODD_SPACE = re.compile("[\x1c-\x1f\x85]")
_WORD = re.compile(r"\S+")
_OWN_STYLE = """
html, body { visibility: visible !important; opacity: 1 !important; }
html { overflow: auto !important; }
html::before, html::after, body::before, body::after { display: none !important; }
* { user-select: text !important; scroll-behavior: auto !important; transition: none !important; }
img[class*="lazy" i], img[data-src], img[data-srcset] { opacity: 1 !important; filter: none !important; }
[data-shopcrawl-opened] { outline: 1px dashed #8a94a0; outline-offset: -1px; }
shopcrawl-mark { all: unset !important; background: #ffe066 !important; color: #111 !important;
  outline: 2px solid #e8a600 !important; scroll-margin: 35vh !important; }
::highlight(found) { background: #c8f0d0; color: #111; }
::highlight(doubtful) { background: #ffe9a8; color: #111; }
::highlight(label) { background: #d6e4ff; color: #111; }
::highlight(current) { background: #1f5fd6; color: #fff; }
[data-shopcrawl-aimed] { outline: 2px solid #1f5fd6 !important; outline-offset: -1px !important;
  cursor: crosshair !important; }
"""
_PLAIN_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; margin: 1rem; } img, svg { max-width: 8rem; max-height: 5rem; }
svg { width: 1em; } td, th { padding: .15rem .5rem; text-align: left; } dialog { display: block; position: static; }
"""


def inert_html(page: Page, proxy: Proxy, marks: Sequence[Span] = (), *, plain: bool = False) -> str:
    """Each element has its node's number in `data-shopcrawl`, and each link its target in `data-shopcrawl-href`.

    `plain` leaves the page's styles out, which shows what its scripts would have opened.
    """
    return "".join(_Writer(page, proxy, marks, plain).document())


class _Writer:
    def __init__(self, page: Page, proxy: Proxy, marks: Sequence[Span], plain: bool) -> None:
        self._page, self._proxy, self._plain = page, proxy, plain
        base = page.root.find("head/base[@href]")
        self._base = (base is not None and joined_url(page.url, base.get("href") or "")) or page.url
        text = page.visible.text
        self._marks = sorted((letters_in(text[:start]), letters_in(text[:end])) for start, end in marks)
        self._around_marks = {node for span in marks for node in page.visible.holder(*span).lineage()}
        self._letters = 0
        self._marked = False

    def document(self) -> Iterator[str]:
        # Old pages are laid out for the browser's quirks mode.
        if "<!doctype" in self._page.html[:1000].lower() or self._plain:
            yield "<!doctype html>"
        root = self._page.visible.nodes[0]
        yield f'{self._opening(root, "html")}<head><meta charset="utf-8"><title>{escape(self._page.title)}</title>'
        yield from [f"<style>{_PLAIN_STYLE}</style>"] if self._plain else self._styles()
        yield f"<style>{_OWN_STYLE}</style></head>"
        stack = [self._content(root)]
        while stack:
            piece = next(stack[-1], None)
            if piece is None:
                stack.pop()
            elif isinstance(piece, Node):
                stack.append(self._element(piece))
            else:
                yield piece

    def _styles(self) -> Iterator[str]:
        """All in the head, so that the body holds no text but the visible one."""
        for element in self._page.root.iter("style", "link"):
            media = escape(element.get("media") or "all")
            if element.get("onload") and media in ("print", "none"):
                media = "all"  # A script would have switched it on.
            if element.tag == "style":
                css = proxied_css(element.text or "", self._base, self._proxy).replace("</", "<\\/")
                yield f'<style media="{media}">{css}</style>'
            elif _is_stylesheet(element) and (href := proxied(element.get("href") or "", self._base, self._proxy)):
                yield f'<link rel="stylesheet" media="{media}" href="{escape(href)}">'

    def _element(self, node: Node) -> Iterator[str | Node]:
        if node.tag in _DROPPED:
            return
        if node.tag in _UNWRAPPED:
            yield from self._content(node)
            return
        if node.tag == "svg":
            yield from self._drawing(node.element)
            return
        tag = node.tag if node.tag in _KEPT or _CUSTOM.fullmatch(node.tag) else "span"
        if self._plain and tag in _DROPDOWN:
            tag = "div"  # A browser lets nobody point at an option's text.
        elif tag == "wbr":
            # lxml puts the following text into it, so in the browser its number must hold that text too.
            yield "<wbr>"
            tag = "shopcrawl-text"
        yield self._opening(node, tag)
        yield from self._content(node)
        if tag not in _VOID:
            yield f"</{tag}>"

    def _content(self, node: Node) -> Iterator[str | Node]:
        yield self._text(node.element.text)
        for child in node.element:
            if inner := self._page.visible.node_of(child):
                yield inner
            yield self._text(child.tail)

    def _opening(self, node: Node, tag: str) -> str:
        kept = {"data-shopcrawl": str(self._page.once(node_numbers)[node])} | _harmless(node.element)
        if self._plain or (node in self._around_marks and node.hides_itself):
            kept.pop("hidden", None)
        elif style := node.get("style"):
            kept["style"] = proxied_css(style, self._base, self._proxy)
        if tag == "a" and node.get("href"):
            kept |= {"href": "#shopcrawl-nowhere", "draggable": "false"}
            if node.get("href").startswith("#"):
                kept["data-shopcrawl-anchor"] = node.get("href")[1:]
            elif url := joined_url(self._base, node.get("href").strip()):
                kept["data-shopcrawl-href"] = url
        elif tag == "img":
            sources = (proxied(source, self._base, self._proxy) for source in _sources(node))
            kept |= {"src": next(filter(None, sources), "data:,"), "loading": "lazy"}
        elif tag == "input":
            # A field that takes typing could ask for a password under the studio's address.
            harmless = node.get("type").lower() in ("hidden", "checkbox", "radio", "submit", "button")
            kept |= {"readonly": ""} if harmless else {"type": "text", "disabled": ""}
        elif tag == "details":
            kept["open"] = ""
        return f"<{tag}{_written(kept)}>"

    def _drawing(self, svg: etree._Element) -> Iterator[str]:
        """An icon's shapes, without its texts, which the visible text lacks too."""
        walker = etree.iterwalk(svg, events=("start", "end"))
        for event, element in walker:
            if element.tag not in _SHAPES:
                if event == "start":
                    walker.skip_subtree()
            elif event == "end":
                yield f"</{element.tag}>"
            else:
                kept, href = _harmless(element), element.get("href") or element.get("xlink:href") or ""
                if style := element.get("style"):
                    kept["style"] = proxied_css(style, self._base, self._proxy)
                yield f"<{element.tag}{_written(kept | ({'href': href} if href.startswith('#') else {}))}>"

    def _text(self, raw: str | None) -> str:
        text = _ODD_SPACE.sub(" ", raw or "")
        if not text.isascii():
            text = _WORD.sub(lambda word: squeeze(word[0]), text)
        first = self._letters
        self._letters += letters_in(text) if self._marks else 0
        pieces, done = [], 0
        for start, end in self._marks:
            if start < self._letters and end > first and first < self._letters:
                letters = [match.start() for match in re.finditer(r"\S", text)]
                left = max(letters[max(start - first, 0)], done)
                right = max(letters[min(end, self._letters) - first - 1] + 1, left)
                anchor, self._marked = "" if self._marked else f' id="{FIRST_MARK}"', True
                marked = f"<shopcrawl-mark{anchor}>{escape(text[left:right], False)}</shopcrawl-mark>"
                pieces += [escape(text[done:left], False), marked]
                done = right
        return "".join([*pieces, escape(text[done:], False)])


def _sources(image: Node) -> list[str]:
    """The file that a visitor would see comes first. The `src` of a lazy picture is only a placeholder."""
    source = image.get("src")
    is_lazy = source.startswith("data:") or image.get("data-srcset") or image.get("data-lazy-srcset")
    return [*map(image.get, _LAZY_SOURCES), "" if is_lazy else source, *sources_of(image.element), source]


def _is_stylesheet(link: etree._Element) -> bool:
    relations = (link.get("rel") or "").lower().split()
    preloaded = "preload" in relations and link.get("as") == "style"
    return preloaded or ("stylesheet" in relations and "alternate" not in relations)


def _harmless(element: etree._Element) -> dict[str, str]:
    named = ((str(name).lower(), str(value)) for name, value in element.items())
    return {
        name: value
        for name, value in named
        if (name in _ATTRIBUTES or _FOR_SELECTORS.fullmatch(name)) and value != FIRST_MARK
    }


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
