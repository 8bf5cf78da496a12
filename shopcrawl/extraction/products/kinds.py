"""Whether a page shows one product, many, an event or something else."""

from urllib.parse import urlsplit

from shopcrawl.base.locales import LANGUAGES, fold, folded_words
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, TRUSTED, Kind
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page, PageError
from shopcrawl.extraction.page.markup import Markup
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.datasheets import is_datasheet
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity.gtin import find_gtin
from shopcrawl.extraction.products.identity.sku import find_sku
from shopcrawl.extraction.products.notices import (
    LONGEST_NOTICE,
    has_model_number,
    has_notice,
    is_in_address,
    prints_address,
)
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.price_doubts import is_on_request
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.series import find_models
from shopcrawl.extraction.products.shown import CLEAR, PLAUSIBLE, shown_prices
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.stock import find_stock
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tips import find_tips
from shopcrawl.extraction.products.variants import find_sources
from shopcrawl.extraction.values.dates import find_dates

_ENOUGH = 4
_MOST_FOR_DETAILS = 5.5
_FEWEST_TILES = 3
_OPENING = 1_500


def classify(page: Page) -> Kind:
    """A product page offers one product; a listing shows many; an event page announces one event or a programme."""
    try:
        if page.is_pdf:
            return Kind.PRODUCT if is_datasheet(page) else Kind.OTHER
        if (_is_product(page) or _shows_series(page)) and not is_missing(page):
            return Kind.PRODUCT
    except PageError:
        return Kind.OTHER
    if _declares_event(page) and not _listing_points(page):
        return Kind.EVENT
    if _is_listing(page):
        return Kind.LISTING
    return Kind.EVENT if _announces_event(page) else Kind.OTHER


def is_missing(page: Page) -> bool:
    """Whether the page only says that its product is not there: a "404" that the server sent as a good page."""
    if page.once(has_notice):
        return not (_is_declared_by_name(page) or _has_code(page) or len(page.once(find_rows)) >= 3)
    return page.once(_shows_only_others)


def _shows_only_others(page: Page) -> bool:
    """In any language: a heading that is not the address's product, with nothing under it but a few tips."""
    subject = page.once(Subject)
    if has_model_number(subject.name) or is_in_address(page.name, page.url) or prints_address(page.title, page.url):
        return False
    shown, others = page.once(shown_prices), _tiles(page)
    if not others or min(others) - subject.offset > LONGEST_NOTICE:
        return False
    own_price = any(each.role not in (Role.FOREIGN, Role.FEE) and each.score >= PLAUSIBLE for each in shown)
    if own_price or page.once(Declared).has_product:
        return False
    return not (is_on_request(page) or _stock(page) == "InStock" or _has_code(page) or page.once(find_rows))


def _is_declared_by_name(page: Page) -> bool:
    """A book may be called "Not Found"; but templates also print an empty product's markup on their error pages."""
    offers = (offer for source in page.once(Declared).sources for offer in source)
    return any(offer.amounts and offer.name and words_of(offer.name) == words_of(page.name) for offer in offers)


def _has_code(page: Page) -> bool:
    return _code_relevance(page) >= TRUSTED


def _code_relevance(page: Page) -> float:
    """Any page may have a number in its address or its scripts, so a code with no label or markup says little."""
    found = (each for each in (*page.once(find_sku), *page.once(find_gtin)) if each.relevance >= ANSWERED)
    return max((each.relevance if each.label or each.method == "markup" else ANSWERED for each in found), default=0)


def _is_product(page: Page) -> bool:
    points = _offer_points(page) - _listing_points(page) - _other_points(page)
    # Codes, stock and rows cost more to find, and are asked for only where they may tip the balance.
    return points >= _ENOUGH or (points + _MOST_FOR_DETAILS >= _ENOUGH and points + _detail_points(page) >= _ENOUGH)


def _shows_series(page: Page) -> bool:
    """A maker's page may have no offer at all, only a table of its models."""
    return bool(page.once(find_models)) and _listing_points(page) + _other_points(page) < _ENOUGH


def _offer_points(page: Page) -> float:
    declared = page.once(Declared)
    best = next((each.score for each in page.once(shown_prices) if each.role is not Role.FOREIGN), 0)
    payable = any(each.is_payable and each.score >= PLAUSIBLE for each in page.once(shown_prices))
    # In an unknown language, the price may be the only sign that we can read.
    price = 3 + (payable and page.language not in LANGUAGES) if best >= CLEAR else 1.5 * payable
    return (
        4 * (declared.has_product or _is_offered_in_data(page))
        + 1.5
        * (
            "product" in page.once(Markup).meta.get("og:type", "").split(".")[0]
            or bool(declared.sources[-1][0].amounts)
        )
        + max(price, 2.5 * (is_on_request(page) or _is_replaced(page)))
        + 1.5 * (0 < len(page.once(buy_buttons)) <= 4)
    )


