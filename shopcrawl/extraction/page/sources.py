"""The addresses that a picture is loaded from, also lazily or in several sizes."""

import re

from lxml import etree

from shopcrawl.extraction.page.pictures import is_picture_address

_ZOOMED = ("data-zoom-image", "data-zoom", "data-large_image", "data-large", "data-full", "data-old-hires")
_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
_SINGLE = ("data-src", "data-original", "data-lazy-src", "data-lazy", "src")
# An address may hold commas, but does not end in one.
_CANDIDATE = re.compile(r"[\s,]*(\S*[^\s,])(?:\s+(\d+(?:\.\d+)?)([wx]))?")
_LINK_REACH = 3


def sources_of(image: etree._Element) -> list[str]:
    """The largest first: the file that the picture links to, its zoom, the sizes of its srcset, then its source."""
    around = list(image.iterancestors())[:_LINK_REACH]
    links = [each.get("href") or "" for each in around if each.tag == "a"]
    # lxml does not know that <source> is empty, and may nest what follows in it.
    offers = [source for each in around if each.tag == "picture" for source in each.iter("source")]
    sized = [found for each in (image, *offers) for name in _SETS for found in _CANDIDATE.findall(each.get(name) or "")]
    sized.sort(key=lambda found: (found[2] != "w", -float(found[1] or 1)))
    sources = [
        *(each for each in (*links, *map(image.get, _ZOOMED)) if each and is_picture_address(f"/{each.strip()}")),
        *(address for address, size, _ in sized if size),
        *(image.get(name) or "" for name in _SINGLE[:-1]),
        *(address for address, size, _ in sized if not size),
        image.get("src") or "",
    ]
    return [each for each in dict.fromkeys(map(str.strip, sources)) if each and not each.startswith("data:")]
