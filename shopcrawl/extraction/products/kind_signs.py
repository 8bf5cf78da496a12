"""The signs by which a trained model tells a product's page from all others."""

import re
from math import log1p
from urllib.parse import urlsplit

from shopcrawl.base.locales import LANGUAGES, fold, folded_words
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import Markup
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity.gtin import find_gtin
from shopcrawl.extraction.products.identity.sku import find_sku
from shopcrawl.extraction.products.notices import has_model_number, is_sentence
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.price_doubts import is_on_request
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.shown import PLAUSIBLE, shown_prices
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.stock import find_stock
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tips import find_tips
from shopcrawl.extraction.products.variants import find_sources

FEWEST_TILES = 3
OPENING = 1_500
_WORD = re.compile(r"[a-z]|[a-z]{3,14}")
"""A folder of two letters is a language or a country."""
_MOST_ROWS = 20


def kind_features(page: Page) -> dict[str, float]:
    return _offer(page) | _details(page) | _listing(page) | _prose(page) | _markup(page) | _template_words(page)


def tiles_of(page: Page) -> list[int]:
    """The offsets of the prices in tiles below the name."""
    offset = page.once(Subject).offset
    return [each.price.start for each in page.once(shown_prices) if each.in_tile and each.price.start > offset]


def has_code(page: Page) -> bool:
    """Any page may have a number in its address or its scripts, so only a labelled or declared code counts."""
    found = (*page.once(find_sku)[:1], *page.once(find_gtin)[:1])
    return any(each.relevance >= TRUSTED and (each.label or each.method == "markup") for each in found)


def plain_stock(page: Page) -> str | None:
    """The state of the page's own product, where the page says it plainly."""
    sure = (each for each in page.once(find_stock) if each.relevance >= TRUSTED)
    return next((each.value for each in sure if each.method != "button"), None)


def sorting_controls(page: Page, start: int, end: int) -> int:
    return len(set(pattern("<<sorting>>").findall(page.visible.folded, max(start, 0), end)))


def _offer(page: Page) -> dict[str, float]:
    subject, buttons = page.once(Subject), page.once(buy_buttons)
    own = [each for each in page.once(shown_prices) if each.role is not Role.FOREIGN]
    likely = [each for each in own if each.is_payable and each.score >= PLAUSIBLE]
    nearness = 1 / (1 + subject.distance(likely[0].price.start) / 300) if likely else 0
    has_price = bool(likely) or is_on_request(page)
    return {
        "price": bool(likely),
        "price_score": min(max(own[0].score + 3, 0), 7) if own else 0,
        "price_near": nearness,
        "price_in_other_language": nearness * (page.language not in LANGUAGES),
        "price_on_request": is_on_request(page),
        "amounts": log1p(max(len({each.price.amount for each in own if each.is_payable}) - 2, 0)),
        "button": 0 < len(buttons) <= 4,
        "many_buttons": len(buttons) > 4,
        "price_and_button": has_price and 0 < len(buttons) <= 4,
    }


def _details(page: Page) -> dict[str, float]:
    rows, stock = len(page.once(find_rows)), page.once(find_stock)[:1]
    codes = (*page.once(find_sku)[:1], *page.once(find_gtin)[:1])
    return {
        "code": has_code(page),
        "labelled_code": any(each.label and each.relevance >= ANSWERED for each in codes),
        "rows": log1p(min(rows, _MOST_ROWS)),
        "code_and_rows": has_code(page) and rows >= 3,
        "stock": bool(stock) and stock[0].relevance >= ANSWERED,
        "sold_out": plain_stock(page) == "OutOfStock",
        "replaced": plain_stock(page) == "OutOfStock" and bool(page.once(find_tips)),
    }


def _listing(page: Page) -> dict[str, float]:
    """A listing has tiles before any offer, and sorting. A product's page has its tiles below its own offer."""
    offset, tiles = page.once(Subject).offset, tiles_of(page)
    offers = [each.price.start for each in page.once(shown_prices) if each.is_payable and each.score >= PLAUSIBLE]
    offers += [button.start for button in page.once(buy_buttons)[:1]]
    first = min(tiles, default=0)
    return {
        "tiles": log1p(min(len(tiles), 30)),
        "tiles_lead": len(tiles) > 1 and first - offset < OPENING and not any(start < first for start in offers),
        "sorting": min(sorting_controls(page, offset - 300, first or min(offers, default=offset + OPENING)), 2),
    }


def _prose(page: Page) -> dict[str, float]:
    subject, visible, address = page.once(Subject), page.visible, urlsplit(page.url)
    opening = visible.text[subject.offset : subject.offset + OPENING]
    return {
        "no_heading": subject.node is None,
        "service_heading": fold(subject.name) in folded_words("products", "service_pages"),
        "sentence_heading": is_sentence(subject.name),
        "model_in_heading": has_model_number(subject.name),
        "heading_words": log1p(min(subject.name.count(" "), 5)),
        "home": address.path in ("", "/") and not address.query,
        "paragraphs": sum(len(line) for line in opening.split("\n") if len(line) > 120) / OPENING,
        "tickets": bool(pattern("<<tickets>>").search(visible.folded, subject.offset, subject.offset + OPENING)),
    }


def _markup(page: Page) -> dict[str, float]:
    declared, markup = page.once(Declared), page.once(Markup)
    # A listing's data has its tiles' products, and one of them may share the heading's name.
    sources = page.once(find_sources) if len(tiles_of(page)) < FEWEST_TILES else []
    offers = (offer for source in declared.sources for offer in source)
    return {
        "declared": declared.has_product,
        "declared_price": any(offer.amounts for offer in offers),
        "declared_others": log1p(min(declared.count, 10)) * (not declared.has_product),
        "in_data": any(each.price for source in sources if source.method == "data" for each in source.variants),
        "declared_article": bool(markup.things("Article", "BlogPosting", "NewsArticle", "Recipe")),
        "declared_list": bool(markup.things("CollectionPage", "SearchResultsPage", "ItemList")),
        "declared_event": declares_event(page),
    }


def declares_event(page: Page) -> bool:
    types = (name for thing in page.once(Markup).things() if "startDate" in thing for name in thing["@type"])
    return any(name.endswith(("Event", "Festival")) and name != "SaleEvent" for name in types)


def _template_words(page: Page) -> dict[str, float]:
    """What shop platforms call their kinds of pages. Training keeps the words that five or more sites have."""
    folders = urlsplit(page.url).path.lower().strip("/").split("/")[:-1]
    return {
        f"word:type:{page.once(Markup).meta.get('og:type', '').lower()}": 1,
        **{f"word:folder:{name}": 1 for name in folders[-2:] if _WORD.fullmatch(name)},
    }