def _is_offered_in_data(page: Page) -> bool:
    """Whether a script's data prices the page's own product, as on a page that scripts draw."""
    # A listing's data has its tiles' products, and one of them may share the heading's name.
    sources = page.once(find_sources) if len(_tiles(page)) < _FEWEST_TILES else []
    return any(variant.price for source in sources if source.method == "data" for variant in source.variants)


def _is_replaced(page: Page) -> bool:
    """Whether the page's product is sold out, and a tip stands in the place of its price."""
    return bool(page.once(find_tips)) and _stock(page) == "OutOfStock" and not page.once(_shows_only_others)


def _detail_points(page: Page) -> float:
    code = _code_relevance(page)
    rows = len(page.once(find_rows))
    return (
        (1.5 if code >= DOUBTFUL else 1 if code else 0)
        + 1.5 * bool(_stock(page))
        + (2.5 if rows >= 15 else 1.5 if rows >= 3 else 0)
    )


def _stock(page: Page) -> str | None:
    """The state of the page's own product, where the page says it plainly."""
    sure = (each for each in page.once(find_stock) if each.relevance >= TRUSTED)
    return next((each.value for each in sure if each.method != "button"), None)


def _listing_points(page: Page) -> float:
    """Signs of a listing: tiles before any offer, and sorting. A product page has its tiles below its own offer."""
    subject, tiles = page.once(Subject), _tiles(page)
    offers = [each.price.start for each in page.once(shown_prices) if each.is_payable and each.score >= PLAUSIBLE]
    offers += [button.start for button in page.once(buy_buttons)[:1]]
    if len(tiles) < _FEWEST_TILES:
        return 4 * (len(_sorting(page, subject.offset, min([*offers, *tiles], default=0))) >= 2)
    leading = min(tiles) - subject.offset < _OPENING and not any(start < min(tiles) for start in offers)
    # A product that is sold out has no price or button to stand before the tiles.
    leading = leading and not (page.once(Declared).has_product and _stock(page))
    return 2 * leading + 3 * bool(_sorting(page, max(subject.offset - 300, 0), min(tiles)))


def _sorting(page: Page, start: int, end: int) -> set[str]:
    return set(pattern("<<sorting>>").findall(page.visible.folded, start, end))


def _other_points(page: Page) -> float:
    subject, declared = page.once(Subject), page.once(Declared)
    if declared.has_product or _is_offered_in_data(page):
        return 0
    address = urlsplit(page.url)
    prices = {each.price.amount for each in page.once(shown_prices) if each.is_payable and each.score >= CLEAR - 1}
    tickets = pattern("<<tickets>>").search(page.visible.folded, subject.offset, subject.offset + _OPENING)
    return (
        5 * (fold(subject.name) in folded_words("products", "service_pages"))
        + 5 * _declares_event(page)
        + 3 * bool(tickets and _announces_event(page))
        + 2 * (len(prices) > 5)
        + 2 * (subject.node is None)
        + 1.5 * (address.path in ("", "/") and not address.query and len(_tiles(page)) >= _FEWEST_TILES)
        + 1.5 * bool(page.once(Markup).things("BlogPosting", "NewsArticle", "CollectionPage", "SearchResultsPage"))
    )


def _tiles(page: Page) -> list[int]:
    """The offsets of the prices in tiles below the name."""
    offset = page.once(Subject).offset
    return [each.price.start for each in page.once(shown_prices) if each.in_tile and each.price.start > offset]


def _is_listing(page: Page) -> bool:
    subject = page.once(Subject)
    if len(_tiles(page)) >= 2 or page.once(Declared).count >= _FEWEST_TILES:
        return not _announces_event(page) or _listing_points(page) > 2 or bool(page.once(buy_buttons))
    return len(_sorting(page, subject.start, subject.end)) >= 2


def _declares_event(page: Page) -> bool:
    types = (name for thing in page.once(Markup).things() if "startDate" in thing for name in thing["@type"])
    return any(name.endswith(("Event", "Festival")) and name != "SaleEvent" for name in types)


def _announces_event(page: Page) -> bool:
    """Whether dates stand near the top, with several words about events or with one and a time of day."""
    subject, visible = page.once(Subject), page.visible
    start, end = max(subject.offset - 200, 0), subject.offset + 2 * _OPENING
    words = {found[0] for found in pattern("<<events>>").finditer(f"{fold(page.title)} {visible.folded[start:end]}")}
    if not words:
        return False
    dates = find_dates(visible.text[start:end], lang=page.language)
    return bool(dates) and len(words) + any(each.time for each in dates) + (len(dates) >= 4) >= 2
