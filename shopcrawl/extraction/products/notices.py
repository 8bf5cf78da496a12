"""Whether a page's heading names a product at all, or is a notice such as "Product not found"."""

import re
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.headline import title_parts
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.phrases import pattern

GONE = r"<<not_found|unsellable|discontinued>>"
_NOTICE = rf"{GONE}|(?:\A\W*|<<errors>>\W*)(?:404|410)\b(?! ?\w)|\A(?:404|410)\W+<<errors>>"
LONGEST_NOTICE = 500
"""In characters, from the heading to the first product that is offered instead."""
_STEM = 4
_SHORTEST_WORD = 3


def has_notice(page: Page) -> bool:
    """Whether the heading or the title says that the product is not there, and names no product."""
    heading = page.name if page.headline else _first_heading(page)
    texts = (fold(text) for text in (heading, *title_parts(page.title)[:1]))
    rests = (pattern(_NOTICE).sub(" ", text) for text in texts if pattern(_NOTICE).search(text))
    # "Drtivka 300 is no longer sold" is still that product's page.
    return any(not any(map(str.isdigit, rest)) and not is_in_address(rest, page.url) for rest in rests)


def is_in_address(name: str, url: str) -> bool:
    """Whether an address repeats a word of a name, as a product's address mostly does."""
    address = urlsplit(url)
    return not _stems(name).isdisjoint(_stems(unquote(f"{address.path} {address.query}")))


def is_address_of(name: str, url: str) -> bool:
    """Whether the last step of an address spells most of a name."""
    stems = _stems(name)
    return 2 * len(stems & _stems(_last_step(url))) > len(stems)


def prints_address(text: str, url: str) -> bool:
    """Whether a text has most of the words that an address spells."""
    stems = _stems(_last_step(url))
    return spells_a_name(url) and 2 * len(stems & _stems(text)) > len(stems)


def spells_a_name(url: str) -> bool:
    """Whether an address has words in it, and not only a number."""
    last = _last_step(url)
    return bool(re.search("[-_]", last)) and any(map(str.isalpha, _stems(last)))


def has_model_number(heading: str) -> bool:
    return any(map(str.isdigit, heading.replace("404", "")))


def is_sentence(heading: str) -> bool:
    return heading.endswith((".", "!", "?", "…")) and not any(map(str.isdigit, heading))


def _last_step(url: str) -> str:
    """Of the path, without a closing number or file name: `red-kettle` of /tea/red-kettle/17.html."""
    steps = unquote(urlsplit(url).path).split("/")
    return next((step for step in reversed(steps) if any(map(str.isalpha, _stems(step)))), "")


def _stems(text: str) -> set[str]:
    """Of the words that could be a product's name: not "page", "product" or "sorry"."""
    common = folded_words("products", "notice_words") | folded_words("page", "common")
    return {word[:_STEM] for word in words_of(text) - common if len(word) >= _SHORTEST_WORD}


def _first_heading(page: Page) -> str:
    outline = page.once(Outline)
    return next((each.text for each in outline.headings[:10] if not outline.is_aside(each.node)), "")
