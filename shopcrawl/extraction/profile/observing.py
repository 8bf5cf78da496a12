"""Takes a product page's signs from what its finders have worked out anyway."""

import re
import zlib
from collections.abc import Sequence

from shopcrawl.extraction.findings import TRUSTED, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.claims import price_claims
from shopcrawl.extraction.products.identity.notes import BRAND_IS_SHOP
from shopcrawl.extraction.products.offer import Offer, find_offer
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.profile.blocks import blocks_of
from shopcrawl.extraction.profile.fields import FINDERS, candidates_for, is_unseen, markup_agrees, value_of
from shopcrawl.extraction.profile.numbers import habits_of, open_marks
from shopcrawl.extraction.profile.signs import Seen, Sign, Signs, short_digest

_PLAIN_FIELDS = ("mpn", "description", "image")
_MOST_SIGNS, _LEAST_SCORE = 8, -3
_MOST_SIBLINGS = 12
_LONGEST_TEXT, _LONGEST_PLACE = 60, 200
_DIGITS = re.compile("[0-9]+")


def observe(page: Page) -> Signs:
    """Get them with `page.once(observe)`."""
    offer, rows = page.once(find_offer), page.once(find_rows)
    fields = {key: seen for key in FINDERS if (seen := _seen(page, offer, key)).signs}
    fields |= {key: _plain(key, offer.findings[key][0]) for key in _PLAIN_FIELDS if key in offer.findings}
    blocks = {key: _short(f"{own[0].label}: {own[0].one_line}") for key, own in page.once(blocks_of).items()}
    product = short_digest(offer.name or page.name)
    return Signs(product, _skeleton(page), fields, blocks, habits_of(rows, page.language), open_marks(rows))


def place_key(place: str) -> str:
    return _short(place, _LONGEST_PLACE)


def _seen(page: Page, offer: Offer, key: str) -> Seen:
    candidates = page.once(candidates_for, key)
    likely = sorted((each for each in candidates if each.score > _LEAST_SCORE), key=lambda each: -each.score)
    signs = tuple(
        Sign(
            place_key(each.place),
            value_of(key, each.finding),
            _short(each.finding.text),
            round(each.score, 2),
            is_unseen(key, each),
        )
        for each in likely[:_MOST_SIGNS]
        if not each.features.get("of_other_product")
    )
    found = offer.findings.get(key, ())
    return Seen(signs, _sure(key, found), markup_agrees(page, key, candidates), _is_held(page, offer, found))


def _plain(key: str, best: Finding) -> Seen:
    """A field with no candidates. How it was found stands for its place."""
    place = (best.note.code if best.note else None) or best.method
    sign = Sign(place, value_of(key, best), _short(best.text), 0, best.method != "page" and key == "mpn")
    return Seen((sign,), _sure(key, [best]))


def _sure(key: str, found: Sequence[Finding]) -> str | None:
    return value_of(key, found[0]) if found and found[0].relevance >= TRUSTED else None


def _is_held(page: Page, offer: Offer, found: Sequence[Finding]) -> bool:
    note = found[0].note if found else None
    if note == notes.PRICE_ONLY_IN_MARKUP:
        # A product that is off sale keeps its last price in the markup.
        return offer.availability == "InStock" and not any(each.prints for each in page.once(price_claims))
    return note == BRAND_IS_SHOP


def _skeleton(page: Page) -> frozenset[int]:
    """The boxes that hold the headline, and their neighbours."""
    boxes = page.headline.lineage() if page.headline else page.visible.tagged("body")
    kinds = {f"{box.tag}>{_kind(child)}" for box in boxes for child in box.children[:_MOST_SIBLINGS]}
    return frozenset(zlib.crc32(each.encode(errors="replace")) for each in kinds)


def _kind(node: Node) -> str:
    # The body's classes and the later ones of any element tell of the product.
    names = [] if node.tag == "body" else (node.get("class") or node.get("id")).split()
    return _DIGITS.sub("", ".".join([node.tag, *names[:1]]))


def _short(text: str, most: int = _LONGEST_TEXT) -> str:
    """Markup may hold half of an emoji, which cannot be stored."""
    return text[:most].encode(errors="replace").decode()
