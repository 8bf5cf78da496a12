"""Which links of a product's page lead to a datasheet."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from urllib.parse import unquote, urlsplit

from lxml import etree

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.text import attributes_of

MOST_DATASHEETS = 10
"""Of one page. One with more is a library of downloads."""
_LONGEST_CAPTION = 150
_LONGEST_LINK = 1_000
_CAPTION_LEVELS = 3
_LABELLING = ("title", "aria-label", "download")
_SAYING = frozenset({"href", *_LABELLING})
_WORDS = WordLists("downloads")
_PDF = re.compile(r"\.pdf\s*(?:$|[?&#;])", re.IGNORECASE)
_OTHER_FILE = re.compile(r"\.(?:html?|zip|rar|docx?|xlsx?|jpe?g|png|webp|gif|svg|dwg|ste?p|mp4)$", re.IGNORECASE)
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def names_pdf(url: str) -> bool:
    """Whether the address has a PDF's name, in its path or as in `download.php?file=a.pdf`."""
    return bool(_PDF.search(url))


def datasheet_links(page: Page) -> list[str]:
    """Links that say datasheet, then other links to PDFs, unless they say manual, terms, safety sheet or the like."""
    said: dict[str, list[bool | None]] = {}
    may_say = _may_say_datasheet(page)
    for link in page.references["a"]:
        href = link.get("href") or ""
        # Most links are neither, and working out their addresses takes long.
        if _PDF.search(href) or (may_say and _mentions_datasheet(f"{_label(link)} {href}"[:_LONGEST_LINK])):
            for url in resolved(page, [href]):
                if url != page.url and not _OTHER_FILE.search(urlsplit(url).path):
                    said.setdefault(url, []).append(_says_datasheet(page, link, url))
    named = [url for url, each in said.items() if True in each and False not in each]
    unnamed = [url for url, each in said.items() if set(each) == {None} and names_pdf(url)]
    return [*named, *unnamed][:MOST_DATASHEETS]


def _may_say_datasheet(page: Page) -> bool:
    """Whether the words of some name for a datasheet are anywhere in the text, the links or the pictures' captions."""
    texts = [value for link in page.references["a"] for name, value in attributes_of(link) if name in _SAYING]
    texts += (image.get("alt") or "" for image in page.references["img"])
    text = f"{page.visible.folded} {fold(' '.join(texts))}"
    names = (name.replace("*", " ").split() for name in folded_words("downloads", "datasheet"))
    has = cache(text.__contains__)
    return any(all(map(has, reversed(words))) for words in names)


@remembered
def _mentions_datasheet(text: str) -> bool:
    return bool(_WORDS.listed("datasheet").search(_plain(text)))


def _says_datasheet(page: Page, link: etree._Element, url: str) -> bool | None:
    """The first text that tells decides. None where none does."""
    folder, _, name = unquote(urlsplit(url).path).rpartition("/")
    own_name = _plain(page.name)
    for text in (_label(link), *_captions(link), f"{name} {unquote(urlsplit(url).query)}", folder):
        plain = _plain(text)
        # The datasheet of a "Manual grinder" is no manual.
        plain = plain.replace(own_name, " ") if " " in own_name else plain
        if _WORDS.listed("other").search(plain):
            return False
        if _WORDS.listed("datasheet").search(plain):
            return True
    return None


def _label(link: etree._Element) -> str:
    attributes = [link.get(name) for name in _LABELLING]
    return " ".join(filter(None, [_text(link), *attributes, *(image.get("alt") for image in link.iter("img"))]))


def _captions(link: etree._Element) -> Iterator[str]:
    """The text of the row around a link that only says "Download", while the row leads nowhere else."""
    for holder in islice(link.iterancestors(), _CAPTION_LEVELS):
        text = _text(holder)
        if len(text) > _LONGEST_CAPTION or any(each.get("href") != link.get("href") for each in holder.iter("a")):
            return
        yield text


def _text(element: etree._Element) -> str:
    texts = filter(None, (str(text).strip() for text in element.itertext()))
    return " ".join(islice(texts, _LONGEST_CAPTION))


def _plain(text: str) -> str:
    """Folded words, also those of `UserManual_v2`."""
    return fold(_WORD_BREAK.sub(" ", text)).strip()
